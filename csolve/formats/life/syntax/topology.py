"""A rule as files give it, with Golly's suffix for a bounded grid."""

import re

from csolve.base.errors import InputError
from csolve.base.text import quoted
from csolve.puzzles.life.options import Edge
from csolve.puzzles.life.pattern import Grid, LifePattern
from csolve.puzzles.life.rules.rule import Rule, rule_named
from csolve.puzzles.life.rules.rule_range import RuleRange, range_named

_GRID_SUFFIX = r"(?P<letter>[pt])(?P<columns>[0-9]{1,9})(?:,(?P<rows>[0-9]{1,9}))?"
_EDGES: dict[str, Edge] = {"p": "dead", "t": "torus"}
_OTHER_TOPOLOGIES = {"k": "the Klein bottle", "c": "the cross-surface", "s": "the sphere"}


def parse_rule(text: str, line: int | None = None) -> tuple[Rule, Grid | None]:
    """The rule, and its grid if it has a suffix.

    >>> rule, grid = parse_rule("23/36:T10")
    >>> str(rule), grid.edge, grid.rows, grid.columns
    ('B36/S23', 'torus', 10, 10)
    """
    name = text.partition(":")[0]
    return rule_named(name, line), _grid_after_rule(text, line)


def parse_rule_range(text: str, line: int | None = None) -> tuple[RuleRange, Grid | None]:
    """As `parse_rule`, for a search, which may leave the rule open."""
    name = text.partition(":")[0]
    return range_named(name, line), _grid_after_rule(text, line)


def _grid_after_rule(text: str, line: int | None) -> Grid | None:
    _, colon, suffix = text.partition(":")
    return parse_topology("".join(suffix.split()), line) if colon else None


def parse_topology(suffix: str, line: int | None) -> Grid:
    match = re.fullmatch(_GRID_SUFFIX, suffix.lower().strip())
    if match is None:
        kind = _unsupported_kind(suffix)
        cause = f"grid {quoted(suffix)}: csolve does not support {kind}; use :T or :P"
        raise InputError(cause, line)
    columns = int(match["columns"])
    rows = int(match["rows"] or columns)
    if rows == columns == 0:
        return Grid()
    return Grid(_EDGES[match["letter"]], rows, columns)


def _unsupported_kind(suffix: str) -> str:
    if kind := _OTHER_TOPOLOGIES.get(suffix[:1].lower()):
        return kind
    return "a shifted torus" if "+" in suffix or "-" in suffix else "it"


def format_rule(pattern: LifePattern) -> str:
    edge, rows, columns, _, _ = pattern.grid
    suffix = {"plane": "", "dead": f":P{columns},{rows}", "torus": f":T{columns},{rows}"}[edge]
    return f"{pattern.rule}{suffix}"
