"""Golly's macrocell format: a quadtree with shared nodes.

A tiny file can describe trillions of cells, so every node is measured before any is expanded.
"""

import re
from typing import NamedTuple

import numpy as np

from csolve.base import limits
from csolve.base.errors import InputError
from csolve.base.text import Line, whole_number
from csolve.formats.life.parsed import ParsedPattern, require_extent, require_population, rule_on

_LEAF_LEVEL = 3
_DEEPEST = 1_000
_CELL = -1


class _Node(NamedTuple):
    """`parts` are nodes, or single cells, with their offsets from this node's first live corner."""

    level: int
    population: int
    top: int
    left: int
    bottom: int
    right: int
    parts: list[tuple[int, int, int]]


_ONE_CELL = _Node(0, 1, 0, 0, 0, 0, [])


def read_macrocell(lines: list[Line], parsed: ParsedPattern) -> None:
    nodes = {0: _Node(0, 0, 0, 0, 0, 0, []), _CELL: _ONE_CELL}
    root, last = 0, lines[0].number
    for number, text in lines:
        if text.startswith("#"):
            parsed.rule = rule_on(Line(number, text)) or parsed.rule
        elif text and not text.upper().startswith("[M2]"):
            read = _leaf if text[0] in ".*$" else _branch
            root, last = root + 1, number
            nodes[root] = _measured(*read(text, number, nodes), nodes)
    top = nodes[root]
    require_population(top.population, last)
    require_extent(max(top.bottom - top.top, top.right - top.left), last)
    placed = {root: [np.zeros((1, 2), np.int64)]}
    for index in range(root, 0, -1):  # A node's parts all come before it.
        if index in placed:
            corners = np.concatenate(placed.pop(index))
            for part, down, right in nodes[index].parts:
                placed.setdefault(part, []).append(corners + np.array([down, right]))
    parsed.cells = np.concatenate(placed.get(_CELL, [parsed.cells]))
    parsed.size = top.bottom - top.top + 1, top.right - top.left + 1
    half = 2**top.level // 2
    if max(abs(top.top - half), abs(top.left - half)) < limits.LIFE_COORDINATE:
        parsed.position = top.top - half + 1, top.left - half


def _leaf(text: str, line: int, _: dict[int, _Node]) -> tuple[int, list[tuple[int, int, int]]]:
    if not re.fullmatch(r"([.*]{0,8}\$){0,7}[.*]{0,8}\$?", text):
        raise InputError("a leaf is up to 8 rows of up to 8 '.' or '*', each ended by '$'", line)
    rows = enumerate(text.split("$"))
    return _LEAF_LEVEL, [(_CELL, r, c) for r, row in rows for c, x in enumerate(row) if x == "*"]


def _branch(
    text: str, line: int, nodes: dict[int, _Node]
) -> tuple[int, list[tuple[int, int, int]]]:
    level, *parts = (whole_number(field, line) for field in text.split())
    if level <= _LEAF_LEVEL:
        raise InputError(
            "this is a macrocell of more than two states, which is not supported", line
        )
    limits.require_at_most(level, _DEEPEST, "levels", line)
    if len(parts) != 4 or any(n not in nodes or (n and nodes[n].level != level - 1) for n in parts):
        raise InputError("a node is 'level nw ne sw se', of earlier nodes one level down", line)
    half = 2 ** (level - 1)
    return level, [(part, half * (n // 2), half * (n % 2)) for n, part in enumerate(parts)]


def _measured(level: int, parts: list[tuple[int, int, int]], nodes: dict[int, _Node]) -> _Node:
    filled = [(n, nodes[n], down, right) for n, down, right in parts if nodes[n].population]
    if not filled:
        return _Node(level, 0, 0, 0, 0, 0, [])
    top = min(node.top + down for _, node, down, _ in filled)
    left = min(node.left + right for _, node, _, right in filled)
    return _Node(
        level,
        sum(node.population for _, node, _, _ in filled),
        top,
        left,
        max(node.bottom + down for _, node, down, _ in filled),
        max(node.right + right for _, node, _, right in filled),
        [(n, node.top + down - top, node.left + right - left) for n, node, down, right in filled],
    )
