"""Rule strings: B3/S23 in its several spellings, and Golly's suffix for a bounded grid."""

from __future__ import annotations

import re

from csolve.base.errors import InputError
from csolve.base.text import quoted
from csolve.puzzles.life.rules import Grid, LifePattern, Rule

_NAMED = {"life": "b3/s23", "conway": "b3/s23", "highlife": "b36/s23", "seeds": "b2/s"}
_SPELLINGS = (
    r"b(?P<b>[0-8]*)(?:[/_]?s(?P<s>[0-8]*))?",
    r"s(?P<s>[0-8]*)(?:[/_]?b(?P<b>[0-8]*))?",
    r"(?P<s>[0-8]*)/(?P<b>[0-8]*)",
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
_OTHER_TOPOLOGIES = {"k": "the Klein bottle", "c": "the cross-surface", "s": "the sphere"}


def parse_rule(text: str, line: int | None = None) -> tuple[Rule, Grid | None]:
    """
    >>> rule, grid = parse_rule("23/36:T10")
    >>> str(rule), grid.edge, grid.rows, grid.columns
    ('B36/S23', 'torus', 10, 10)
    """
    name, colon, suffix = "".join(text.lower().split()).partition(":")
    name = name.removesuffix("history")
    name = _NAMED.get(name, name)
    for spelling in _SPELLINGS:
        if match := re.fullmatch(spelling, name):
            rule = Rule(*(frozenset(map(int, match[part] or "")) for part in "bs"))
            return rule, parse_topology(suffix, line) if colon else None
    family = next((f for pattern, f in _OTHER_FAMILIES if re.fullmatch(pattern, name)), None)
    why = f"csolve does not support {family}" if family else "csolve does not know it"
    raise InputError(f"rule {quoted(text)}: {why}; it reads B/S rules such as B3/S23", line)


def parse_topology(suffix: str, line: int | None) -> Grid:
    if match := re.fullmatch(r"([pt])([0-9]{1,9})(?:,([0-9]{1,9}))?", suffix.lower().strip()):
        columns, rows = int(match[2]), int(match[3] or match[2])
        return (
            Grid({"p": "dead", "t": "torus"}[match[1]], rows, columns)
            if rows or columns
            else Grid()
        )
    kind = _OTHER_TOPOLOGIES.get(suffix[:1].lower())
    kind = kind or ("a shifted torus" if re.search("[+-]", suffix) else "it")
    raise InputError(f"grid {quoted(suffix)}: csolve does not support {kind}; use :T or :P", line)


def format_rule(pattern: LifePattern) -> str:
    edge, rows, columns, _, _ = pattern.grid
    suffix = {"plane": "", "dead": f":P{columns},{rows}", "torus": f":T{columns},{rows}"}[edge]
    return f"{pattern.rule}{suffix}"
