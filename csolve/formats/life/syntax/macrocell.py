"""Golly's macrocell format: a quadtree with shared nodes, which is read and written as a tree.

Each line is a node, numbered from 1, and the last is the root. A leaf is 8x8 cells. Any other node
gives its level and the numbers of its four quarters, where 0 is an empty one. Rules with more
states have no leaves: their nodes of level 1 give the states of four cells.
"""

import re

import numpy as np

from csolve.base import limits
from csolve.base.errors import InputError
from csolve.base.text import Line, printable, whole_number
from csolve.formats.life.syntax.comments import rule_on
from csolve.formats.life.syntax.parsed import ParsedPattern, is_live_state
from csolve.formats.life.syntax.topology import format_rule
from csolve.puzzles.life.cells import Array
from csolve.puzzles.life.pattern import LifePattern
from csolve.puzzles.life.tree import LEAF_LEVEL, Tree

_MOST_LEVELS = 1_000
_LEAF_SIDE = 8
_ROOT_CENTRE = (1, 0)  # in Golly's coordinates
_EMPTY_ROOT = "4 0 0 0 0"
_LEAF = r"([.*]{0,8}\$){0,7}[.*]{0,8}\$?"
_GENERATION_LINE = r"#G\s*(?P<generation>\d+)[\s,;]*"
_MARKS_TO_BITS = str.maketrans(".*", "01")
_BITS_TO_MARKS = str.maketrans("01", ".*")
# The text of a leaf's row, for each byte. The lowest bit is the left cell.
_ROW_TEXTS = [f"{byte:08b}"[::-1].rstrip("0").translate(_BITS_TO_MARKS) for byte in range(256)]


class _Nodes:
    """The level and the value of each node, by its number in the file.

    Up to the level of a leaf, a value is the node's cells as a 64-bit word. Above that, it is the
    node's index in its layer of the tree. A layer maps each distinct content to its index.
    """

    def __init__(self, parsed: ParsedPattern) -> None:
        self._parsed = parsed
        self._levels = [0]
        self._values = [0]
        self._layers: list[dict[object, int]] = [{0: 0}]

    def add_leaf(self, text: str, line: int) -> None:
        if not re.fullmatch(_LEAF, text):
            cause = "a leaf is up to 8 rows of up to 8 '.' or '*', each ended by '$'"
            raise InputError(cause, line)
        rows = text.translate(_MARKS_TO_BITS).split("$")
        bits = "".join(row.ljust(_LEAF_SIDE, "0") for row in rows)
        self._levels.append(LEAF_LEVEL)
        self._values.append(int(bits[::-1], 2))

    def add_branch(self, text: str, line: int) -> None:
        level, *quarters = (whole_number(field, line) for field in text.split())
        limits.require_at_most(level, _MOST_LEVELS, "levels", line)
        if not self._are_quarters(quarters, level):
            raise InputError("a node is 'level nw ne sw se', of earlier nodes one level down", line)
        if level == 1:
            values = [int(is_live_state(state, self._parsed, line)) for state in quarters]
        else:
            values = [self._values[number] for number in quarters]
        if level == LEAF_LEVEL + 1:
            values = [self._index(LEAF_LEVEL, word) for word in values]
        self._levels.append(level)
        if level > LEAF_LEVEL:
            self._values.append(self._index(level, tuple(values)))
        else:
            self._values.append(_joined_words(values, level))

    def _are_quarters(self, numbers: list[int], level: int) -> bool:
        if level == 0 or len(numbers) != 4:
            return False
        if level == 1:
            return True
        levels = self._levels
        return all(n == 0 or (n < len(levels) and levels[n] == level - 1) for n in numbers)

    def _index(self, level: int, content: object) -> int:
        """Its index in the layer of that level, to which it is added if it is new."""
        while len(self._layers) <= level - LEAF_LEVEL:
            self._layers.append({(0, 0, 0, 0): 0})
        layer = self._layers[level - LEAF_LEVEL]
        return layer.setdefault(content, len(layer))

    def tree(self) -> Tree:
        """Its centre is where Golly puts that of a macrocell."""
        level = self._levels[-1]
        root = self._values[-1]
        if level <= LEAF_LEVEL:
            margin = _LEAF_SIDE // 2 - 2**level // 2
            leaf = _moved(root, down=margin, right=margin)
            return Tree([np.array([0, leaf], np.uint64)], _ROOT_CENTRE)
        leaves, *branches = map(list, self._layers[: level - LEAF_LEVEL + 1])
        top_layer = branches[-1]
        branches[-1] = [top_layer[0], top_layer[root]]  # the empty node and the root
        layers: list[Array] = [np.array(leaves, np.uint64)]
        layers += [np.array(nodes, np.int32) for nodes in branches]
        return Tree(layers, _ROOT_CENTRE).pruned()


def _moved(word: int, down: int, right: int) -> int:
    return word << (down * _LEAF_SIDE + right)


def _joined_words(quarters: list[int], level: int) -> int:
    """The word of a node that is no larger than a leaf, from those of its quarters."""
    nw, ne, sw, se = quarters
    half = 2 ** (level - 1)
    return nw | _moved(ne, 0, half) | _moved(sw, half, 0) | _moved(se, half, half)


def read_macrocell(lines: list[Line], parsed: ParsedPattern) -> None:
    nodes = _Nodes(parsed)
    for number, text in lines:
        if match := re.fullmatch(_GENERATION_LINE, text):
            parsed.set_generation(match["generation"], number)
        elif text.startswith("#"):
            parsed.rule = rule_on(Line(number, text)) or parsed.rule
        elif text.startswith((".", "*", "$")):
            nodes.add_leaf(text, number)
        elif text and not text.upper().startswith("[M2]"):
            nodes.add_branch(text, number)
    tree = nodes.tree()
    top, left, rows, columns = tree.box
    centre_row, centre_column = tree.centre
    parsed.packed = Tree(tree.layers, (centre_row - top, centre_column - left))
    parsed.size = rows, columns
    parsed.position = top, left


def format_macrocell(pattern: LifePattern, comment: str = "") -> str:
    if len(pattern.unknown):
        raise InputError("a macrocell cannot hold '?' cells: use .rle or .cells")
    tree = pattern.tree().grown(LEAF_LEVEL + 1).pruned()
    lines = ["[M2] (csolve)", f"#R {format_rule(pattern)}"]
    if pattern.generation:
        lines.append(f"#G {pattern.generation}")
    lines += [f"#C {printable(text)}" for text in (pattern.title, comment) if text]
    lines += _node_lines(tree) or [_EMPTY_ROOT]
    return "\n".join([*lines, ""])


def _node_lines(tree: Tree) -> list[str]:
    """The first node of each layer is the empty one, which is not written."""
    leaves, *branches = tree.layers
    lines = []
    for rows in leaves[1:].view(np.uint8).reshape(-1, _LEAF_SIDE).tolist():
        lines.append("$".join([_ROW_TEXTS[row] for row in rows]).rstrip("$") + "$")
    lines_before_children = 0
    for level, layer in enumerate(branches, LEAF_LEVEL + 1):
        nodes = layer[1:]
        numbered = np.where(nodes, nodes + lines_before_children, 0).tolist()
        lines_before_children = len(lines)
        lines += [f"{level} {nw} {ne} {sw} {se}" for nw, ne, sw, se in numbered]
    return lines
