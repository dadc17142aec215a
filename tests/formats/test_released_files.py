"""Files that a release wrote must open in every later one. Never regenerate these samples."""

import json
import lzma
import re
import shutil
from contextlib import suppress
from pathlib import Path

import pytest
from brute_force import life, tiles
from brute_force.klotski import STEPS, moved, shortest_plans, state_of, successors
from helpers import TESTS, ask, write
from hypothesis import given, settings
from hypothesis import strategies as st

import csolve
from csolve import LifeSearch, Settings

STORED = TESTS / "stored"


def test_the_stored_checkpoint_is_resumed_under_its_own_stage():
    stored = (TESTS / "stored" / "search-checkpoint-1.jsonl").read_text()
    header, *records = map(json.loads, stored.splitlines())
    asked = header["options"]
    search = LifeSearch(size=asked["size"], period=asked["period"])
    csolve.search_life(search, Settings(checkpoint=write("ledger", stored)), count=asked["count"])
    later = list(map(json.loads, Path("ledger").read_text().splitlines()))[1:]
    assert {record["stage"] for record in later} == {records[0]["stage"]}


@pytest.mark.parametrize(
    ("name", "expected"),
    [
        ("klotski-1", {"length": 4, "metric": "move"}),
        ("tiles-by-position-1", {"puzzle": "tiles"}),
        ("tiles-by-neighbours-1", {"puzzle": "tiles"}),
        ("life-1", {"margin": 0, "population": 4}),
        ("search-1", {"period": 2, "population": 3}),
    ],
)
def test_a_formula_decodes(name, expected):
    answer = csolve.to_json(csolve.decode(STORED / f"{name}.cnf.xz", STORED / f"{name}.reply"))
    assert (expected | {"status": "solved"}).items() <= answer.items()


def test_the_formula_of_a_closest_ancestor_decodes():
    assert csolve.decode(STORED / "closest-1.wcnf", STORED / "closest-1.reply").wrong == 2


@pytest.mark.parametrize(
    ("files", "claim"),
    [
        (["eden-eker", STORED / "closest.rle"], "with 1 cell wrong"),
        ([STORED / "find-in-stripes.rle"], "on this background of 26 cells and period 2"),
        (["moving-day", STORED / "rest-1.json"], "in 14 steps, after the 3 moves already made"),
    ],
)
def test_an_answer_keeps_what_it_states_of_itself(files, claim):
    assert claim in csolve.check(*files).claim


@pytest.mark.parametrize(
    ("puzzle", "answer"),
    [
        ("board.txt", "plan.txt"),
        ("board.txt", "plan-1.json"),
        ("board.txt", "certificate-1.json"),
        ("tiles.txt", "tiling.txt"),
        ("tiles.txt", "tiling-1.json"),
        ("triangles.txt", "triangles-tiling.txt"),
        ("triangles.txt", "triangles-1.json"),
        ("pattern.rle", "parent.rle"),
        ("pattern.rle", "parent.cells"),
        ("pattern.rle", "parent-1.json"),
        ("find.rle", "find.rle"),
        ("find.rle", "find-1.json"),
    ],
)
def test_an_answer_checks(puzzle, answer):
    assert csolve.check(STORED / puzzle, STORED / answer).status == "right"


@pytest.mark.parametrize("version", [1, 2])
def test_the_checkpoint_of_a_search_resumes(version):
    ledger = write("ledger", (STORED / f"search-checkpoint-{version}.jsonl").read_text())
    search, how = csolve.LifeSearch(size=(4, 4)), csolve.Settings(checkpoint=ledger)
    answer = csolve.search_life(search, how, count=True)
    assert (answer.count, answer.distinct) == (82, 13)


@pytest.mark.parametrize(
    ("name", "lengths"), [("rush-hour-pack.txt", [4, 7, 10]), ("pack.txt", [6, 7, 8])]
)
def test_every_level_of_a_pack_keeps_its_length(name, lengths):
    entries = csolve.batch("klotski", STORED / name, csolve.solve_klotski)
    assert [entry.answer.length for entry in entries] == lengths


def test_a_checkpoint_of_layers_resumes_after_its_last_layer():
    """It has a plan of 33 steps, and 20 layers that the plan has pruned. The file only grows."""
    stored = (STORED / "layers-checkpoint-1.bin").read_bytes()
    Path("layers").write_bytes(stored)
    puzzle = csolve.load_klotski("qian-hu-hou-yong")
    plans = []
    answer = csolve.solve_klotski(puzzle, Settings(checkpoint="layers"), on_plan=plans.append)
    assert [plan.length for plan in plans] == [33, 31]
    assert answer.optimal
    resumed = Path("layers").read_bytes()
    assert resumed.startswith(stored)
    assert resumed.count(b'"holds": "layer"') == 31


@pytest.mark.slow
def test_a_half_finished_checkpoint_resumes():
    shutil.copy(STORED / "tiles-checkpoint-1.jsonl", "tiles.jsonl")
    count = ask("tiles", STORED / "turning.txt", "--count", "--checkpoint", "tiles.jsonl")["count"]
    assert count == ask("tiles", STORED / "turning.txt", "--count", "--engine", "search")["count"]
    shutil.copy(STORED / "life-checkpoint-1.jsonl", "life.jsonl")
    words = "life", "parent", STORED / "pattern.rle", "--margin", 1, "--solutions", 999
    resumed, whole = (
        ask(*words, "--checkpoint", "life.jsonl")["solutions"],
        ask(*words)["solutions"],
    )
    assert sorted(parent["cells"] for parent in resumed) == sorted(
        parent["cells"] for parent in whole
    )


def records(path):
    return [json.loads(line) for line in Path(path).read_text().splitlines()]


@pytest.mark.parametrize(
    ("name", "words"),
    [
        ("tiles", ["tiles", STORED / "turning.txt", "--count"]),
        ("life", ["life", "parent", STORED / "pattern.rle", "--margin", 1, "--solutions", 999]),
    ],
)
def test_a_new_checkpoint_has_the_keys_of_the_stored_one(name, words):
    ask(*words, "--checkpoint", "new.jsonl", "--jobs", 2)
    (header, *stored), new = records(STORED / f"{name}-checkpoint-1.jsonl"), records("new.jsonl")
    assert new[0] == header | {"format": 2}
    finished = {json.dumps(record["cube"]): record for record in new[1:] if "found" in record}
    both = [record for record in stored if json.dumps(record["cube"]) in finished]
    assert both
    for record in both:  # Equal counts show that the same tile is kept from turning.
        twin = finished[json.dumps(record["cube"])]
        assert twin | {"solutions": None} == record | {"solutions": None}


@pytest.mark.slow
def test_the_stages_of_a_life_checkpoint_keep_their_names():
    ask("life", "parent", "eden-eker", "--checkpoint", "plane", code=1)
    ask("life", "parent", "blinker", "--size", "1x3", "--edge", "torus", "--checkpoint", "torus")
    stages = {record["stage"] for name in ("plane", "torus") for record in records(name)[1:]}
    assert stages == {"margin 0", "dead rings 0", "the whole grid"}


def spoiled(data, value):
    """The JSON value with one part, at any depth, replaced by something else."""
    if isinstance(value, dict | list) and value and data.draw(st.integers(0, 5)):
        keys = sorted(value) if isinstance(value, dict) else range(len(value))
        key, copy = data.draw(st.sampled_from(keys)), value.copy()
        copy[key] = spoiled(data, value[key])
        return copy
    return data.draw(
        st.sampled_from([None, True, -1, 0, 7, 10**30, 1.5, "", "x", [], [[]], [1], {}])
    )


def holds(name, puzzle, record):
    """Whether brute force agrees with a record that `check` has called right."""
    if name == "tiling":
        sides = "top", "right", "bottom", "left"
        board = [tuple(cell[side] for side in sides) for row in record["board"] for cell in row]
        return tuple(board) in tiles.boards(puzzle)
    if name == "parent":
        live, options = set(map(tuple, record["cells"])), record["options"]
        for _ in range((type(options) is dict and options.get("generations")) or 1):
            live = life.step(live, puzzle.rule, puzzle.grid)
        return live == {(0, 0), (0, 1), (1, 0), (1, 1)}
    pieces = dict(puzzle.pieces)
    for move in record["moves"]:
        for way in move["path"]:
            legal = successors(puzzle, state_of(puzzle, pieces), "step")
            pieces[move["piece"]] = moved(pieces[move["piece"]], *STEPS[way])
            if state_of(puzzle, pieces) not in legal:
                return False
    shortest = len(record["moves"]) == shortest_plans(puzzle, "move")[0]
    return puzzle.goal.items() <= pieces.items() and (name == "plan" or shortest)


@pytest.mark.slow
@settings(max_examples=settings().max_examples * 8)
@given(st.data())
def test_a_damaged_answer_is_right_only_if_brute_force_agrees(data):
    pairs = [
        ("board.txt", "plan"),
        ("board.txt", "certificate"),
        ("tiles.txt", "tiling"),
        ("pattern.rle", "parent"),
    ]
    puzzle, name = data.draw(st.sampled_from(pairs))
    record = spoiled(data, json.loads((STORED / f"{name}-1.json").read_text()))
    try:
        answer = csolve.check(STORED / puzzle, text=json.dumps(record))
    except csolve.InputError:
        return
    assert answer.status == "wrong" or holds(name, answer.puzzle, record)


@settings(max_examples=settings().max_examples * 4)
@given(st.data())
def test_a_damaged_formula_gives_an_answer_or_a_clean_error(data):
    name = data.draw(st.sampled_from(["klotski-1", "tiles-by-position-1", "life-1"]))
    lines = lzma.decompress((STORED / f"{name}.cnf.xz").read_bytes()).decode().splitlines()
    at = data.draw(st.integers(0, 3) | st.integers(0, 30))
    if value := re.match(r"(c (?:options|puzzle|var \d+) )(.*)", lines[at]):
        lines[at] = value[1] + json.dumps(spoiled(data, json.loads(value[2])))
    else:
        lines[at] = lines[at][: data.draw(st.integers(0, 12))]
    reply = data.draw(st.sampled_from([STORED / f"{name}.reply", write("no.reply", "UNSAT")]))
    with suppress(csolve.InputError):
        assert csolve.decode(write("damaged.cnf", "\n".join(lines)), reply).verdict()
