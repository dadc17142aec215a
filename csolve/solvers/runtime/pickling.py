"""Pickles for a worker, which cannot import the classes that the caller defines."""

import dataclasses
import io
import pickle
from typing import Any


class _Pickler(pickle.Pickler):
    def reducer_override(self, value: Any) -> Any:
        """A caller's subclass of a string, a number or one of our classes travels as its base."""
        ours = [kind for kind in type(value).__mro__ if kind.__module__.startswith("csolve.")]
        if ours[:1] == [type(value)]:
            return NotImplemented
        if ours and dataclasses.is_dataclass(ours[0]):
            state = value.__getstate__()
            own = {field.name: state[field.name] for field in dataclasses.fields(ours[0])}
            return object.__new__, (ours[0],), own
        for base, plain in ((str, str.__str__), (int, int.__int__), (float, float.__float__)):
            if isinstance(value, base):
                return base, (plain(value),)  # type: ignore[arg-type]
        return NotImplemented


def plain_pickle(value: object) -> bytes:
    _Pickler(stream := io.BytesIO()).dump(value)
    return stream.getvalue()
