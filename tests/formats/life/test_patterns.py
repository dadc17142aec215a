"""Life patterns in each format."""

import subprocess
from pathlib import Path

import pytest
from generators.life import life_patterns
from helpers import ask, lines, refusal, write
from hypothesis import given
from hypothesis import strategies as st
from PIL import Image
from samples import SAMPLES

import csolve
from csolve import InputError
from csolve.puzzles.life.cells import Box
from csolve.tasks.family import family_of

GLIDER = [[0, 1], [1, 2], [2, 0], [2, 1], [2, 2]]


def cells_from(origin, pattern):
    """The live cells, counted from the top left of a box or a grid."""
    return (pattern.cells - (origin.top, origin.left)).tolist()


def run_golly(program, source, target, steps, *options):
    words = ["-q", "-q", *options, "-m", str(steps), "-o", target, source]
    subprocess.run([program("bgolly"), *words], check=True, capture_output=True)


@pytest.mark.parametrize(
    ("rule", "suffix"),
    [
        ("B3/S23", "cells"),
        ("B3/S23", "rle"),
        ("B36/S23:T13,10", "rle"),
        ("B3/S23:P12,9", "rle"),
        ("B3/S23:T0,9", "rle"),
    ],
)
def test_golly_opens_our_files_and_we_open_its(program, rule, suffix):
    soup = csolve.parse_life("2o2b3o$bobo2bo$3ob2o$o2b4o$b2o3bo!", rule=rule)
    csolve.save(soup, f"ours.{suffix}")
    expected = csolve.run_life(soup, steps=30).pattern
    algorithms = {"theirs.rle": "QuickLife"}
    if ":" not in rule:
        algorithms["theirs.mc"] = "HashLife"
    for theirs, algorithm in algorithms.items():
        run_golly(program, f"ours.{suffix}", theirs, 30, "-a", algorithm)
        got = csolve.parse_life(Path(theirs).read_text(), edge="plane")
        assert cells_from(got.box, got) == cells_from(expected.box, expected)


@pytest.mark.parametrize("name", ["a.mc", "a.rle"])
def test_a_saved_pattern_keeps_its_place_and_generation(name):
    answer = csolve.run_life(csolve.load_life("acorn"), steps=99)
    csolve.save(answer, name)
    saved = answer.pattern
    back = csolve.load_life(name)
    assert (back.cells + back.offset).tolist() == (saved.cells + saved.offset).tolist()
    assert back.generation == 99


@pytest.mark.parametrize(
    ("text", "cells"),
    [
        ("xq4_153", [[0, 0], [0, 1], [0, 2], [1, 2], [2, 1]]),
        ("xp2_1y01z0w1", [[0, 0], [0, 5], [5, 3]]),
        ("x = 4, y = 1, rule = LifeSuper\nMBpAC!", [[0, 0], [0, 2], [0, 3]]),
        ("[M2]\n#R LifeHistory\n1 1 2 4 3\n2 1 0 0 1", [[0, 0], [1, 1], [2, 2], [3, 3]]),
    ],
)
def test_apgcodes_and_marker_states_give_their_cells(text, cells):
    assert csolve.parse_life(text).cells.tolist() == cells


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("xs4_3", "promises 4 cells, and has 2"),
        ("xq4_15y", "not an apgcode"),
        ("x = 1, y = 1, rule = LifeSuper\nF!", "line 2: state 6"),
        ("[M2]\n#R LifeHistory\n1 6 0 0 0", "line 3: state 6"),
        ("[M2]\n#R B3/S23\n1 2 0 0 0", "more than two states"),
    ],
)
def test_a_bad_apgcode_or_an_unsupported_state_is_refused(text, cause):
    with pytest.raises(InputError, match=cause):
        csolve.parse_life(text)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("mode", "ground", "ink"),
    [("1", 1, 0), ("L", 0, 250), ("RGBA", (0, 0, 0, 0), "white"), ("I;16", 65535, 300)],
)
def test_a_png_is_a_target(mode, ground, ink):
    image = Image.new(mode, (6, 5), ground)
    image.paste(ink, (1, 2, 4, 3))
    image.save("word.png")
    assert csolve.load_life("word.png").cells.tolist() == [[2, 1], [2, 2], [2, 3]]
    ask("life", "parent", "word.png", "-o", "parent.rle", "--picture", "word.gif")
    assert ask("check", "word.png", "parent.rle")["status"] == "right"


def test_a_picture_of_two_light_colours_is_refused():
    image = Image.new("RGB", (4, 4), "white")
    image.paste("yellow", (1, 1, 3, 3))
    image.save("pale.png")
    assert "all light or all dark" in refusal("life", "parent", "pale.png")


def test_a_grey_or_damaged_png_is_refused():
    Image.new("L", (9, 9), 128).save("grey.png")
    assert "not black and white" in refusal("life", "parent", "grey.png")
    Path("cut.png").write_bytes(Path("grey.png").read_bytes()[:40])
    assert "damaged" in refusal("life", "parent", "cut.png")


@pytest.mark.parametrize(
    "text", [*SAMPLES["life"], "bo$2bo$3o", "x=9,y=1\n.A$2.x$3y! 5o", "010\n001\n111"]
)
def test_every_life_format_gives_the_glider(text):
    assert csolve.parse_life(text).cells.tolist() == GLIDER


def test_empty_rows_are_kept():
    assert csolve.parse_life("O\n\nO").cells.tolist() == [[0, 0], [2, 0]]
    assert csolve.parse_life("o3$o!").cells.tolist() == [[0, 0], [3, 0]]


def test_the_odd_states_of_life_history_live():
    pattern = csolve.parse_life("x=5,y=1,rule=LifeHistory\nABCDE!")
    assert pattern.cells.tolist() == [[0, 0], [0, 2], [0, 4]]


def test_a_matrix_has_a_dead_edge():
    assert csolve.parse_life("010\n001").grid.edge == "dead"


def test_a_stated_position_places_the_pattern_on_its_grid():
    pattern = csolve.parse_life("#CXRLE Pos=-2,1\nx=1,y=1,rule=23/3:P5,4\no!")
    assert pattern.grid.box == Box(top=-3, left=0, rows=4, columns=5)


@pytest.mark.parametrize("rule", ["B36/S23", "b36s23", "S23/B36", "23/36", "HighLife"])
def test_each_spelling_of_a_rule(rule):
    assert str(csolve.parse_life(f"#r {rule}\no!").rule) == "B36/S23"


@given(
    life_patterns(st.tuples(st.integers(1, 5), st.integers(1, 90))),
    st.sampled_from([".rle", ".cells"]),
)
def test_a_written_pattern_reads_back(seed, suffix):
    """The pattern is read from text first, since that ties its grid to Golly's coordinates."""
    size = (seed.grid.rows, seed.grid.columns) if seed.grid.bounded else None
    rows = [["."] * (seed.grid.columns or 90) for _ in range(seed.grid.rows or 5)]
    for row, column in seed.cells.tolist():
        rows[row + 1][column + 2] = "O"
    text = "\n".join(map("".join, rows))
    pattern = csolve.parse_life(text, rule=str(seed.rule), edge=seed.grid.edge, size=size)
    again = csolve.parse_life(family_of(pattern).write(pattern, suffix))
    if size:
        assert cells_from(again.grid, again) == cells_from(pattern.grid, pattern)
    else:
        assert cells_from(again.box, again) == cells_from(pattern.box, pattern)
    assert again.rule == pattern.rule
    assert again.grid.edge == pattern.grid.edge
    assert (again.grid.rows, again.grid.columns) == (pattern.grid.rows, pattern.grid.columns)


@pytest.mark.parametrize(
    ("text", "rule"),
    [
        (".#.|..#|###", "B3/S23"),
        ("# a comment|. # .|. . #|# # #", "B3/S23"),
        ("#MCell 4.20|#GAME Life|#RULE 23/36|#SPEED 20|#D A glider|#L .A$..A$|#L 3A", "B36/S23"),
        ("!RULE = B36/S23|.O|..O|OOO", "B36/S23"),
        ("!Name: Glider|!|! rule: see the wiki|#R-pentomino|.O.|..O|OOO", "B3/S23"),
        ("#R pentomino|bo$2bo$3o!", "B3/S23"),
        ('"x = 3, y = 3, rule = B36/S23"|bo$2bo$3o!', "B36/S23"),
        ("Rule: B36/S23|.O|..O|OOO", "B36/S23"),
        ("# rule: highlife|0 1 0|0 0 1|1 1 1", "B36/S23"),
        ("#life 1.06|#r 23/36|1 0|2 1|0 2|1 2|2 2", "B36/S23"),
        ("#R b36s23|#|bo$2bo$3o!", "B36/S23"),
        ("x = 3, y = 3, rule = B36/23|bo$2bo$3o!", "B36/S23"),
        ("x = 3, y = 3, rule = S23/36|bo$2bo$3o!", "B36/S23"),
        ("x = 3, y = 3, rule = 23_36|bo$2bo$3o!", "B36/S23"),
    ],
)
def test_life_formats_keep_every_cell_and_their_rule(text, rule):
    pattern = csolve.parse_life(lines(text))
    assert (pattern.cells.tolist(), str(pattern.rule)) == (GLIDER, rule)


def test_a_garden_of_eden_saved_as_mcell_or_hashes_is_still_one():
    _, _, rle_runs = csolve.example("eden-eker").partition("S23")
    mcell_runs = rle_runs.translate(str.maketrans("bo", ".A", "!"))
    mcell = "#MCell 4.20\n#GAME Life\n" + "".join(f"#L {line}\n" for line in mcell_runs.split())
    eker = csolve.load_life("eden-eker")
    csolve.save(eker, "eker.cells")
    hashes = Path("eker.cells").read_text().replace("O", "#")
    for text in (mcell, hashes):
        assert csolve.parse_life(text).cells.tolist() == eker.cells.tolist()


@pytest.mark.parametrize(
    "text",
    [
        "x = 0, y = 0, rule = B3/S23:P10,10|10o!",
        "x = 12, y = 1, rule = B3/S23:P10,10|5o!",
        "x = 5, y = 1, rule = B3/S23:P10,9|5o!",
        "#MCell 4.20|#GAME Life|#RULE 23/3|#BOARD 6x5|#WRAP 1|#L .A$..A$3A",
        "#MCell 4.20|#GAME Life|#RULE 23/3|#BOARD 6x5|#WRAP 0|#L .A$..A$3A",
    ],
)
def test_a_pattern_lies_on_its_grid_as_in_golly(program, text):
    write("ours", lines(text))
    for steps in (2, 9):
        run_golly(program, "ours", "theirs.rle", steps)
        theirs = csolve.load_life("theirs.rle")
        ours = csolve.run_life(csolve.load_life("ours"), steps=steps).pattern
        assert cells_from(ours.box, ours) == theirs.cells.tolist()


@pytest.mark.parametrize(
    ("text", "note"),
    [
        ("x = 3, y = 7|3o3$3o", "no '!', and only 4 of 7 rows"),
        ("3o!|x = 1, y = 1|o!", "Line 2 starts a second pattern"),
        ("#C Rule: B36/S23|x = 3, y = 1|3o!", "'B36/S23' was not used"),
        ("!Rlue: B36/S23|OOO", "'B36/S23' was not used"),
        ("!B36/S23|OOO", "'B36/S23' was not used"),
        ("#C rule 23/36|3o!", "'23/36' was not used"),
        ("#MCell|#DIV #SYSTEM,act=1|#L 3A", "Line 2 was not used"),
    ],
)
def test_a_life_line_that_is_dropped_gets_a_note(text, note):
    assert note in csolve.parse_life(lines(text)).notes[-1]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("#C one|#C two", "no pattern"),
        ("#Life 1.06", "no pattern"),
        ("x = 3, y = 3", "no cells"),
        ("x = 2, y = 2, rule = /2/3|2A$2B!", "Generations"),
        ("[M2]|#R WireWorld|1 0 1 2 3", "rule 'WireWorld'"),
        ("#MCell 4.00|#GAME Larger than Life|#L 2A", "line 2: MCell's game 'Larger than Life'"),
        (" # |  #|###", "not indented alike"),
        ("####|# glider|####|.#.|..#|###", "line 1: this may be a row"),
        ("#MCell|#BOARD 9x9|#WRAP no|#L 3A", "line 3: #WRAP takes 0 or 1"),
        (".Z.|..Z|ZZZ", "line 1: 'Z' is not a cell"),
    ],
)
def test_a_life_refusal_names_the_real_cause(text, message):
    with pytest.raises(InputError, match=message):
        csolve.parse_life(lines(text))


def test_a_stray_letter_among_dashes_is_named():
    with pytest.raises(InputError, match="line 2: 'Z'"):
        csolve.parse_life("OOOOO\nOO-OZ\nOOOOO")
