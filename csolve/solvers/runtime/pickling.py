"""Pickles for a worker, which cannot import the classes that the caller defines."""

import dataclasses
import io
import pickle
from collections.abc import Callable
from typing import Any

# These give the plain value even where a subclass, such as an enum, has a conversion of its own.
_CONVERSIONS: dict[type, Callable[[Any], object]] = {
    str: str.__str__,
    int: int.__int__,
    float: float.__float__,
}


class _Pickler(pickle.Pickler):
    def reducer_override(self, value: Any) -> Any:
        """A caller's subclass of a string, a number or one of our classes travels as its base."""
        own_class = _nearest_own_class(type(value))
        if own_class is type(value):
            return NotImplemented
        if own_class is not None and dataclasses.is_dataclass(own_class):
            state = value.__getstate__()
            fields = {field.name: state[field.name] for field in dataclasses.fields(own_class)}
            return object.__new__, (own_class,), fields
        for base, convert in _CONVERSIONS.items():
            if isinstance(value, base):
                return base, (convert(value),)
        return NotImplemented


def _nearest_own_class(kind: type) -> type | None:
    """The first of this class and its bases that csolve defines."""
    for base in kind.__mro__:
        if base.__module__.startswith("csolve."):
            return base
    return None


def plain_pickle(value: object) -> bytes:
    stream = io.BytesIO()
    _Pickler(stream).dump(value)
    return stream.getvalue()
