"""The mirrors of a sliding board."""

import pytest
from helpers import CLASSIC, sliding

import csolve
from csolve.encodings.klotski.board import Board


@pytest.mark.parametrize(
    ("keys", "mirrors"),
    [("name: x", 1), ("vertical: a", 0), ("empty: 1,1", 0), ("empty: 1,1 1,3", 1)],
)
def test_a_mirror_must_respect_locks_and_empty_cells(keys, mirrors):
    puzzle = sliding(f"{keys}|aXb|...|#.#|goal:|...|.X.|...")
    assert len(Board(puzzle).mirrors()) == mirrors


def test_a_mirror_is_used_only_where_it_holds():
    assert len(Board(csolve.parse_klotski(CLASSIC)).mirrors()) == 1
    assert not Board(csolve.load_klotski("pennant")).mirrors()
    gated = csolve.parse_klotski("gate: X\n#XXX#\n-.a..\n\ngoal:\n.....\n.XXX.\n")
    assert not Board(gated).mirrors()
