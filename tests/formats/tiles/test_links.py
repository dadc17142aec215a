"""Links to the Eternity II viewer."""

import pytest
from helpers import refusal

import csolve
from csolve import InputError, OptionError, TilePuzzle
from csolve.formats.tiles.syntax.links import format_link


def test_a_link_in_other_colours_is_renumbered_or_refused():
    puzzle = csolve.load_tiles("framed-6x6")
    answer = csolve.solve_tiles(puzzle, link=True)
    assert csolve.check(puzzle, text=answer.link).matched == 60
    assert csolve.solve_tiles(csolve.parse_tiles(answer.link), count=True).count == 4
    head, _, edges = answer.link.rpartition("=")
    swapped = edges.translate(str.maketrans("bcdef", "dfbce"))
    checked = csolve.check(puzzle, text=f"{head}={swapped}")
    assert checked.status == "right"
    assert "renumbered" in checked.notes[0]
    with pytest.raises(InputError, match="numbers the colours differently"):
        csolve.check(puzzle, text=f"{head}={edges.replace('b', 'z').replace('c', 'z')}")
    assert "equal --mates" in refusal("tiles", "farmyard", "--link")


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
