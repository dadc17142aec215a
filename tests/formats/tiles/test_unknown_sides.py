"""A side `?` is read wherever a colour can stand, and changes nothing else of the reading."""

import json
from dataclasses import replace

import pytest
from helpers import lines, planted

import csolve
from csolve.formats.tiles.writing import format_tiles

PLAIN = planted(3, 9)
FRAMED = csolve.load_tiles("framed-6x6")
CARDS = csolve.load_tiles("farmyard")


def listed(header="", between=" ", order="trbl"):
    def write(tiles):
        rows = [between.join(str(tile["trbl".index(side)]) for side in order) for tile in tiles]
        return "\n".join([header, *rows]).strip() + "\n"

    return write


def in_quotes(tiles):
    return "".join(",".join(f'"{colour}"' for colour in tile) + "\n" for tile in tiles)


def as_json(tiles):
    return json.dumps({"width": 3, "height": 3, "pieces": tiles})


WRITERS = {
    "default": (PLAIN, listed("3 3 9", order="rtlb")),
    "titled": (PLAIN, listed("top,right,bottom,left", ",")),
    "tabs": (PLAIN, listed("top\tright\tbottom\tleft", "\t")),
    "json": (PLAIN, as_json),
    "owen": (FRAMED, listed("6 6")),
    "framed list": (FRAMED, listed()),
    "cards in quotes": (CARDS, in_quotes),
    "cards": (CARDS, listed()),
    "cards with commas": (CARDS, listed(between=", ")),
}


def worn(puzzle, piece, sides):
    tiles = list(puzzle.tiles)
    tiles[piece] = ["?" if side in sides else colour for side, colour in enumerate(tiles[piece])]
    return replace(puzzle, tiles=tiles)


@pytest.mark.parametrize("sides", [{0}, {1}, {3}, {0, 1, 2, 3}])
@pytest.mark.parametrize("piece", [0, 4, -1])
@pytest.mark.parametrize("name", WRITERS)
def test_it_may_stand_anywhere(name, piece, sides):
    puzzle, write = WRITERS[name]
    expected = worn(csolve.parse_tiles(write(puzzle.tiles)), piece, sides)
    assert csolve.parse_tiles(write(worn(puzzle, piece, sides).tiles)) == expected
    assert csolve.parse_tiles(format_tiles(expected)) == expected


@pytest.mark.parametrize(
    ("text", "tile"),
    [
        ("AbCd|aBc?|AbCd|aBcD", ("a", "B", "c", "?")),
        ("1 -2 3 4|? 2 -3 4|1 2 3 4|1 2 3 -4", ("?", 2, -3, 4)),
    ],
)
def test_it_stands_among_letters_and_signs(text, tile):
    assert csolve.parse_tiles(lines(text), mates="case" if "A" in text else None).tiles[1] == tile


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"reuse": True}, "cannot go with `reuse`"),
        ({"rim": "?"}, 'rim="any"'),
        ({"mates": "?=1"}, "cannot name ?"),
    ],
)
def test_what_it_cannot_go_with_is_refused(options, message):
    with pytest.raises(csolve.InputError, match=message):
        csolve.parse_tiles(lines("1 2 9|1 ? 3 4|1 2 3 4"), **options)


def cards_with(colour):
    """The cards, with this colour on top of the last."""
    *others, last = CARDS.tiles
    return listed()([*others, last.with_side(0, colour)])


@pytest.mark.parametrize("colour", ["??", "cat/?", "?/tail"])
def test_a_side_is_one_question_mark_alone(colour):
    text = cards_with(colour)
    try:
        said = " ".join(csolve.parse_tiles(text).notes)
    except csolve.InputError as error:
        said = str(error)
    assert "type one ? for each side" in said or "type it alone" in said


def test_rows_of_nothing_else_are_no_tiles():
    with pytest.raises(csolve.InputError):
        csolve.parse_tiles(lines("????|????|????|????"))


@pytest.mark.parametrize(
    ("colour", "ending"),
    [("act/tail", "did you mean 'cat/tail'?"), ("cow/tail", "has no mate.")],
)
def test_only_a_like_picture_is_suggested(colour, ending):
    assert csolve.parse_tiles(cards_with(colour)).notes[-1].endswith(ending)


def test_a_colour_is_not_said_to_lack_a_mate_that_may_be_worn():
    text = cards_with("cow/tail").replace("pig/tail", "?", 1)
    assert "has no mate" not in " ".join(csolve.parse_tiles(text).notes)
