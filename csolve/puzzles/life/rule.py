"""The rule of a cellular automaton, and its spellings."""

import re
from typing import NamedTuple

from csolve.base.errors import InputError
from csolve.base.text import quoted

_NAMED = {"life": "b3/s23", "conway": "b3/s23", "highlife": "b36/s23", "seeds": "b2/s"}
_SPELLINGS = (
    r"b(?P<b>[0-8]*)(?:[/_]?s(?P<s>[0-8]*))?",
    r"s(?P<s>[0-8]*)(?:[/_]?b(?P<b>[0-8]*))?",
    r"b(?P<b>[0-8]*)[/_](?P<s>[0-8]*)",
    r"s?(?P<s>[0-8]*)[/_](?P<b>[0-8]*)",
)
_OTHER_FAMILIES = (
    (r"[bs\d/]+v", "the von Neumann neighbourhood"),
    (r"[bs\d/]+h", "the hexagonal neighbourhood"),
    (r"[bs]?\d*/[bs]?\d*/[cg]?\d+|g\d+b.*", "Generations"),
    (r"r\d+,?c\d+.*", "Larger than Life"),
    (r"map.*", "MAP rules"),
    (r"w\d+", "Wolfram's one-dimensional rules"),
    (r"(?=.*\d-?[aceijknqrtwyz])[bs][\dbs/aceijknqrtwyz-]*", "isotropic non-totalistic rules"),
)


class Rule(NamedTuple):
    """The numbers of live neighbours with which a dead cell is born, and a live one survives."""

    birth: frozenset[int]
    survival: frozenset[int]

    def __str__(self) -> str:
        return "B{}/S{}".format(*("".join(map(str, sorted(counts))) for counts in self))

    def outcome(self, alive: bool, neighbours: int) -> bool:
        return neighbours in (self.survival if alive else self.birth)


CONWAY = Rule(frozenset({3}), frozenset({2, 3}))


def rule_named(text: str, line: int | None = None) -> Rule:
    """
    >>> str(rule_named("23/36"))
    'B36/S23'
    """
    name = "".join(text.lower().split()).removesuffix("history")
    name = _NAMED.get(name, name)
    for spelling in _SPELLINGS:
        if match := re.fullmatch(spelling, name):
            return Rule(*(frozenset(map(int, match[part] or "")) for part in "bs"))
    family = next((f for pattern, f in _OTHER_FAMILIES if re.fullmatch(pattern, name)), None)
    why = f"csolve does not support {family}" if family else "csolve does not know it"
    raise InputError(f"rule {quoted(text)}: {why}; it reads B/S rules such as B3/S23", line)
