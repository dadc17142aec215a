"""What holds for every reader: files as people save them, bad files, and fuzzing."""

import gzip
import lzma
from pathlib import Path

import pytest
from helpers import CLASSIC, lines, shapes, write
from hypothesis import given, settings
from hypothesis import strategies as st
from samples import DEFAULT, EVERY, SAMPLES, framed, listing, load, parse

import csolve
from csolve import InputError
from csolve.formats.klotski.plans import parse_plan
from csolve.formats.reply import parse_reply
from csolve.puzzles.grid import anchored
from csolve.tasks.family import family_of

GLIDER = [[0, 1], [1, 2], [2, 0], [2, 1], [2, 2]]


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
        rules = (
            puzzle.empty,
            len(puzzle.alike),
            sorted(k.directions for k in puzzle.kind_by_piece.values()),
        )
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


SAVINGS = {
    "bom": lambda text: text.encode("utf-8-sig"),
    "utf-16": lambda text: text.replace("\n", "\r\n").encode("utf-16"),
    "cr": lambda text: text.replace("\n", "\r").encode(),
    "spaces": lambda text: ("\n \n" + text.replace("\n", " \t\n") + "\n\n").encode(),
    "indent": lambda text: ("  " + text.replace("\n", "\n  ")).encode(),
    "no last newline": lambda text: text.rstrip().encode(),
    "fence": lambda text: f"```text\n{text}```\n".encode(),
    "excel": lambda text: f"sep=;\r\n{text}".encode(),
    "gzip": lambda text: gzip.compress(text.encode()),
    "xz": lambda text: lzma.compress(text.encode()),
}


def essence(puzzle):
    if isinstance(puzzle, csolve.LifePattern):
        return puzzle.cells.tolist(), puzzle.unknown.tolist(), puzzle.rule, puzzle.grid[:3]
    return puzzle


@pytest.mark.parametrize("saving", SAVINGS)
@pytest.mark.parametrize(("kind", "text"), EVERY)
def test_a_file_reads_the_same_however_it_was_saved(kind, text, saving):
    Path("saved").write_bytes(SAVINGS[saving](text))
    assert essence(load(kind, "saved")) == essence(parse(kind, text))


@pytest.mark.parametrize("separator", ["\t", ",", ";", ", ", "  "])
def test_separators_and_titles(separator):
    spread = "\n".join(separator.join(row) for row in CLASSIC.split())
    assert csolve.parse_klotski("My first puzzle\n\n" + spread) == csolve.parse_klotski(CLASSIC)
    tiles = "My first puzzle\n" + DEFAULT.replace(" ", separator) + "# the end\n"
    assert csolve.parse_tiles(tiles) == csolve.parse_tiles(DEFAULT)
    for rows in (["010", "001", "111"], [".O.", "..O", "OOO"]):
        text = "My first pattern\n" + "\n".join(separator.join(row) for row in rows)
        assert csolve.parse_life(text).cells.tolist() == GLIDER


@pytest.mark.parametrize(
    ("kind", "text", "message"),
    [
        ("klotski", CLASSIC.replace("B", "."), "line 5: '.' in a challenge file"),
        ("klotski", "A.A\n\n..A\n", "line 1: piece 'A' is in parts"),
        (
            "klotski",
            "AA.\n\ngoal:\n..A\n",
            "line 4: piece 'A' cannot fit its goal: the goal shows another",
        ),
        ("klotski", "A.#\n\ngoal:\n..A\n", "a wall is there"),
        ("klotski", "axis: yes\nAA\n..\ngoal:\n..\nAA\n", "the goal is in another row"),
        ("klotski", "AB.\n...\n", "add 'goal:'"),
        ("klotski", "axes: yes\nAA.\ngoal:\n.AA\n", "line 1: unknown key"),
        ("klotski", "2442\n2442\n2332\n1112\n1..1\n", "line 3: the 2 in column 1"),
        ("klotski", DEFAULT, "use 'csolve tiles'"),
        ("klotski", "x = 3, y = 1\n3o!", "use 'csolve life run'"),
        ("tiles", "1 2 4\n1 2 4 3\n", "needs 2 tiles"),
        ("tiles", "1 2 4\n1 2 4 3\n4 1 5 2\n", "line 3: colour 5 is above"),
        ("tiles", "1 2 4\n1 2 4 3\n4 1 -4 2\n", "line 3: '-4' is not a whole number"),
        ("tiles", "top,right,bottom,left\n1,,1,9\n1,2,3,4\n", "line 2: a field is blank"),
        ("tiles", "1 1\n1 2 3 4\n", "`sides`"),
        ("tiles", "100000 100000 5\n", "line 1: too large"),
        ("tiles", CLASSIC, "use 'csolve klotski'"),
        ("tiles", "\x1b[31m 1 2\n1 2 3 4", r"'\x1b[31m'"),
        ("life", "999999999999o!", "too large"),
        (
            "life",
            "[M2]\n#R B3/S23:T9,9\n"
            + "********$" * 8
            + "".join(f"\n{n + 3} {n} {n} {n} {n}" for n in range(1, 40)),
            "too large",
        ),
        ("life", "x=1,y=1,rule=B0/S:T9,0\no!", "B0 rule"),
        (
            "life",
            "x=1,y=1,rule=B2o/S2m34H\no!",
            "line 1: rule 'B2o/S2m34H': csolve does not support non-totalistic hexagonal",
        ),
        ("life", "x=1,y=1,rule=345/2/4\no!", "Generations"),
        ("life", "x=1,y=1,rule=B3/S23:K4*,4\no!", "Klein bottle"),
        ("life", "x=1,y=1,rule=LifeHistory\nF!", "line 2: state 6 (F)"),
        ("life", "x=9,y=1,rule=B3/S23:T4\n9o!", "off the 4x4 grid"),
        ("life", "010\n01\n", "line 2: this row has 2 cells"),
        ("life", "[[0, __import__('os')]]", "not a cell"),
        ("life", " O\n  O\nOOO\n", "line 2: the rows are not indented alike"),
        ("life", "O O\nOOO\n", "line 1: ' ' is not a cell"),
        ("life", "NaN,1,0\n0,0,1\n", "line 1"),
        ("life", "#DIV/0!,1,0\n0,0,1\n", "line 1: '#' is not a cell"),
        ("life", "1,0,0\n,1,0\n0,0,1\n", "line 2: a field is blank"),
        ("life", "O,,O\nO,.,O\n", "line 1: a field is blank"),
        ("life", CLASSIC, "use 'csolve klotski'"),
        ("life", "", "empty"),
        ("life", "PNG.\0\0", "not a text file"),
    ],
)
def test_a_bad_file_gets_its_name_line_and_cause(kind, text, message):
    with pytest.raises(InputError) as caught:
        load(kind, write("bad.txt", text))
    assert message in str(caught.value)
    assert str(caught.value).startswith("bad.txt")


def test_a_path_wins_over_a_name_and_every_example_loads():
    for example in csolve.examples():
        assert example.summary
        assert load(example.puzzle, example.name) is not None
    write("glider", "3o!")
    assert csolve.load_life("glider").population == 3
    with pytest.raises(InputError, match="did you mean ane-rouge"):
        csolve.load_klotski("ane-rogue")


@st.composite
def damaged(draw, texts):
    text = draw(st.sampled_from(texts))
    scraps = st.sampled_from(
        [*'0129-.#?$!@:;,[]{}|=oAxL \n\t"²é', "99999999999", "goal:", "\n\n", "#P", "axis: yes\n"]
    )
    for _ in range(draw(st.integers(1, 4))):
        at = draw(st.integers(0, len(text)))
        text = (
            text[:at]
            + draw(st.just("") | scraps)
            + text[at + draw(st.sampled_from([0, 1, 1, 3, 12, 99])) :]
        )
    return text


@pytest.mark.slow
@pytest.mark.parametrize("kind", SAMPLES)
@settings(max_examples=settings().max_examples * 10)
@given(st.data())
def test_a_damaged_file_gives_a_puzzle_or_a_clean_error(kind, data):
    text = data.draw(
        damaged(SAMPLES[kind]) | damaged([text for _, text in EVERY]) | st.text(max_size=30)
    )
    try:
        puzzle = parse(kind, text)
    except InputError as error:
        assert all(cause and (line is None or line >= 1) for line, cause in error.faults)
    else:
        again = parse(kind, family_of(puzzle).write(puzzle, ""))
        assert again.population == puzzle.population if kind == "life" else again == puzzle


@settings(max_examples=200)
@given(damaged(["s SATISFIABLE\nv 1 -2\nv 3 0\n", "SAT\n1 -2 3 0\n", "step\nA DD\nB L\n"]))
def test_damaged_replies_and_plans_give_a_result_or_a_clean_error(text):
    for read in (lambda: parse_reply(text, 3), lambda: parse_plan(text)):
        try:
            assert len(read()) == 2
        except InputError as error:
            assert error.faults
