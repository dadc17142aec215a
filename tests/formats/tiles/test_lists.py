"""Lists of numbered tiles: the order of the sides, frames, and keys in comments."""

import pytest
from helpers import lines
from samples import CORNERS, DEFAULT, SAMPLES, framed, listing

import csolve
from csolve import InputError, Pin


@pytest.mark.parametrize(
    "key",
    [
        "# Rotate: yes",
        "# rotate = YES",
        "# rotate: yes,,,",
        '"# rotate: yes"',
        "rotate: true",
        "% rotate: yes",
    ],
)
def test_a_tile_key_in_any_spelling(key):
    assert csolve.parse_tiles(lines(f"{key}|1 2 9|1 2 3 4|1 2 3 4")).rotate


@pytest.mark.parametrize(
    "comment", ["# rotate yes", "# Frame: grey", "# left top right bottom", "# pin 1,1,1"]
)
def test_a_tile_comment_that_looks_like_a_setting_gets_a_note(comment):
    puzzle = csolve.parse_tiles(lines(f"Puzzle 3 of 10, 1 x 1|{comment}|1 1 9|1 2 3 4"))
    assert "is only a comment" in puzzle.notes[1]


def test_a_tile_key_that_is_mistyped_or_contradicted():
    assert "'rotaet: yes'" in csolve.parse_tiles(lines("# rotaet: yes|1 1 9|1 2 3 4")).notes[-1]
    with pytest.raises(InputError, match="line 2: 'rotate:' is given as both"):
        csolve.parse_tiles(lines("# rotate: yes|# rotate: no|1 1 9|1 2 3 4"))


@pytest.mark.parametrize("order", ["trbl", "tblr", "trlb"])
def test_corners_show_the_order_of_the_sides(order):
    puzzle, rows = framed(order)
    corners = [n for n, tile in enumerate(puzzle.tiles) if tile.count(0) == 2]
    for turns, n in enumerate(corners):  # One corner lies each way, as on a solved board.
        faces = map(puzzle.tiles[n].turned, range(4))
        tile = next(face for face in faces if face.top == face.right == 0)
        rows[n] = [tile.turned(turns)["trbl".index(letter)] for letter in order]
    read = csolve.parse_tiles(listing(rows))
    assert read.sides == order
    assert list(map(read.kind, read.tiles)) == list(map(puzzle.kind, puzzle.tiles))


def test_a_frame_with_one_slip_names_its_line():
    _, rows = framed()
    at = next(n for n, row in enumerate(rows) if row.count(0) == 1)
    rows[at][rows[at].index(0)] = 9
    with pytest.raises(InputError, match=rf"but for 1 of them: look at line {at + 2}\."):
        csolve.parse_tiles(listing(rows))
    assert f"line {at + 2}." in csolve.parse_tiles(listing(rows), frame=True).notes[-1]


def test_tile_formats_put_each_colour_on_its_side():
    assert csolve.parse_tiles(DEFAULT).tiles[0] == (2, 1, 3, 4)
    digits = csolve.parse_tiles(SAMPLES["tiles"][4])
    assert (digits.tiles[1], digits.pins) == ((5, 2, 8, 3), (Pin(1, 2, 2, 0),))
    assert csolve.parse_tiles(SAMPLES["tiles"][6]).tiles == ((2, 3, 4, 1),)
    owen = csolve.parse_tiles("3 2\n" + CORNERS + "0 1 1 1\n" * 2)
    assert (owen.rows, owen.columns, owen.rotate, owen.frame) == (2, 3, True, True)
    plain = csolve.parse_tiles("1 1\n0 2 3 4\n", sides="ltrb")
    assert (plain.tiles, plain.rotate, plain.frame) == (((2, 3, 4, 0),), False, False)
    assert not csolve.parse_tiles(CORNERS, rotate=False).rotate
    assert csolve.parse_tiles("1 1 4\nleft,top,right,bottom\n1,2,3,4").tiles == ((2, 3, 4, 1),)


def test_a_pin_of_no_piece_is_refused_in_heules_format_too():
    with pytest.raises(InputError, match="the pieces are numbered 1 to 4"):
        csolve.parse_tiles("# pin: 1,1,9\n0\n0 1 1 0\n0 0 1 1\n1 1 0 0\n1 0 0 1\n")
