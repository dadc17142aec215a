"""The mirrors of a sliding board."""

from helpers import CLASSIC, lines

import csolve
from csolve.encodings.klotski.board import Board


def test_a_mirror_must_respect_locks_and_empty_cells():
    def mirrors(keys):
        return len(
            Board(
                csolve.parse_klotski(
                    lines(f"{keys}|aXb|...|c.#|goal:|...|.X.|...".replace("c.#", "#.#"))
                )
            ).mirrors()
        )

    assert [
        mirrors(keys) for keys in ("name: x", "vertical: a", "empty: 1,1", "empty: 1,1 1,3")
    ] == [1, 0, 0, 1]


def test_a_mirror_is_used_only_where_it_holds():
    assert len(Board(csolve.parse_klotski(CLASSIC)).mirrors()) == 1
    assert not Board(csolve.load_klotski("pennant")).mirrors()
    gated = csolve.parse_klotski("gate: X\n#XXX#\n-.a..\n\ngoal:\n.....\n.XXX.\n")
    assert not Board(gated).mirrors()
