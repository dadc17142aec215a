"""The keys of a general board, which state the rules that its grids cannot show."""

from collections.abc import Iterable, Iterator, Mapping
from typing import Any

from csolve.base.errors import InputError
from csolve.base.text import Line, fields_of, plural, printable, quoted, whole_number, yes_or_no
from csolve.puzzles.grid import Cells, anchored, is_connected
from csolve.puzzles.klotski.rules import KlotskiPuzzle


class Rules:
    """`keys` has the value of each key, and `lists` has all values of the repeatable ones."""

    def __init__(
        self, keys: Mapping[str, Line], lists: Mapping[str, list[Line]], pieces: Mapping[str, Cells]
    ) -> None:
        def named_under(key: str) -> frozenset[str]:
            return frozenset(name for line in lists.get(key, []) for name in _names(line, pieces))

        self.gate_pieces = named_under("gate")
        self.horizontal = named_under("horizontal")
        self.vertical = named_under("vertical")
        self.in_parts = named_under("parts")
        self.axis = "axis" in keys and yes_or_no("axis", keys["axis"])
        self.empty: Cells = frozenset().union(*map(_cells, lists.get("empty", [])))
        self.alike = _alike_groups(lists.get("alike", []), pieces)
        self.covered_gates = self._covered_gates(keys.get("covered gates"), pieces)

    def _covered_gates(self, line: Line | None, pieces: Mapping[str, Cells]) -> Cells:
        """The grid cannot show a gate on which a piece starts."""
        if line is None:
            return frozenset()
        gates = _cells(line)
        if gates.difference(*(pieces[name] for name in self.gate_pieces)):
            raise InputError("give row,column for each gate under a gate piece", line.number)
        return gates

    def is_locked_only_by_axis(self, name: str) -> bool:
        return self.axis and name not in self.horizontal and name not in self.vertical

    def pieces_like(self, name: str) -> frozenset[str]:
        """The pieces that may take this one's place in the goal, including itself."""
        return next((group for group in self.alike if name in group), frozenset([name]))

    def fields(self) -> dict[str, Any]:
        """The rules as arguments of `KlotskiPuzzle`."""
        first_gate_piece = min(self.gate_pieces, default=None)
        return {
            "axis": self.axis,
            "alike": self.alike,
            "horizontal": self.horizontal,
            "vertical": self.vertical,
            "empty": self.empty,
            "gate_piece": first_gate_piece,
            "more_gate_pieces": self.gate_pieces - {first_gate_piece},
        }

    def in_words(self, gates: Cells) -> Iterator[str]:
        if self.axis:
            yield "pieces keep to their axis"
        if gates:
            yield f"{plural(len(gates), 'gate')} for {_listed(self.gate_pieces)}"
        for group in self.alike:
            yield f"{_listed(group)} alike"
        if self.horizontal:
            yield f"{_listed(self.horizontal)} horizontal"
        if self.vertical:
            yield f"{_listed(self.vertical)} vertical"
        if self.empty:
            yield f"{plural(len(self.empty), 'cell')} to be left empty"


def _alike_groups(lines: list[Line], pieces: Mapping[str, Cells]) -> list[frozenset[str]]:
    groups = [_names(line, pieces) for line in lines]
    grouped: set[str] = set()
    for line, group in zip(lines, groups, strict=True):
        if len({anchored(pieces[name]) for name in group}) > 1:
            raise InputError("alike pieces must have one shape", line.number)
        if group & grouped:
            raise InputError("a piece of this group is in an earlier one: join them", line.number)
        grouped |= group
    return groups


def _names(line: Line, pieces: Mapping[str, Cells]) -> frozenset[str]:
    """A comma separates names, unless it is itself the name of a piece."""
    names = []
    for word in line.text.split():
        names += [word] if word in pieces else fields_of(word)
    for name in names or [""]:  # A key with no value is refused too.
        if name not in pieces:
            raise InputError(f"there is no piece {quoted(name)}", line.number)
    return frozenset(names)


def _cells(line: Line) -> Cells:
    numbers = [whole_number(field, line.number) - 1 for field in fields_of(line.text)]
    if len(numbers) % 2 or not numbers:
        raise InputError("give each cell as row,column, counted from 1", line.number)
    return frozenset(zip(numbers[::2], numbers[1::2], strict=True))


def _listed(names: Iterable[str]) -> str:
    return " ".join(sorted(names))


def _spelled(cells: Cells) -> str:
    return " ".join(f"{row + 1},{column + 1}" for row, column in sorted(cells))


def key_lines(puzzle: KlotskiPuzzle) -> list[str]:
    """A key is left out while it has its default."""
    occupied = frozenset().union(*puzzle.pieces.values())
    in_parts = [name for name, cells in puzzle.pieces.items() if not is_connected(cells)]
    keys = [
        ("name", printable(puzzle.title)),
        ("gate", _listed(puzzle.gate_pieces)),
        ("covered gates", _spelled(puzzle.gates & occupied)),
        ("axis", "yes" if puzzle.axis else ""),
        *(("alike", _listed(group)) for group in puzzle.alike),
        ("horizontal", _listed(puzzle.horizontal)),
        ("vertical", _listed(puzzle.vertical)),
        ("parts", _listed(in_parts)),
        ("empty", _spelled(puzzle.empty)),
        ("metric", "" if puzzle.metric == "step" else puzzle.metric),
    ]
    return [f"{key}: {value}" for key, value in keys if value]
