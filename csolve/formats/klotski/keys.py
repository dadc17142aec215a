"""The keys of a general board, which state the rules that its grids cannot show."""

from collections.abc import Iterable, Iterator, Mapping
from typing import Any

from csolve.base.errors import InputError
from csolve.base.text import Line, fields_of, plural, printable, quoted, whole_number, yes_or_no
from csolve.puzzles.grid import Cells, anchored, is_connected
from csolve.puzzles.klotski.rules import KlotskiPuzzle


class Rules:
    def __init__(
        self, keys: Mapping[str, Line], lists: Mapping[str, list[Line]], pieces: Mapping[str, Cells]
    ) -> None:
        def groups(key: str) -> list[frozenset[str]]:
            return [_names(line, pieces) for line in lists.get(key, ())]

        self.gate, self.horizontal, self.vertical, self.parts = (
            frozenset[str]().union(*groups(key))
            for key in ("gate", "horizontal", "vertical", "parts")
        )
        self.axis = "axis" in keys and yes_or_no("axis", keys["axis"])
        self.empty: Cells = frozenset().union(*map(_cells, lists.get("empty", ())))
        self.alike = groups("alike")
        for number, group in enumerate(self.alike):
            line = lists["alike"][number].number
            if len({anchored(pieces[name]) for name in group}) > 1:
                raise InputError("alike pieces must have one shape", line)
            if any(group & other for other in self.alike[:number]):
                raise InputError("a piece of this group is in an earlier one: join them", line)
        self.covered = _cells(keys["covered gates"]) if "covered gates" in keys else frozenset()
        if self.covered.difference(*(pieces[name] for name in self.gate)):
            cause = "give row,column for each gate under a gate piece"
            raise InputError(cause, keys["covered gates"].number)

    def fields(self) -> dict[str, Any]:
        """As arguments of `KlotskiPuzzle`."""
        first = min(self.gate, default=None)
        own = {
            name: getattr(self, name)
            for name in ("axis", "alike", "horizontal", "vertical", "empty")
        }
        return own | {"gate_piece": first, "more_gate_pieces": self.gate - {first}}

    def in_words(self, gates: Cells) -> Iterator[str]:
        if self.axis:
            yield "pieces keep to their axis"
        if gates:
            yield f"{plural(len(gates), 'gate')} for {_listed(self.gate)}"
        yield from (f"{_listed(group)} alike" for group in self.alike)
        locks = {"horizontal": self.horizontal, "vertical": self.vertical}
        yield from (f"{_listed(names)} {lock}" for lock, names in locks.items() if names)
        if self.empty:
            yield f"{plural(len(self.empty), 'cell')} to be left empty"


def _names(line: Line, pieces: Mapping[str, Cells]) -> frozenset[str]:
    """Commas part names only where no piece is called a comma."""
    words = [
        name
        for word in line.text.split()
        for name in ([word] if word in pieces else fields_of(word))
    ]
    for name in words or [""]:
        if name not in pieces:
            raise InputError(f"there is no piece {quoted(name)}", line.number)
    return frozenset(words)


def _cells(line: Line) -> Cells:
    numbers = [whole_number(field, line.number) - 1 for field in fields_of(line.text)]
    if len(numbers) % 2 or not numbers:
        raise InputError("give each cell as row,column, counted from 1", line.number)
    return frozenset(zip(numbers[::2], numbers[1::2], strict=True))


def _listed(names: Iterable[str]) -> str:
    return " ".join(sorted(names))


def key_lines(puzzle: KlotskiPuzzle) -> list[str]:
    """A key is left out while it has its default."""

    def spelled(cells: Cells) -> str:
        return " ".join(f"{row + 1},{column + 1}" for row, column in sorted(cells))

    keys = [
        ("name", printable(puzzle.title)),
        ("gate", _listed(puzzle.gate_pieces)),
        ("covered gates", spelled(puzzle.gates & frozenset().union(*puzzle.pieces.values()))),
        ("axis", "yes" if puzzle.axis else ""),
        *(("alike", _listed(group)) for group in puzzle.alike),
        ("horizontal", _listed(puzzle.horizontal)),
        ("vertical", _listed(puzzle.vertical)),
        ("parts", _listed(n for n, cells in puzzle.pieces.items() if not is_connected(cells))),
        ("empty", spelled(puzzle.empty)),
        ("metric", "" if puzzle.metric == "step" else puzzle.metric),
    ]
    return [f"{key}: {value}" for key, value in keys if value]
