"""What an answer can claim."""

from enum import StrEnum, auto


class Status(StrEnum):
    """Each member equals its name in lower case, which is also its JSON."""

    SOLVED = auto()
    UNSOLVABLE = auto()
    NONE_WITHIN_BOUND = auto()
    NOT_UNIQUE = auto()
    GARDEN_OF_EDEN = auto()
    HAS_PREDECESSOR = auto()
    EXPORTED = auto()
    RIGHT = auto()
    WRONG = auto()
    UNKNOWN = auto()

    def __repr__(self) -> str:
        return repr(self.value)
