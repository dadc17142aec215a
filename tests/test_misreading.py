"""Ordinary files that could be taken for another question. Each has its right value here."""

import subprocess
from pathlib import Path

import pytest
from helpers import CLASSIC, FOURTEEN_STEPS, ask, planted, refusal, run, write
from hypothesis import given, settings
from hypothesis import strategies as st
from test_readers import EVERY, GLIDER, parse

import csolve
from csolve import InputError, UnrecognisedError
from csolve.puzzles.grid import anchored


def lines(text):
    return text.replace("|", "\n") + "\n"


def shapes(puzzle):
    return sorted(map(sorted, puzzle.pieces.values())), sorted(map(sorted, puzzle.goal.values()))


def optimum(text):
    return csolve.solve_klotski(csolve.parse_klotski(lines(text))).length


def framed(order="trbl", side=4):
    puzzle = planted(side, 6, rotate=True, frame=True)
    rows = [[tile["trbl".index(letter)] for letter in order] for tile in puzzle.tiles]
    return puzzle, rows


def listing(rows):
    return "4 4\n" + "".join(" ".join(map(str, row)) + "\n" for row in rows)


@pytest.mark.parametrize("gap", ["0", "_", "空", "\u3000"])
def test_each_way_to_write_a_gap(gap):
    assert optimum(f"123|4{gap}6|758||123|456|78{gap}") == 2
    assert optimum(f"{gap}ab|goal:|ab{gap}") == 2


def test_a_gap_is_a_piece_where_the_start_has_dots():
    assert set(csolve.parse_klotski(lines("0_.|goal:|.0_")).pieces) == {"0", "_"}
    assert set(csolve.parse_klotski(lines("0_1|goal:|01_")).pieces) == {"0", "1"}
    assert "no empty cell" in csolve.parse_klotski(lines("ab|cd||ba|cd")).notes[-1]


@pytest.mark.parametrize(
    "text",
    [
        "....AA...B..XX.B....................",
        "....AA|...B..|XX.B..|......|......|......",
        "o o o o C C|o o o B o o|A A o B o o|o o o o o o|o o o o o o|x o o o o o",
        "https://example.org/rush/#ooooCCoooBooAAoBoooooooooooooooooooo/2",
    ],
)
def test_rush_hour_as_a_line_a_grid_or_a_link(text):
    assert optimum(text) == 2


@pytest.mark.parametrize("gap", [".", "空", "\u3000"])
def test_huarong_dao_is_the_classic_board(gap):
    board = csolve.parse_klotski(
        lines(f"横刀立马|张曹曹马|张曹曹马|黄关关赵|黄兵兵赵|卒{gap}{gap}卒")
    )
    assert (shapes(board), board.title) == (shapes(csolve.parse_klotski(CLASSIC)), "横刀立马")
    with pytest.raises(InputError, match="line 3: piece '关' must be a domino"):
        csolve.parse_klotski(lines(f"张曹曹马|张曹曹马|黄关羽赵|黄兵兵赵|卒{gap}{gap}卒"))


def test_a_line_of_slashes_is_a_row_only_if_it_fits():
    assert optimum(".XXX.|//a..|#...#") == 7
    assert csolve.parse_klotski(lines("// two rows|.XXX.|//x|.....")).rows == 2
    assert csolve.parse_klotski(lines("AXIS = Yes|AA.|Goal:|.AA")).axis
    assert "sets no axis" in csolve.parse_klotski(lines("; axis: yes|AA.|goal:|.AA")).notes[-1]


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


def test_o_is_a_car_where_dots_are_the_gaps():
    assert optimum("BB...o|.....o|XX...o|......|......|......") == 2


def test_a_tile_key_that_is_mistyped_or_contradicted():
    assert "'rotaet: yes'" in csolve.parse_tiles(lines("# rotaet: yes|1 1 9|1 2 3 4")).notes[-1]
    with pytest.raises(InputError, match="line 2: 'rotate:' is given as both"):
        csolve.parse_tiles(lines("# rotate: yes|# rotate: no|1 1 9|1 2 3 4"))


@pytest.mark.parametrize("order", ["trbl", "tblr", "trlb"])
def test_corners_show_the_order_of_the_sides(order):
    puzzle, rows = framed(order)
    corners = [n for n, tile in enumerate(puzzle.tiles) if tile.count(0) == 2]
    for turns, n in enumerate(corners):  # One corner lies each way, as on a solved board.
        tile = next(t for t in map(puzzle.tiles[n].turned, range(4)) if t[0] == t[1] == 0)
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


@pytest.mark.parametrize(
    ("words", "text", "advice"),
    [
        ("tiles", "1 2 9|1 2 3 4|1 2 3 4", "--rotate lets them turn"),
        ("tiles", "2 2|0 0 1 2|0 0 1 2|0 0 1 2|0 0 1 2", "--no-frame"),
        ("klotski", ".XX.|.XX.|ccc#", "add 'goal:'"),
        ("klotski", "..B...|..B...|AAB...|......|CCCC..|......", "kept to their axis"),
        ("life parent", "111|111|111", "--edge plane"),
    ],
)
def test_a_no_names_what_it_assumed(words, text, advice):
    write("puzzle", lines(text))
    assert advice in " ".join(ask(*words.split(), "puzzle", code=1)["notes"])
    assert advice in run(*words.split(), "puzzle", "--quiet").stdout


def test_what_the_user_chose_is_no_assumption():
    write("puzzle", lines("1 2 9|1 2 3 4|1 2 3 4"))
    assert len(ask("tiles", "puzzle", "--no-rotate", "--sides", "rtlb", code=1)["notes"]) == 1
    assert len(ask("tiles", "tetravex-4x4")["notes"]) == 1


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
    rle = csolve.example("eden-eker").partition("S23")[2].translate(str.maketrans("bo", ".A", "!"))
    mcell = "#MCell 4.20\n#GAME Life\n" + "".join(f"#L {line}\n" for line in rle.split())
    csolve.save(eker := csolve.load_life("eden-eker"), "eker.cells")
    for text in (mcell, Path("eker.cells").read_text().replace("O", "#")):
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
        words = ["-q", "-q", "-m", str(steps), "-o", "theirs.rle", "ours"]
        subprocess.run([program("bgolly"), *words], check=True, capture_output=True)
        theirs, ours = (
            csolve.load_life("theirs.rle"),
            csolve.run_life(csolve.load_life("ours"), steps=steps).pattern,
        )
        assert (ours.cells - ours.box[:2]).tolist() == theirs.cells.tolist()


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


@pytest.mark.parametrize("command", ["klotski", "tiles", "life run"])
@pytest.mark.parametrize(
    "text",
    [
        "22222222251221122002",
        "Dear solver,|here is my puzzle. It has ten blocks.||Yours, A. Reader",
        '<?xml version="1.0"?>|<board rows="5" columns="4">|</board>',
        "def solve(board):|    return board[0]",
    ],
)
def test_a_file_that_nothing_recognises_gets_one_line(command, text):
    (line,) = refusal(*command.split(), write("odd", lines(text))).splitlines()
    assert "use 'csolve" not in line
    with pytest.raises(UnrecognisedError):
        parse(command.split()[0], lines(text))


@pytest.mark.parametrize(
    "encoding", ["cp1252", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-32"]
)
def test_a_title_survives_in_any_encoding(encoding):
    title = "L\u2019Âne Rouge, été 2009"
    Path("board").write_bytes(f"name: {title}\n{FOURTEEN_STEPS}".encode(encoding))
    assert csolve.load_klotski("board").title == title


@settings(max_examples=100)
@given(st.lists(st.sampled_from("éàü■□🟥🟦曹÷°A"), min_size=1, max_size=3, unique=True))
def test_utf_8_is_never_taken_for_anything_else(names):
    row = "".join(names)
    assert set(csolve.load_klotski(write("board", f"{row}.\ngoal:\n.{row}\n")).pieces) == {*names}


MORE = [
    ("klotski", lines("axis: yes|metric: move|AA.|b..|b..|goal:|.AA|...|...")),
    ("klotski", lines("...B..|...B..|AA.B..|......|..CCC.|......")),
    ("klotski", lines("张曹曹马|张曹曹马|黄关关赵|黄兵兵赵|卒..卒")),
    ("klotski", lines("1 2 3|4 0 6|7 5 8||1 2 3|4 5 6|7 8 0")),
    ("tiles", lines("# name: Two|# rotate: yes|# pin: 1,1,2|1 2 4|1 2 4 3|4 1 4 2")),
    ("tiles", lines("1 2 4|left top right bottom|1 2 4 3|4 1 4 2")),
    ("tiles", listing(framed()[1])),
    ("life", lines("#MCell 4.20|#GAME Life|#RULE 23/36|#BOARD 9x9|#WRAP 1|#L .A$..A$|#L 3A")),
    ("life", lines("!Name: Glider|!Rule: B36/S23|.O|..O|OOO")),
    ("life", lines("#Life 1.05|#R 23/36|#P -1 -1|.*|..*|***")),
    ("life", lines("#Life 1.06|#R 23/36|0 -1|1 0|-1 1|0 1|1 1")),
    ("life", lines("#r 23/36|x = 3, y = 3|bo$2bo$3o!")),
    ("life", lines("[M2]|#R B36/S23|.*$..*$***$|4 0 0 0 1")),
    ("life", lines(".#.|..#|###")),
]


def question(puzzle):
    """All that decides the answers. Names of pieces and the place of a pattern do not."""
    if isinstance(puzzle, csolve.LifePattern):
        return anchored(frozenset(map(tuple, puzzle.cells.tolist()))), puzzle.rule, puzzle.grid[:3]
    if isinstance(puzzle, csolve.KlotskiPuzzle):
        rules = puzzle.empty, len(puzzle.alike), sorted(k.directions for k in puzzle.slots.values())
        return shapes(puzzle), puzzle.floor, puzzle.gates, puzzle.metric, rules
    return puzzle


@given(st.sampled_from([str.upper, str.lower, str.swapcase, str.title, None]))
@pytest.mark.parametrize(("kind", "text"), EVERY + MORE)
def test_one_deleted_or_recased_line_is_never_silently_another_puzzle(kind, text, change):
    whole, rows = parse(kind, text), text.splitlines()
    for at, row in enumerate(rows):
        changed = [*rows[:at], *([change(row)] if change else []), *rows[at + 1 :]]
        try:
            puzzle = parse(kind, "\n".join(changed))
        except InputError:
            continue
        assert kind != "life" or puzzle.population, changed
        assert question(puzzle) == question(whole) or puzzle.notes != whole.notes, changed
