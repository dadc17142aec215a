"""Two instructions of the processor that numba does not offer.

A large search spends most of its time waiting for memory. If it asks early for what it will read,
many fetches run at once.
"""

from typing import Any

from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.extending import intrinsic

_INT = ir.IntType(32)
_FOR_READING, _KEEP_IN_EVERY_CACHE, _DATA = _INT(0), _INT(3), _INT(1)


@intrinsic
def prefetch(_typing: Any, array: Any, index: Any) -> Any:
    """Start to fetch this element of the flattened array. An index past its ends does no harm."""

    def write(context: Any, builder: Any, _signature: Any, arguments: Any) -> Any:
        data = context.make_array(array)(context, builder, arguments[0]).data
        address = builder.bitcast(builder.gep(data, [arguments[1]]), cgutils.voidptr_t)
        kind = ir.FunctionType(ir.VoidType(), [cgutils.voidptr_t, _INT, _INT, _INT])
        instruction = cgutils.get_or_insert_function(builder.module, kind, "llvm.prefetch.p0")
        builder.call(instruction, [address, _FOR_READING, _KEEP_IN_EVERY_CACHE, _DATA])
        return context.get_dummy_value()

    return types.void(array, types.int64), write


@intrinsic
def claim(_typing: Any, array: Any, index: Any, value: Any) -> Any:
    """Write an element if it is 0, and say whether it was. No other thread can come between."""

    def write(context: Any, builder: Any, _signature: Any, arguments: Any) -> Any:
        data = context.make_array(array)(context, builder, arguments[0]).data
        address = builder.gep(data, [arguments[1]])
        entry = builder.trunc(arguments[2], _INT)
        return builder.extract_value(builder.cmpxchg(address, _INT(0), entry, "monotonic"), 1)

    return types.boolean(array, types.int64, types.int64), write
