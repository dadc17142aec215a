"""A rule as files give it, with Golly's suffix for a bounded grid."""

import re

from csolve.base.errors import InputError
from csolve.base.text import quoted
from csolve.puzzles.life.pattern import Grid, LifePattern
from csolve.puzzles.life.rule import Rule, rule_named

_OTHER_TOPOLOGIES = {"k": "the Klein bottle", "c": "the cross-surface", "s": "the sphere"}


def parse_rule(text: str, line: int | None = None) -> tuple[Rule, Grid | None]:
    """
    >>> rule, grid = parse_rule("23/36:T10")
    >>> str(rule), grid.edge, grid.rows, grid.columns
    ('B36/S23', 'torus', 10, 10)
    """
    name, colon, suffix = text.partition(":")
    return rule_named(name, line), parse_topology("".join(suffix.split()), line) if colon else None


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
