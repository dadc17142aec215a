"""The readers: each format, files as people save them, bad files, and fuzzing."""

import gzip
import lzma
from pathlib import Path

import pytest
from brute_force.klotski import plans_within
from generators.klotski import number_puzzles, sliding_puzzles
from generators.life import life_patterns
from generators.tiles import tile_puzzles
from helpers import CLASSIC, write
from hypothesis import given, settings
from hypothesis import strategies as st

import csolve
from csolve import InputError, Pin
from csolve.formats.klotski.plans import parse_plan
from csolve.formats.reply import parse_reply
from csolve.tasks.family import family_of

GLIDER = [[0, 1], [1, 2], [2, 0], [2, 1], [2, 2]]
GENERAL = "name: Gate\n; a comment\ngate: X\n#XX#\n-.a.\n\ngoal:\n....\n..XX\n"
DEFAULT = "1 2 4\n1 2 4 3\n4 1 4 2\n"
CORNERS = "0 0 1 2\n0 0 2 1\n0 0 1 2\n0 0 2 1\n"
SAMPLES = {
    "klotski": [
        CLASSIC,
        GENERAL,
        "2442\n2442\n2332\n2112\n1..1\n",
        "60 IBBxooIooLDDJAALooJoKEEMFFKooMGGHHHM 2332\n",
        "1A9BF0C00\n",
        "1 2 3 4\n5 6 7 8\n9 0 10 11\n",
        "[[1, 2],\n [0, 3]]\n",
        "alike: a b\nvertical: c\nparts: X\nempty: 1,1\nXaXc\n.b..\ngoal:\n..b.\n.X.X\n",
        "! two\nxsize: 3\nysize: 2\npiece: 1 (0,0)\nput: 1 (0,0)\nput: 1 (1,0)\n"
        "lockx: 1\nwall: (2,0)\nwin: 1 (0,1)\nwin: 0 (1,0)\n",
    ],
    "tiles": [
        DEFAULT,
        "2 2\n" + CORNERS,
        CORNERS,
        "1\n1 2 1 0\n" + CORNERS,
        "1212\n5328 @\n5140\n0707\n",
        '{"n": 1, "m": 2, "pieces": [[0, 1, 0, 0], [0, 0, 0, 1]]}\n',
        "N = 1;\npezzi = [|\n1, 2, 3, 4|];\n",
    ],
    "life": [
        "#N Glider\nx = 3, y = 3, rule = B3/S23\nbo$2bo$\n3o!\n",
        "!Name: Glider\n.O\n..O\nOOO\n",
        "0 1 0\n0 0 1\n1 1 1\n",
        "tableau = [[0, 1, 0],\n[0, 0, 1],\n[1, 1, 1]]\n",
        "#Life 1.05\n#P -1 -1\n.*\n#P -1 0\n..*\n***\n",
        "#Life 1.06\n0 -1\n1 0\n-1 1\n0 1\n1 1\n",
        "[M2] (golly)\n#R B3/S23\n.*$..*$***$\n4 0 0 0 1\n",
    ],
}
EVERY = [(kind, text) for kind, texts in SAMPLES.items() for text in texts]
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


def load(kind, source, **options):
    return getattr(csolve, f"load_{kind}")(source, **options)


def parse(kind, text, **options):
    return getattr(csolve, f"parse_{kind}")(text, **options)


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
    "text", [*SAMPLES["life"], "bo$2bo$3o", "x=9,y=1\n.A$2.x$3y! 5o", "010\n001\n111"]
)
def test_every_life_format_gives_the_glider(text):
    assert csolve.parse_life(text).cells.tolist() == GLIDER


def test_life_details():
    assert csolve.parse_life("O\n\nO").cells.tolist() == [[0, 0], [2, 0]]
    assert csolve.parse_life("o3$o!").cells.tolist() == [[0, 0], [3, 0]]
    assert csolve.parse_life("x=5,y=1,rule=LifeHistory\nABCDE!").cells.tolist() == [
        [0, 0],
        [0, 2],
        [0, 4],
    ]
    assert csolve.parse_life("010\n001").grid.edge == "dead"
    assert csolve.parse_life("#CXRLE Pos=-2,1\nx=1,y=1,rule=23/3:P5,4\no!").grid[1:] == (
        4,
        5,
        -3,
        0,
    )
    for rule in ("B36/S23", "b36s23", "S23/B36", "23/36", "HighLife"):
        assert str(csolve.parse_life(f"#r {rule}\no!").rule) == "B36/S23"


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


def test_klotski_formats_agree_on_the_classic():
    digits, challenge = (
        csolve.parse_klotski("2442 2442 2332 2112 1..1"),
        csolve.parse_klotski(CLASSIC),
    )
    assert sorted(map(sorted, digits.pieces.values())) == sorted(
        map(sorted, challenge.pieces.values())
    )
    assert csolve.parse_klotski(CLASSIC.replace("AB", "..")) == challenge
    assert csolve.parse_klotski(SAMPLES["klotski"][3]) == csolve.load_klotski("rush-hour-60")


def test_every_fault_of_a_challenge_file_is_reported_with_its_line():
    with pytest.raises(InputError) as caught:
        csolve.parse_klotski("\nGLLH\nGLLh\nIJKJ\nICDK\nEABFZ\n")
    expected = [
        (3, "lower case"),
        (4, "piece J is in parts"),
        (4, "piece K is in parts"),
        (6, "5 characters"),
        (6, "foreign"),
    ]
    assert len(caught.value.faults) == len(expected)
    for (line, cause), (wanted_line, words) in zip(caught.value.faults, expected, strict=True):
        assert (line, words in cause) == (wanted_line, True)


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


def test_a_compressed_bomb_and_a_damaged_archive_are_refused():
    Path("bomb.gz").write_bytes(gzip.compress(b"\n" * 2**20) * 2000)
    with pytest.raises(InputError, match="too large"):
        csolve.load_life("bomb.gz")
    Path("formula.gz").write_bytes(
        gzip.compress(b"c csolve formula 1\n") + Path("bomb.gz").read_bytes()
    )
    with pytest.raises(InputError, match="too large"):
        csolve.decode("formula.gz", "bomb.gz")
    Path("cut.gz").write_bytes(gzip.compress(DEFAULT.encode())[:-9])
    with pytest.raises(InputError, match="damaged"):
        csolve.load_tiles("cut.gz")


def test_a_path_wins_over_a_name_and_every_example_loads():
    for example in csolve.examples():
        assert example.summary
        assert load(example.puzzle, example.name) is not None
    write("glider", "3o!")
    assert csolve.load_life("glider").population == 3
    with pytest.raises(InputError, match="did you mean ane-rouge"):
        csolve.load_klotski("ane-rogue")


@given(tile_puzzles())
def test_written_tiles_read_back(puzzle):
    assert parse("tiles", family_of(puzzle).write(puzzle, "")) == puzzle


@given(sliding_puzzles() | number_puzzles())
def test_a_written_sliding_puzzle_reads_back(puzzle):
    again = parse("klotski", family_of(puzzle).write(puzzle, ""))
    assert plans_within(again, again.metric, 3) == plans_within(puzzle, puzzle.metric, 3)
    is_respelled = puzzle.axis or (puzzle.gates and not puzzle.gate_pieces)
    assert (again.pieces, again.goal) == (puzzle.pieces, puzzle.goal)
    assert again == puzzle or is_respelled


@given(
    life_patterns(st.tuples(st.integers(1, 5), st.integers(1, 90))),
    st.sampled_from([".rle", ".cells"]),
)
def test_a_written_pattern_reads_back(seed, suffix):
    """Through a reader first, which is what ties a grid to Golly's coordinates."""
    size = seed.grid[1:3] if seed.grid.bounded else None
    rows = [["."] * (seed.grid.columns or 90) for _ in range(seed.grid.rows or 5)]
    for row, column in seed.cells.tolist():
        rows[row + 1][column + 2] = "O"
    text = "\n".join(map("".join, rows))
    pattern = csolve.parse_life(text, rule=str(seed.rule), edge=seed.grid.edge, size=size)
    again = csolve.parse_life(family_of(pattern).write(pattern, suffix))
    corner = (lambda p: p.grid[3:]) if size else (lambda p: p.box[:2])
    assert (again.cells - corner(again)).tolist() == (pattern.cells - corner(pattern)).tolist()
    assert (again.rule, again.grid[:3]) == (pattern.rule, pattern.grid[:3])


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
