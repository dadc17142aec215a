"""Picture cards as people type them: words, mates and slips."""

import json
from dataclasses import replace
from itertools import islice

import pytest
from brute_force.tiles import boards
from generators.tiles import tile_puzzles
from helpers import write
from hypothesis import example, given, settings

import csolve
from csolve import InputError
from csolve.formats.tiles.writing import format_board
from csolve.puzzles.tiles.rules import Tile

FARMYARD = csolve.load_tiles("farmyard")


def respelled(spell):
    """The farmyard's tiles, with `spell(animal, half)` on each side."""
    return [[spell(*side.split("/")) for side in tile] for tile in FARMYARD.tiles]


def signed(animal, half):
    number = "cdhp".index(animal[0]) + 1
    return number if half == "head" else -number


def capital_for_head(animal, half):
    return animal[0].upper() if half == "head" else animal[0]


def initials(animal, half):
    return animal[0] + half[0]


def top_bottom_left_right(tiles):
    return [[top, bottom, left, right] for top, right, bottom, left in tiles]


def legespiel():
    pictures = "".join(
        f'<picture id="{n}" name="p {n}" matchWithIds="{-n}"/>\n' for n in range(-4, 5) if n
    )
    cards = "".join(
        '<card north="{}" east="{}" south="{}" west="{}"/>\n'.format(*t) for t in respelled(signed)
    )
    size = "<numberOfRows>3</numberOfRows><numberOfColumns>3</numberOfColumns>"
    return f"<game>{size}\n{pictures}{cards}</game>"


def rows(tiles, between=" "):
    return "".join(between.join(map(str, tile)) + "\n" for tile in tiles)


SPELLINGS = {
    "halves": rows(FARMYARD.tiles, ", "),
    "signs": rows(respelled(signed)),
    "a side": "3\n" + rows(respelled(signed)),
    "case": rows(respelled(capital_for_head), ""),
    "listed": "# mates: ch=ct,dh=dt,hh=ht,ph=pt\n" + rows(respelled(initials)),
    "sheet": "ID;West;North;East;South\n"
    + rows(([f"no {n}", *tile.turned(1)] for n, tile in enumerate(FARMYARD.tiles)), ";"),
    "lettered names": "id top right bottom left\n"
    + rows([name, *tile] for name, tile in zip("abcdefghi", respelled(signed), strict=True)),
    "an empty last column": "top,bottom,left,right,notes\n"
    + rows(([*tile, ""] for tile in top_bottom_left_right(respelled(signed))), ","),
    "sides in the title": "Top edge,Bottom edge,Left edge,Right edge\n"
    + rows(top_bottom_left_right(FARMYARD.tiles), ","),
    "initials": "U D L R\n" + rows(top_bottom_left_right(respelled(signed))),
    "a numbered list": "My nine farm cards\n3x3\n"
    + "".join(f"Card {n}: {', '.join(tile)}\n" for n, tile in enumerate(FARMYARD.tiles, 1)),
    "bullets": "".join(f"- {tuple(tile)}\n" for tile in respelled(signed)),
    "python": f"cards = {respelled(signed)}",
    "json": json.dumps({"width": 3, "height": 3, "pieces": respelled(signed)}),
    "legespiel": legespiel(),
}


@pytest.mark.parametrize("name", SPELLINGS)
def test_one_puzzle_in_each_spelling_solves_saves_and_checks(name):
    puzzle = csolve.load_tiles(write("toy", SPELLINGS[name]))
    answer = csolve.solve_tiles(puzzle, count=True)
    assert (answer.count, answer.distinct) == (4, 1)
    for path in ("board.txt", "board.json"):
        csolve.save(answer, path)
        checked = csolve.check("toy", path, strict=True)
        assert (checked.status, checked.matched) == ("right", 12)
    csolve.save(puzzle, "again")
    assert csolve.load_tiles("again") == puzzle


@pytest.mark.slow
@settings(max_examples=150)
@given(tile_puzzles())
@example(csolve.TilePuzzle(1, 2, [(1, 7, 1, 1), (1, 1, 1, 7)], mates="case"))
def test_any_puzzle_and_its_boards_read_back(puzzle):
    csolve.save(puzzle, "puzzle")
    again = csolve.load_tiles("puzzle")
    assert again.mate_of == puzzle.mate_of
    assert again in (puzzle, replace(puzzle, mates="equal"))
    for board in islice(boards(puzzle), 2):
        text = format_board(puzzle, [Tile(*face) for face in board])
        assert csolve.check("puzzle", text=text).status == "right"


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ("/head", "/haed", "line 3: .*haed' has no mate"),
        ("/head ", " ", "line 3: .* has no mate"),
    ],
)
def test_a_slip_in_a_half_is_named_with_its_line(old, new, cause):
    with pytest.raises(InputError, match=cause):
        csolve.parse_tiles(csolve.example("farmyard").replace(old, new, 1))


def test_a_tile_that_starts_with_c_is_no_comment():
    assert len(csolve.parse_tiles("c b 0 0\n0 0 B C\n0 0 b C\n0 c B 0\n").tiles) == 4
    assert len(csolve.parse_tiles("c 1 2 3\n1 1 4\n1 2 3 4\n").tiles) == 1


@pytest.mark.parametrize(
    "text",
    [
        "red red red red\nblue tan tan tan\ntan blue tan tan\ntan tan tan tan",
        "top right bottom left\nred pink grey tan\n1 2 3 4\n1 2 3 4\n1 1 1 1",
        "Puzzle 1 of 3\n# rim: grey\n# mates: none\n# wrap: 80\n"
        "2 2\n0 1 2 0\n0 0 3 1\n2 4 0 0\n3 0 0 4",
    ],
)
def test_tiles_titles_and_comments_are_told_apart(text):
    assert len(csolve.parse_tiles(text, sides="nesw").tiles) == 4


def test_a_sheet_with_an_empty_column_or_an_error_loses_no_tile():
    with pytest.raises(InputError, match="line 2: this row has 4 fields"):
        csolve.parse_tiles("ID,top,right,bottom,left\n1,2,3,4,\n")
    with pytest.raises(InputError, match="line 3: '#N/A'"):
        csolve.parse_tiles("top,right,bottom,left\n1,2,3,4\n#N/A,2,3,4\n")


def test_a_slip_in_the_header_or_the_mates_is_refused():
    with pytest.raises(InputError, match="line 1: this line names some sides"):
        csolve.parse_tiles("top,botom,left,right\n" + SPELLINGS["signs"])
    with pytest.raises(InputError, match="needs colours such as owl/head"):
        csolve.parse_tiles(SPELLINGS["halves"].replace("/", ""), mates="halves")


def test_a_misspelt_picture_gets_a_note():
    first = FARMYARD.tiles[0].top
    puzzle = csolve.parse_tiles(csolve.example("farmyard").replace(first, f"x{first}", 1))
    assert f"The colour 'x{first}' on line 3 has no mate: did you mean '{first}'?" in puzzle.notes
