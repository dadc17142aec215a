"""Golly's macrocell format: a quadtree with shared nodes, which is read and written as a tree."""

import re

import numpy as np

from csolve.base import limits
from csolve.base.errors import InputError
from csolve.base.text import Line, printable, whole_number
from csolve.formats.life.parsed import ParsedPattern, marked_state, rule_on
from csolve.formats.life.topology import format_rule
from csolve.puzzles.life.cells import Array
from csolve.puzzles.life.pattern import LifePattern
from csolve.puzzles.life.tree import LEAF_LEVEL, Tree

_DEEPEST = 1_000
_AS_BITS = str.maketrans(".*", "01")
_ROWS = [f"{bits:08b}"[::-1].rstrip("0").replace("0", ".").replace("1", "*") for bits in range(256)]


class _Nodes:
    """Each line's level and value: its cells as a word up to a leaf, and above that its index."""

    def __init__(self, parsed: ParsedPattern) -> None:
        self._parsed = parsed
        self.levels, self.values = [0], [0]
        self.layers: list[dict[object, int]] = [{0: 0}]

    def index(self, level: int, content: object) -> int:
        while len(self.layers) <= level - LEAF_LEVEL:
            self.layers.append({(0, 0, 0, 0): 0})
        layer = self.layers[level - LEAF_LEVEL]
        return layer.setdefault(content, len(layer))

    def add_leaf(self, text: str, line: int) -> None:
        if not re.fullmatch(r"([.*]{0,8}\$){0,7}[.*]{0,8}\$?", text):
            cause = "a leaf is up to 8 rows of up to 8 '.' or '*', each ended by '$'"
            raise InputError(cause, line)
        bits = "".join(row.ljust(8, "0") for row in text.translate(_AS_BITS).split("$"))
        self.levels.append(LEAF_LEVEL)
        self.values.append(int(bits[::-1], 2))

    def add_branch(self, text: str, line: int) -> None:
        level, *parts = (whole_number(field, line) for field in text.split())
        limits.require_at_most(level, _DEEPEST, "levels", line)
        known = level == 1 or all(
            n < len(self.levels) and (not n or self.levels[n] == level - 1) for n in parts
        )
        if not level or len(parts) != 4 or not known:
            raise InputError("a node is 'level nw ne sw se', of earlier nodes one level down", line)
        if level == 1:
            values = [int(marked_state(state, self._parsed, line)) for state in parts]
        else:
            values = [self.values[n] for n in parts]
        if level == LEAF_LEVEL + 1:
            values = [self.index(LEAF_LEVEL, word) for word in values]
        self.levels.append(level)
        if level > LEAF_LEVEL:
            self.values.append(self.index(level, tuple(values)))
        else:
            half = 2 ** (level - 1)
            self.values.append(sum(v << half * (n // 2 * 8 + n % 2) for n, v in enumerate(values)))

    def tree(self) -> Tree:
        """Its centre is where Golly puts that of a macrocell."""
        level, root = self.levels[-1], self.values[-1]
        if level <= LEAF_LEVEL:
            inset = 9 * (4 - 2**level // 2)
            return Tree([np.array([0, root << inset], np.uint64)], (1, 0))
        leaves, *above = map(list, self.layers[: level - LEAF_LEVEL + 1])
        above[-1] = [above[-1][0], above[-1][root]]
        layers: list[Array] = [
            np.array(leaves, np.uint64),
            *(np.array(nodes, np.int32) for nodes in above),
        ]
        return Tree(layers, (1, 0)).pruned()


def read_macrocell(lines: list[Line], parsed: ParsedPattern) -> None:
    nodes = _Nodes(parsed)
    for number, text in lines:
        if age := re.fullmatch(r"#G\s*(\d+)[\s,;]*", text):
            parsed.set_generation(age[1], number)
        elif text.startswith("#"):
            parsed.rule = rule_on(Line(number, text)) or parsed.rule
        elif text and not text.upper().startswith("[M2]"):
            (nodes.add_leaf if text[0] in ".*$" else nodes.add_branch)(text, number)
    tree = nodes.tree()
    top, left, rows, columns = tree.box
    parsed.packed = Tree(tree.layers, (tree.centre[0] - top, tree.centre[1] - left))
    parsed.size, parsed.position = (rows, columns), (top, left)


def format_macrocell(pattern: LifePattern, comment: str = "") -> str:
    if len(pattern.unknown):
        raise InputError("a macrocell cannot hold '?' cells: use .rle or .cells")
    leaves, *above = pattern.tree().grown(LEAF_LEVEL + 1).pruned().layers
    lines = ["[M2] (csolve)", f"#R {format_rule(pattern)}"]
    lines += [f"#G {pattern.generation}"] if pattern.generation else []
    lines += [f"#C {printable(text)}" for text in (pattern.title, comment) if text]
    for rows in leaves[1:].view(np.uint8).reshape(-1, 8).tolist():
        lines.append("$".join([_ROWS[row] for row in rows]).rstrip("$") + "$")
    before, count = 0, len(leaves) - 1
    for level, nodes in enumerate(above, LEAF_LEVEL + 1):
        numbered = np.where(nodes[1:], nodes[1:] + before, 0).tolist()
        lines += [f"{level} {nw} {ne} {sw} {se}" for nw, ne, sw, se in numbered]
        before, count = count, count + len(numbered)
    return "\n".join([*lines, *["4 0 0 0 0"] * (not count), ""])
