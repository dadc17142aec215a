"""A link holds only the letters that the viewer has a picture for."""

import pytest

import csolve
from csolve import OptionError, TilePuzzle
from csolve.formats.tiles.links import format_link


def strip(colours):
    tiles = [(colour,) * 4 for colour in colours]
    return TilePuzzle(1, len(tiles), tiles)


def test_too_many_colours_are_refused():
    puzzle = strip(range(1, 23))
    assert format_link(puzzle, puzzle.tiles).endswith("wwww")
    with pytest.raises(OptionError, match="at most 22 colours"):
        csolve.solve_tiles(strip(range(1, 24)), link=True)


def test_high_numbers_are_renumbered_and_a_stored_link_still_reads():
    puzzle = TilePuzzle(1, 2, [(1, 25, 2, 3), (2, 3, 1, 25)])
    link = format_link(puzzle, puzzle.tiles)
    assert link.endswith("=becdcdbe")
    for text in (link, link.replace("becdcdbe", "bzcdcdbz")):
        checked = csolve.check(puzzle, text=text)
        assert (checked.status, checked.notes) == ("right", ())
