"""A value of 512 bits for kernels, which takes the operators &, |, ^ and ~.

Each bit is a lane, and holds one cell in one of 512 variants of a pattern. So one operation works
on all the variants at once. The compiler maps it to the widest instructions that the processor has.
In an array, such a value is a row of `WORDS` words.
"""

import operator
from collections.abc import Callable
from typing import Any

from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.extending import intrinsic, models, overload, register_model

Lanes = Any  # Only a kernel can hold one.
WORDS = 8
LANES = 64 * WORDS
_WORD = ir.IntType(64)
_VECTOR = ir.VectorType(_WORD, WORDS)


class _LanesType(types.Type):  # type: ignore[misc]
    pass


_LANES = _LanesType("lanes")


@register_model(_LanesType)
class _LanesModel(models.PrimitiveModel):  # type: ignore[misc]
    def __init__(self, manager: Any, lanes_type: Any) -> None:
        super().__init__(manager, lanes_type, _VECTOR)


def _row_pointer(context: Any, builder: Any, array_type: Any, array: Any, row: Any) -> Any:
    data = context.make_array(array_type)(context, builder, array)
    first_word = cgutils.get_item_pointer(
        context, builder, array_type, data, [row, _WORD(0)], boundscheck=context.enable_boundscheck
    )
    return builder.bitcast(first_word, _VECTOR.as_pointer())


@intrinsic
def load(_: Any, array: Any, row: Any) -> Any:
    """`load(array, row)` reads a row of the array."""

    def build(context: Any, builder: Any, _: Any, arguments: Any) -> Any:
        return builder.load(_row_pointer(context, builder, array, *arguments), align=8)

    return _LANES(array, types.int64), build


@intrinsic
def store(_: Any, array: Any, row: Any, lanes: Any) -> Any:
    """`store(array, row, lanes)` writes a row of the array."""

    def build(context: Any, builder: Any, _: Any, arguments: Any) -> None:
        *place, value = arguments
        builder.store(value, _row_pointer(context, builder, array, *place), align=8)

    return types.void(array, types.int64, _LANES), build


@intrinsic
def spread(_: Any, word: Any) -> Any:
    """`spread(word)` repeats a word. So 0 clears every lane, and -1 sets every lane."""

    def build(_context: Any, builder: Any, _: Any, arguments: Any) -> Any:
        vector = _VECTOR(ir.Undefined)
        for index in range(WORDS):
            vector = builder.insert_element(vector, arguments[0], _WORD(index))
        return vector

    return _LANES(types.int64), build


@intrinsic
def has_any(_: Any, lanes: Any) -> Any:
    """`has_any(lanes)` says whether some lane is set."""

    def build(_context: Any, builder: Any, _: Any, arguments: Any) -> Any:
        whole = ir.IntType(LANES)
        return builder.icmp_unsigned("!=", builder.bitcast(arguments[0], whole), whole(0))

    return types.boolean(_LANES), build


def _define(python_operator: Callable[..., Any], instruction: str) -> None:
    @intrinsic
    def apply(_: Any, one: Any, other: Any) -> Any:
        def build(_context: Any, builder: Any, _: Any, arguments: Any) -> Any:
            return getattr(builder, instruction)(*arguments)

        return _LANES(_LANES, _LANES), build

    @overload(python_operator, strict=False)
    def on_lanes(one: Any, other: Any) -> Any:
        return (lambda one, other: apply(one, other)) if one == other == _LANES else None


_define(operator.and_, "and_")
_define(operator.or_, "or_")
_define(operator.xor, "xor")


@overload(operator.invert, strict=False)
def _inverted(lanes: Any) -> Any:
    return (lambda lanes: lanes ^ spread(-1)) if lanes == _LANES else None
