"""Ships of open length, catalysts, and the names of finds."""

import json
import signal
import subprocess
from itertools import product
from pathlib import Path
from threading import Event

import pytest
from brute_force import life
from brute_force import search as brute
from helpers import ask, eventually, refusal, run, start, write

import csolve
from csolve import LifeSearch, Settings
from csolve.puzzles.grid import connected_parts
from csolve.puzzles.life.pattern import Grid
from csolve.puzzles.life.searches.finds import find_faults

GLIDER = frozenset({(0, 1), (1, 2), (2, 0), (2, 1), (2, 2)})
HISTORY = "x = 12, y = 12, rule = LifeHistory\n.A$2.A$3A3$5.{}$5.4B$5.4B$5.4B!\nBy D. E.\n"
STORED = Path(__file__).parents[2] / "stored"


def room(height, width, top, left):
    def mark(row, column):
        is_open = 0 <= row - top < height and 0 <= column - left < width
        return "O" if (row, column) in GLIDER else "?" if is_open else "."

    return "\n".join("".join(mark(row, column) for column in range(12)) for row in range(12))


@pytest.mark.parametrize(
    ("size", "shift", "symmetry", "engine"),
    [
        ("0x12", "c/3", "D2|", "sat"),
        ("13x0", "c/4", "D2-", "search"),
        ("0x5", "2c/4", "C1", "cpsat"),
        ("0x5", "(-1,1)c/4", "C1", "auto"),
        ("40x0", "c/3", "D2-", "auto"),
    ],
)
def test_golly_flies_a_ship_of_open_length(program, size, shift, symmetry, engine):
    words = "--size", size, "--shift", shift, "--symmetry", symmetry, "--engine", engine
    ship = ask("life", "search", *words, "-o", "ship.rle")
    assert run("check", "ship.rle").returncode == 0
    golly = [program("bgolly"), "-m", str(10 * ship["period"]), "-o", "later.rle", "ship.rle"]
    subprocess.run(golly, check=True, capture_output=True)
    before, after = (csolve.load_life(name).to_grid() for name in ("ship.rle", "later.rle"))
    assert before.tolist() == after.tolist()
    assert ship["apgcode"] in Path("ship.rle").read_text()


def test_a_miss_holds_for_every_length():
    done = run("life", "search", "--size", "0x7", "--shift", "c/3")
    assert done.returncode == 1
    assert "None of period 3, of any length, lies in this strip" in done.stdout


def test_a_limit_leaves_the_longest_partial_ship_which_replaces_no_find():
    stop = Event()

    def at_news(news):
        if news.preview:
            stop.set()

    search = LifeSearch(size=(0, 13), shift="c/5", symmetry="D2|")
    answer = csolve.search_life(search, Settings(engine="sat", cancel=stop, progress=at_news))
    assert (answer.status, answer.pattern) == ("unknown", None)
    assert csolve.save(answer, "partial.rle")
    assert csolve.load_life("partial.rle").population == len(csolve.to_json(answer)["partial"])
    csolve.save(csolve.search_life(LifeSearch(size=(2, 2))), "find.rle")
    assert not csolve.save(answer, "find.rle")


def test_the_stored_checkpoint_of_a_strip_resumes_and_redoes_nothing():
    stored = (STORED / "strip-checkpoint-2.jsonl").read_text()
    words = "--size", "0x5", "--shift", "2c/4", "--checkpoint", write("ledger", stored)
    assert ask("life", "search", *words)["apgcode"] == "xq4_6frc"
    states = [
        str(json.loads(line)["state"]) for line in Path("ledger").read_text().splitlines()[1:]
    ]
    assert len(set(states)) == len(states) > len(stored.splitlines()) - 1


def test_a_long_search_of_a_box_points_to_a_strip():
    words = "--size", "30x15", "--shift", "2c/5", "--symmetry", "D2|", "--timeout", 0.5
    assert "try --size 0x15" in ask("life", "search", *words, code=3)["notes"][-1]


def test_the_catalysts_of_a_glider_are_those_of_brute_force():
    search = csolve.parse_search(room(4, 4, 5, 5), catalyst=(14, 16))
    still_lifes = brute.finds(LifeSearch(size=(4, 4)))
    expected = set()
    for (still,) in still_lifes:
        history = [GLIDER | life.moved(still, 5, 5)]
        while len(history) <= 16:
            history.append(frozenset(life.step(history[-1], search.rule, Grid())))
        stays = set().union(*history) <= set(product(range(12), repeat=2))
        if stays and brute.is_catalyst(search, history):
            expected.add(history[0])
    found = csolve.search_life(search, solutions=99).solutions
    assert expected
    assert {frozenset(map(tuple, one.cells.tolist())) for one in found} == expected


@pytest.mark.parametrize("how", [Settings(), Settings(jobs=2), Settings(engine="cpsat")])
def test_the_largest_catalyst_is_proved_within_its_room(how):
    search = csolve.parse_search(room(5, 5, 5, 4), catalyst=(14, 16))
    every = csolve.search_life(search, solutions=99).solutions
    most = max(one.population for one in every) - len(GLIDER)
    answer = csolve.search_life(search, how, largest=True)
    assert (answer.catalyst.population, answer.bound, answer.optimal) == (most, most, True)


def test_ctrl_c_saves_the_partial_ship():
    words = "--size", "0x15", "--shift", "c/5", "--symmetry", "D2|", "--checkpoint", "ledger"
    words += "--engine", "sat"
    process = start("life", "search", *words, "-o", "partial.rle")
    eventually(lambda: Path("ledger").exists() and Path("ledger").read_text().count("\n") > 9)
    process.send_signal(signal.SIGINT)
    process.communicate()
    assert process.returncode == 130
    assert "A partial ship" in Path("partial.rle").read_text()


def test_a_distinct_catalyst_has_no_still_life_that_plays_no_part():
    search = csolve.parse_search(room(7, 8, 5, 4), catalyst=(14, 16), eater=True)
    finds = csolve.to_json(csolve.search_life(search, solutions=3, distinct=True))["solutions"]
    reactions = set()
    for find in finds:
        still = frozenset(map(tuple, find["catalyst"]))
        history = [frozenset(map(tuple, cells)) for cells in find["generations"]]
        reactions.add(tuple(cells ^ still for cells in history))
        for part in connected_parts(still, Grid().neighbourhood):
            if life.step(still - part, search.rule, Grid()) == still - part:
                assert find_faults(search, [cells - part for cells in history])
    assert len(reactions) == 3


def test_the_smallest_eater_has_a_proof_and_a_saved_one_checks():
    words = "--catalyst", "14..16", "--eater", "--smallest", "--proof", "p.drat", "-o", "eater.json"
    answer = ask("life", "search", write("room.cells", room(5, 5, 5, 4)), *words)
    assert (answer["population"], answer["optimal"], answer["apgcode"]) == (7, True, "xs7_178c")
    assert Path("p.drat").exists()
    assert "an eater of 7 cells" in run("check", "room.cells", "eater.json").stdout
    assert csolve.check(STORED / "eater.rle").status == "right"


@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize(("row", "count"), [("4B", 1), ("C3B", 1), ("3BC", 0)])
def test_blue_is_room_and_state_3_is_known(row, count, line_end):
    text = "\ufeff" + HISTORY.format(row).replace("\n", line_end)
    search = csolve.parse_search(text, catalyst=(14, 16))
    assert csolve.search_life(search, count=True).count == count


@pytest.mark.parametrize("line_end", ["\r\n", "\r"])
def test_a_saved_find_states_its_search_with_any_line_ends(line_end):
    saved = Path("eater.rle")
    text = "#N An eater\n" + (STORED / saved).read_text()
    saved.write_text(text, newline=line_end)
    assert csolve.check(saved).status == "right"
    assert csolve.load_search(saved) == csolve.load_search(STORED / saved)


@pytest.mark.parametrize(
    ("words", "message"),
    [
        (["--size", "0x5"], "needs a --shift along that length"),
        (["--size", "0x0", "--shift", "c/2"], "--size must be at least 1"),
        (["--size", "0x5", "--shift", "c/2", "--count"], "cannot go with --count"),
        (["--size", "0x5", "--shift", "c/2", "--population", 9], "cannot go with --population"),
        (["--size", "0x5", "--shift", "c/2", "--dimacs", "f.cnf"], "needs a --size with a length"),
        (["--size", "0x6", "--shift", "c/4d", "--symmetry", "D2\\"], "needs an odd width"),
        (["--size", "0x5", "--shift", "c/4d", "--engine", "search"], "is for engine sat"),
        (["--size", "0x99999", "--shift", "c/2"], "too large"),
        (["--size", 5, "--shift", "2c/5", "--period", 3], "no whole cells"),
        (["--size", 5, "--shift", "c/2", "--period", 0], "--period must be at least 1"),
        (["--size", 5, "--eater"], "--eater needs --catalyst"),
        (["--size", 5, "--catalyst", 4], "needs a FILE"),
        (["glider", "--catalyst", 4], "? for the still life"),
        (["red.rle", "--catalyst", 4], "line 2: state 4 (red)"),
    ],
)
def test_a_search_that_makes_no_sense_is_refused(words, message):
    write("red.rle", HISTORY.format("D3B"))
    assert message in refusal("life", "search", *words)


@pytest.mark.parametrize(
    ("apgcode", "speed"),
    [("xs4_33", None), ("xp2_7e", None), ("xq4_27deee6", "c/2 orthogonal"), ("xs8_33yzy533", None)],
)
def test_a_pattern_gets_the_name_that_it_was_read_from(apgcode, speed):
    answer = csolve.run_life(csolve.parse_life(apgcode))
    assert (answer.apgcode, answer.speed) == (apgcode, speed)
    csolve.save(answer, "named.rle")
    assert len(csolve.load_life("named.rle").notes) == 1


def test_a_glider_flies_in_its_whole_range_of_rules():
    rules = csolve.run_life(csolve.load_life("glider")).rules
    assert rules == "B3aijn/S2ae3jnr..B2ikn34-r5-n678/S0234-k5678"
    for rule in rules.split(".."):
        assert csolve.run_life(csolve.load_life("glider", rule=rule)).apgcode == "xq4_153"
    assert csolve.run_life(csolve.load_life("glider", edge="torus", size=(8, 8))).rules is None
