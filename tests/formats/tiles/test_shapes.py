"""Triangles, hexagons and boards with holes, as people type them."""

import json
from pathlib import Path

import pytest
from helpers import ask, refusal, run, write
from hypothesis import given
from hypothesis import strategies as st

import csolve
from csolve.formats.tiles.writing import format_tiles

TRIANGLES = [(1, 2, 3), (3, 4, 5), (1, 6, 7), (2, 8, 9)]
NUTS = csolve.load_tiles("drive-ya-nuts")


def typed(tiles, line="{}", gap=" "):
    return "".join(
        line.format(gap.join(map(str, tile)), n) + "\n" for n, tile in enumerate(tiles, 1)
    )


@pytest.mark.parametrize("tiles", [TRIANGLES, NUTS.tiles])
@pytest.mark.parametrize(
    "spell",
    [
        typed,
        lambda tiles: typed(tiles, gap=","),
        lambda tiles: typed(tiles, "{}\r", gap="\t"),
        lambda tiles: typed(tiles, "Card {1}: {0}"),
        lambda tiles: typed(tiles, "{1}: {0}"),
        lambda tiles: typed(tiles, "{1}. {0}"),
        lambda tiles: typed(tiles, "- {}"),
        lambda tiles: typed(tiles, "| {} |", gap=" | "),
        lambda tiles: typed(tiles, "({}),", gap=", "),
        lambda tiles: f"tiles = {[list(tile) for tile in tiles]}",
        lambda tiles: "Drive Ya Nuts\n\n" + typed(tiles),
        lambda tiles: "side1,side2,side3\n" + typed(tiles, gap=","),
    ],
)
def test_every_spelling_gives_the_same_puzzle(tiles, spell):
    board = "triangle:2" if tiles is TRIANGLES else "hexagon:2"
    assert csolve.parse_tiles(spell(tiles)) == csolve.TilePuzzle(0, 0, tiles, True, board=board)


def test_halves_and_letters_keep_their_mates():
    assert csolve.parse_tiles("c A b a C B\n" * 3).mates == "case"
    assert (
        csolve.parse_tiles("cat/head dog/tail cat/tail\ndog/head cat/head cat/tail\n" * 2).mates
        == "halves"
    )


@pytest.mark.parametrize(
    ("text", "flags", "message"),
    [
        (typed(TRIANGLES[:3]), [], "give --board, or if one is lost, type it as ? ? ?"),
        (typed([*NUTS.tiles[:6], (1, 2, 3, 4, 5)]), [], "line 7: a tile has 6 sides"),
        (typed(TRIANGLES), ["--board", "^^v^"], "the ^ at row 1, column 2"),
        (typed(TRIANGLES), ["--board", "oo/oo"], "drawn with ^ and v"),
        (typed(NUTS.tiles), ["--board", "ooo/oooo"], "every second place"),
        (typed(TRIANGLES), ["--board", "triangle:3"], "needs 9 tiles"),
        (typed(TRIANGLES), ["--board", "triangle:999999"], "too large"),
        (typed(TRIANGLES), ["--board", "round"], "triangle:N, hexagon:N or a drawing"),
        (typed(TRIANGLES), ["--wrap"], "--wrap needs a rectangle"),
        (typed(TRIANGLES), ["--size", "2x2"], "--size cannot go with"),
        (typed(TRIANGLES), ["--sides", "trbl"], "--sides is for squares"),
        (typed(TRIANGLES), ["--pin", "1,1,1"], "off the board"),
        (typed(TRIANGLES), ["--link"], "--link is for a rectangle"),
        (typed(TRIANGLES), ["--best", "--engine", "search"], "--board is for engine sat"),
    ],
)
def test_a_mistake_is_named(text, flags, message):
    assert message in refusal("tiles", write("t.txt", text), *flags)


def test_a_drawing_of_a_rectangle_or_a_named_board_is_that():
    assert csolve.load_tiles("farmyard", board="ooo/ooo/ooo") == csolve.load_tiles("farmyard")
    assert csolve.load_tiles("drive-ya-nuts", board=".O.O\nO.O.O\n.O.O") == NUTS


def test_a_grid_of_numbers_stays_a_sliding_puzzle_for_draw():
    path = write("eleven.txt", "1 2 3\n4 5 6\n7 8 9\n10 0 11\n")
    assert ask("draw", path, "-o", "p.svg")["puzzle"] == "klotski"
    assert ask("draw", path, "--board", "triangle:2", "-o", "p.svg")["puzzle"] == "tiles"


def test_json_has_null_where_there_is_no_cell_and_a_tile_there_is_wrong():
    answer = ask("tiles", "drive-ya-nuts", "--count")
    assert (answer["count"], answer["distinct"]) == (6, 1)
    top = answer["board"][0]
    assert [cell is None for cell in top] == [True, False, True, False, True]
    top[0] = top[1]
    assert csolve.check(NUTS, text=json.dumps(answer)).status == "wrong"


def test_a_clash_names_its_sides_and_is_drawn():
    done = run("check", "drive-ya-nuts", write("b.txt", typed(NUTS.tiles)))
    assert "its lower right side is" in done.stdout
    assert "X" in done.stdout


def test_a_board_in_two_parts_is_improved_from_a_start():
    puzzle = csolve.TilePuzzle(0, 0, [(n, n, n) for n in range(6)], board="^v^.^v^")
    start = write("start.txt", typed(puzzle.tiles))
    assert csolve.solve_tiles(puzzle, best=True, from_board=start).matched == 0


TEXTS = st.one_of(
    st.sampled_from(
        ["1.5", "2,5", "2.0", "c", "1/2", "top", "Card 1: a", "a | b", "(1, 2)", "1e3"]
    ),
    st.sampled_from(["# 1", "x @", "5 %", "a//b", "size: 3", "-", ".", "side 1", "1. 2", "'a'"]),
    st.just("می\u200cروم"),
    st.text('ab 1,;."#=:/@%-()', min_size=1, max_size=6).map(lambda text: " ".join(text.split())),
).filter(lambda text: text and not text.lstrip("+-").isdigit())


@given(st.sampled_from([("triangle", 3), ("square", 4), ("hexagon", 3)]), st.data())
def test_a_worksheet_reads_back_whatever_its_words(kind, data):
    shape, count = kind
    texts = data.draw(st.lists(TEXTS, min_size=2 * count, max_size=2 * count, unique=True))
    pairs = list(zip(texts[::2], texts[1::2], strict=True))
    puzzle = csolve.generate_tiles(
        settings=csolve.Settings(seed=1), shape=shape, pairs=pairs
    ).puzzle
    assert set(puzzle.mate_of) == {*texts, "_"}
    assert csolve.parse_tiles(format_tiles(puzzle)) == puzzle


@pytest.mark.parametrize(
    "table",
    [
        'Question,Answer\n"1,5 + 1",2.5\nb,c\nd,e\n',
        'Sums\n\nQuestion,Answer\n"1,5 + 1",2.5\nb,c\nd,e\n',
        "```\n;1,5 + 1;2.5\n;b;c\n;d;e\n```\n",
        "1,5 + 1;2.5;;\r\n\r\nb;c;;\r\nd;e;;\r\n",
        "\ufeff# Sums\n1,5 + 1\t2.5\nb\tc\nd\te",
        "| Term | Definition |\n|---|---|\n| 1,5 + 1 | 2.5 |\n| b | c |\n| d | e |\n",
    ],
)
def test_a_table_of_pairs_may_be_saved_in_any_usual_way(table):
    Path("table").write_bytes(table.encode())
    assert csolve.generate_tiles(pairs="table").puzzle.mate_of["1,5 + 1"] == "2.5"


@pytest.mark.parametrize(
    ("table", "message"),
    [
        ("a,12\nb,c\nd,12\n", "line 3: '12' is on line 1 too"),
        ("a,b\nc\ne,f\n", "line 2: a row has a question and an answer"),
        ("a,007\nb,c\nd,e\n", "would be printed as the number 7"),
        ("English,French\na,b\nc,d\ne,f\n", "takes 3 or 6; if the first line is a heading"),
    ],
)
def test_a_bad_table_is_explained(table, message):
    assert message in refusal("generate", "tiles", "--pairs", write("table.csv", table))


@pytest.mark.parametrize(
    ("first", "others", "mates"),
    [(("a", "b", "b"), (1, 1, 1), "equal"), (("sky",) * 3, ("cat/head", "cat/tail", 1), "halves")],
)
def test_a_saved_first_tile_is_not_taken_for_a_heading(first, others, mates):
    puzzle = csolve.TilePuzzle(1, 1, [first, others, others], board="^", mates=mates)
    assert csolve.parse_tiles(format_tiles(puzzle)) == puzzle


def test_an_empty_first_cell_is_not_taken_for_a_heading():
    puzzle = csolve.parse_tiles(typed(TRIANGLES))
    _, _, *others = csolve.solve_tiles(puzzle).text().splitlines()
    board = write("board", "\n".join([".", *others]))
    assert "3 of 4 tiles" in csolve.check(puzzle, board).claim
