"""Ranges of rules, backgrounds, limits on change, single objects, stators and ordinary patterns."""

import json
import re
import subprocess
from pathlib import Path

import pytest
from helpers import ask, lines, refusal, run, write

import csolve
from csolve import LifeSearch, OptionError
from csolve.puzzles.life.searches.finds import find_faults
from csolve.tasks.life.searches.views import shown_phases

STRIPES = [["1", "0"]]
WASTEFUL_BEACON = "OO.....OO|OO.....OO|..OO.....|..OO....."


def cells_of(text):
    rows = enumerate(text.split("|"))
    return frozenset((r, c) for r, row in rows for c, mark in enumerate(row) if mark == "O")


@pytest.mark.slow
@pytest.mark.parametrize(("cells", "published"), list(enumerate((2, 1, 5, 4, 9, 10, 25, 46), 4)))
def test_strict_still_lifes_are_counted_as_published(cells, published):
    side = max(7, cells - 2)
    search = LifeSearch(size=(side, side), population=cells, one_object=True)
    assert csolve.search_life(search, count=True).distinct == published


@pytest.mark.parametrize(
    ("text", "options", "is_one"),
    [
        ("OO.OO|OO.OO", {}, False),  # the bi-block
        ("OO..|OO..|....|OOOO|O..O", {}, True),  # The table needs its block.
        ("OO..|O...|...O|..OO", {"period": 2}, True),  # the beacon
        (".......|OOO.OOO|.......", {"period": 2}, False),
        (
            ".O..O.|O.....|O...O.|OOOO..|......",
            {"period": 4, "shift": (0, -2)},
            True,
        ),  # It has sparks.
    ],
)
def test_what_counts_as_one_object(text, options, is_one):
    cells = {(row + 3, column + 3) for row, column in cells_of(text)}
    search = LifeSearch(size=(12, 14), **options)
    find = search.evolved(frozenset(cells))
    assert not find_faults(search, find)
    assert (not find_faults(LifeSearch(size=(12, 14), one_object=True, **options), find)) == is_one


@pytest.mark.slow
def test_an_export_says_that_it_lacks_one_object():
    write("two", lines("1 1 0 1 1|1 1 0 1 1"))
    words = "life", "search", "two", "--period", 1, "--one-object"
    assert "does not say --one-object" in ask(*words, "--dimacs", "f.cnf")["notes"][-1]
    live = re.findall(r"(?m)^c var (\d+) \S+,[0134]\]$", Path("f.cnf").read_text())
    write("reply", f"s SATISFIABLE\nv {' '.join(live)} 0\n")
    assert "several objects" in ask("decode", "f.cnf", "reply", code=3)["reason"]
    assert "No proof was written" in ask(*words, "--proof", "p", code=1)["notes"][-1]


@pytest.mark.parametrize(
    ("text", "rules"),
    [
        ("pB3a-c/S23", "B3a/S..B3-c/S23"),
        ("p", "B/S..B12345678/S012345678"),  # The plane has no room for B0.
        ("23/3..23/36", "B3/S23..B36/S23"),
        ("B3/S23..B3/S23", "B3/S23"),
    ],
)
def test_the_spellings_of_a_range(text, rules):
    assert str(LifeSearch(size=(2, 2), rule=text).rules) == rules


@pytest.mark.parametrize("text", ["B36/S23..B3/S23", "B2/S34H..B23/S34H", "B3/S23..", "pB3x/S"])
def test_a_wrong_range_is_refused(text):
    with pytest.raises(csolve.InputError, match="rule"):
        LifeSearch(size=(2, 2), rule=text)


def golly_after(path, generations):
    command = ["bgolly", "-q", "-q", "-m", str(generations), "-o", "later.rle", path]
    subprocess.run(command, check=True, capture_output=True)
    return csolve.load_life("later.rle")


def shape(pattern):
    return (pattern.cells - pattern.cells.min(axis=0)).tolist()


@pytest.mark.slow
def test_a_saved_find_names_its_rule_and_golly_agrees(program):
    program("bgolly")
    words = "life", "search", "--size", "5x5", "--period", 2, "--shift", "1,0", "--rule", "pB3/S23"
    answer = ask(*words, "-o", "ship.rle")
    ship = csolve.load_life("ship.rle")
    assert str(ship.rule) == answer["rule"]
    assert shape(golly_after("ship.rle", 2)) == shape(ship) != shape(golly_after("ship.rle", 1))
    assert answer["rule"] in csolve.check("ship.rle").claim
    write("life.rle", Path("ship.rle").read_text().replace(f"= {answer['rule']}", "= B3/S23"))
    assert csolve.check("life.rle").status == "wrong"
    assert csolve.check(write("a.json", json.dumps(answer | {"rule": "B2/S"}))).status == "wrong"


@pytest.mark.slow
def test_a_find_in_stripes_oscillates_in_golly(program):
    program("bgolly")
    search = LifeSearch(size=(8, 8), period=2, background=STRIPES)
    answer = csolve.search_life(search)
    on_torus, _ = shown_phases(search, answer._finds[0])
    csolve.save(on_torus, "agar.rle")
    assert shape(golly_after("agar.rle", 2)) == shape(on_torus) != shape(golly_after("agar.rle", 1))
    for name in "find.rle", "find.json":
        csolve.save(answer, name)
        assert "on this background" in csolve.check(name).claim
    csolve.draw(answer, "find.gif")


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"background": [["1"]]}, "does not obey the rule"),
        ({"background": STRIPES, "shift": (1, 0)}, "not itself again"),
        ({"background": STRIPES, "transform": "flip-rows"}, "period, transform and shift"),
        ({"background": STRIPES, "symmetry": "D8"}, "lacks that `symmetry`"),
        ({"background": STRIPES, "edge": "torus"}, "fills the plane"),
        ({"background": STRIPES, "one_object": True}, "cannot go with `background`"),
        ({"background": [["10", "0"]]}, "rectangles of one size"),
        ({"background": "stripes.txt"}, "must list generations"),
        ({"max_change": -1}, "at least 0"),
    ],
)
def test_what_cannot_be_met_is_refused(options, message):
    with pytest.raises(OptionError, match=message):
        LifeSearch(size=(4, 4), **options)


@pytest.mark.slow
def test_a_background_file_names_its_fault():
    write("agar", lines("1 0|0 *"))
    assert "agar, line 2: a background has only 0 and 1" in refusal(
        "life", "search", "--size", 4, "--background", "agar"
    )


@pytest.mark.parametrize("name", ["a.rle", "a.json"])
def test_a_limit_of_nought_is_saved_and_checked(name):
    csolve.save(csolve.search_life(LifeSearch(size=(3, 3), period=2)), name)
    text = (
        Path(name)
        .read_text()
        .replace('"period": 2, "shift"', '"max_decay": 0, "period": 2, "shift"')
    )
    assert "the most allowed is 0" in csolve.check(write(name, text)).faults[0]
    csolve.save(csolve.search_life(LifeSearch(size=(2, 2), max_change=0)), name)
    assert '"max_change": 0' in Path(name).read_text()


@pytest.mark.slow
def test_a_stator_is_found_anew_and_checked_against_its_oscillator():
    write("beacon", lines(WASTEFUL_BEACON))
    answer = ask("life", "search", "beacon", "--stator", "--smallest", "-o", "a.json")
    assert (answer["population"], answer["period"], answer["optimal"]) == (8, 2, True)
    assert run("check", "a.json").returncode == run("check", "beacon", "a.json").returncode == 0
    wider = csolve.search_life(
        csolve.load_search("beacon", stator=True, size=(6, 13)), smallest=True
    )
    assert wider.pattern.box == (1, 2, 4, 4)


@pytest.mark.parametrize(
    ("name", "options", "message"),
    [
        ("block", {}, "no cell of this pattern changes"),
        ("glider", {}, "not seen again in place within 1,000 generations"),
        ("blinker", {"edge": "dead"}, "dies out"),
        ("block-parent", {}, "this is a search pattern"),
        ("blinker", {"period": 3}, "has period 2"),
        ("blinker", {"size": (1, 3)}, "the rotor does not fit"),
    ],
)
def test_a_stator_needs_an_oscillator_that_fits(name, options, message):
    with pytest.raises(csolve.InputError, match=message):
        csolve.load_search(name, stator=True, **options)


@pytest.mark.parametrize(
    "text", ["x = 4, y = 3, rule = B3/S23|$bo2?$b3?!", "....|.O??|.???", "0 0 0 0|0 1 ? ?|0 ? ? ?"]
)
def test_an_ordinary_pattern_gives_generation_0_in_its_whole_box(text):
    search = csolve.parse_search(lines(text), period=1)
    assert search.size == (3, 4)
    answer = csolve.search_life(search, count=True)
    assert (answer.count, answer.pattern.cells.tolist()) == (1, [[1, 1], [1, 2], [2, 1], [2, 2]])


@pytest.mark.parametrize(
    "text",
    [
        "x = 2, y = 2, rule = B3/S23|2o$2o!",
        "OO|OO",
        "!Name: Block|OO|OO",
        "#Life 1.05|#P 0 0|**|**",
        "#Life 1.06|0 0|0 1|1 0|1 1",
    ],
)
def test_an_ordinary_pattern_needs_no_unknown_cell(text):
    search = csolve.parse_search(lines(text), period=1)
    assert search.size == (2, 2)
    assert csolve.search_life(search).pattern.population == 4


@pytest.mark.parametrize("rule", [None, "B3/S23", "B3/S23..B36/S23"])
def test_an_ordinary_pattern_keeps_its_grid_under_any_rule(rule):
    text = lines("x = 5, y = 5, rule = B3/S23:T5,5|2$b3o!")
    assert csolve.parse_search(text, stator=True, rule=rule).edge == "torus"


def test_size_also_applies_to_a_pattern_on_a_grid():
    search = csolve.parse_search(lines("0 0 0|1 1 1|0 0 0"), stator=True, size=(7, 7))
    assert (search.size, search.edge) == ((7, 7), "dead")


def test_under_b0_an_oscillator_may_have_an_empty_phase():
    search = csolve.parse_search(lines("1 1|1 1"), stator=True, rule="B0/S", edge="torus")
    assert (search.period, csolve.search_life(search, count=True).count) == (2, 1)


def test_a_saved_find_can_have_its_stator_found_anew():
    search = LifeSearch(size=(6, 6), period=2, population=3)
    csolve.save(csolve.search_life(search), "a.rle")
    anew = csolve.load_search("a.rle", stator=True, size=(5, 5))
    assert csolve.search_life(anew, largest=True).pattern.population == 8


@pytest.mark.parametrize("text", ["1 1|0 0", "11|00", "1,1|0,0", "!Name: Stripes|OO|..", "O O|. ."])
def test_a_background_may_be_typed_in_several_ways(text):
    write("agar", lines(text))
    write("box", lines("* *|* *"))
    assert csolve.load_search("box", background="agar").background.generations == (("11", "00"),)


def test_a_comment_may_have_spaces_in_its_range():
    search = csolve.parse_search(lines("# rule: B/S .. B2/S|* *|* *"))
    assert str(search.rules) == "B/S..B2/S"


def test_a_range_needs_both_ends():
    with pytest.raises(csolve.InputError, match="needs both ends"):
        LifeSearch(size=(4, 4), rule="B3/S23..")


def test_a_stator_is_not_taken_from_a_json_answer():
    csolve.save(csolve.search_life(LifeSearch(size=(3, 3), period=2)), "a.json")
    with pytest.raises(OptionError, match="not as JSON"):
        csolve.load_search("a.json", stator=True)


def test_a_find_saved_as_rle_is_checked_against_the_pattern_that_it_came_from():
    search = csolve.load_search("blinker", stator=True, size=(7, 7))
    csolve.save(csolve.search_life(search, largest=True), "find.rle")
    assert csolve.check("blinker", "find.rle").status == "right"
    write("toad", lines(".OOO|OOO."))
    assert csolve.check("toad", "find.rle").status == "wrong"
