"""`life search`: its formula against brute force, its files, and its answers."""

import json
from itertools import chain, combinations, product
from pathlib import Path

import pytest
from helpers import TESTS, ask, refusal, run, write
from hypothesis import assume, given
from hypothesis import strategies as st
from oracles import TURNS, life_step, moved, rules, turned_block
from test_misreading import lines

import csolve
from csolve import InputError, LifeSearch, Settings
from csolve.puzzles.life.cells import cell_set
from csolve.puzzles.life.pattern import Grid
from csolve.puzzles.life.search import Word, find_faults
from csolve.solvers.cubes import split_into
from csolve.solvers.life.search import FindPattern, SearchProblem

GROUPS = {
    "C1": [],
    "C2": ["turn-180"],
    "D2-": ["flip-rows"],
    "D2|": ["flip-columns"],
    "D4+": ["flip-rows", "flip-columns"],
    "C4": ["turn-90"],
    "D2\\": ["transpose"],
    "D2/": ["anti-transpose"],
    "D4X": ["transpose", "anti-transpose"],
    "D8": [name for name in TURNS if name],
}
GLIDER = "life", "search", "--size", "4x4", "--period", 4, "--shift", "1,1"


def subsets(size):
    cells = list(product(*map(range, size)))
    return map(frozenset, chain(*(combinations(cells, n) for n in range(len(cells) + 1))))


def turned(cells, name, size):
    return frozenset(TURNS[name](*cell, *size) for cell in cells)


def at_origin(cells):
    return moved(cells, *(-min(axis) for axis in zip(*cells, strict=True))) if cells else cells


def models(search, **asked):
    problem = SearchProblem(FindPattern(search, **asked), Settings())
    cubes = split_into(problem, (), 2)
    return [find for cube in cubes for find in problem.finds(cube, lambda solver: solver.solve())]


class World:
    """Every pattern of a box, with the generations that follow it."""

    def __init__(self, size, rule, edge):
        self.size, self.edge = size, edge
        grid = Grid() if edge == "plane" else Grid(edge, *size)
        self.next = {cells: frozenset(life_step(cells, rule, grid)) for cells in subsets(size)}
        square = size[0] == size[1]
        self.turns = [
            name
            for name in TURNS
            if all(rule.table[turned_block(b, name)] == rule.table[b] for b in range(512))
        ]
        self.own_turns = [name for name in self.turns if square or name in [*TURNS][:4]]

    def slid(self, cells, shift):
        cells, (h, w) = moved(cells, *shift), self.size
        return frozenset((r % h, c % w) for r, c in cells) if self.edge == "torus" else cells

    def cycles(self, period):
        """Each history that stays in the box and comes back, under its transform and shift."""
        found = {}
        for first in filter(None, self.next):
            history = [first]
            while len(history) <= period and history[-1] in self.next:
                history.append(self.next[history[-1]])
            if len(history) > period and len(history[-1]) == len(first):
                for name, shift in product(self.own_turns, product((-1, 0, 1), repeat=2)):
                    if self.slid(turned(first, name, self.size), shift) == history[-1]:
                        found.setdefault((name, shift), []).append(tuple(history[:-1]))
        return found

    def shape(self, history):
        if self.edge == "torus":
            shifts = list(product(*map(range, self.size)))
            images = product(history, self.own_turns, shifts)
            return frozenset(self.slid(turned(c, t, self.size), s) for c, t, s in images)
        return frozenset(at_origin(turned(c, t, self.size)) for c in history for t in self.turns)


@given(st.data())
def test_the_models_are_the_finds_and_breaking_loses_no_shape(data):
    def pick(choices):
        return data.draw(st.sampled_from(list(choices)))

    size = pick([(3, 3), (2, 4), (4, 2), (3, 3), (1, 2), (2, 5)])
    edge, period = pick(["plane", "plane", "plane", "dead", "torus"]), pick([2, 1, 2, 3, 4])
    rule = data.draw(rules(2 if edge == "plane" else 0))
    world = World(size, rule, edge)
    assume(cycles := world.cycles(period))
    transform, shift = pick(sorted(cycles, key=lambda key: (not any(key[1]), str(key))))
    symmetry = pick(["C1"] * 12 + [*GROUPS][: 10 if size[0] == size[1] else 5])
    least, most = pick([(0, None), (0, None), (3, None), (2, 4), (0, 3)])
    exact = (edge == "plane" or not (transform or any(shift))) and pick([True, False])
    same = at_origin if edge == "plane" else frozenset
    expected = [
        history
        for history in cycles[transform, shift]
        if least <= len(history[0]) <= (most or 99)
        and all(
            turned(cells, name, size) == cells for cells in history for name in GROUPS[symmetry]
        )
        and not (exact and same(history[0]) in map(same, history[1:]))
    ]
    search = LifeSearch(
        size=size, period=period, shift=shift, transform=transform, subperiods=not exact,
        symmetry=symmetry, population=(least, most), rule=rule, edge=edge,
    )  # fmt: skip
    every, shapes = models(search, count=True), set(map(world.shape, expected))
    assert (len(every), set(every)) == (len(expected), set(expected))
    assert set(map(world.shape, models(search))) == shapes
    assert len(set(map(search.shape_of, expected))) == len(shapes)
    right = [first for first in world.next if not find_faults(search, search.evolved(first))]
    assert set(right) == {history[0] for history in expected}


@given(rules(1), st.data())
def test_a_search_pattern_has_exactly_its_completions(rule, data):
    names = st.sampled_from(["*"] * 6 + ["1", "a", "b"])
    words = st.builds(Word, names, st.booleans(), st.sampled_from([False, False, True]))
    pattern = data.draw(st.tuples(*[st.tuples(*[words] * 4)] * 2))
    cells, firsts = list(product(range(2), repeat=2)), set()
    for history, a, b in product(product(subsets((2, 2)), repeat=2), (0, 1), (0, 1)):
        fits = all(
            word.name == "*" or (cell in live) == {"1": 1, "a": a, "b": b}[word.name] ^ word.negated
            for live, row in zip(history, pattern, strict=True)
            for cell, word in zip(cells, row, strict=True)
        )
        freed = {cell for cell, word in zip(cells, pattern[1], strict=True) if word.freed}
        if fits and life_step(history[0], rule, Grid()) ^ history[1] <= freed:
            firsts.add(history[0])
    search = LifeSearch(size=(2, 2), rule=rule, pattern=pattern)
    found = models(search)
    assert (len(found), {find[0] for find in found}) == (len(firsts), firsts)
    assert not any(find_faults(search, find) for find in found)
    csolve.save(search, "pattern")
    assert csolve.load_search("pattern", rule=str(rule)) == search


@pytest.mark.parametrize(
    "how",
    [{}, {"engine": "cpsat"}, {"jobs": 2}, {"checkpoint": "ledger"}, {"solver": "minisat22"}],
    ids=str,
)
def test_each_way_to_solve_gives_the_known_figures(how):
    def search(size, period=1, **asked):
        Path("ledger").unlink(missing_ok=True)
        return csolve.search_life(LifeSearch(size=size, period=period), Settings(**how), **asked)

    counted = search((4, 5), 2, count=True, solutions=9, distinct=True)
    assert (counted.count, counted.distinct, len(counted.solutions)) == (44, 4, 4)
    assert len(search((4, 5), 2, solutions=9, distinct=True).solutions) == 4
    assert len(search((3, 3), solutions=99).solutions) == 11
    most, fewest = search((5, 5), largest=True), search((5, 5), 2, smallest=True)
    assert [(a.pattern.population, a.optimal) for a in (most, fewest)] == [(16, True), (3, True)]
    assert search((4, 4), 3).status == search((1, 1), largest=True).status == "none_within_bound"


@pytest.mark.parametrize(
    ("words", "said"),
    [
        ("4x3 4 --shift=-1,-1", "a spaceship of 5 cells and period 4, moving 1 up and 1 left."),
        ("5x5 2 --shift 0,1 --transform flip-rows --smallest", "period 4, moving 2 right; gen"),
        ("2x2 2 --subperiods", "a still life of 4 cells."),
        ("3x3 1 --transform turn-90 --population 3", "an oscillator of 3 cells and period 2;"),
        ("2x2 1 --edge torus --largest", "a still life on this torus of 2 cells."),
        ("3x3 4 --shift 1,1", "None lies in this box. That says nothing about a larger box."),
        ("3x3 1 --shift 999999999,0", "No pattern moves by more than one cell a generation."),
        ("3x3 1 --population 10", "The box has room for only 9 cells."),
        ("4x4 4 --shift 1,1 --symmetry C2", "with symmetry C2 cannot move that way."),
        ("4x4 1 --population 5.. --smallest", "None with population at least 5 in this box has"),
        ("2x4 1 --edge torus --shift 0,2", "a still life on this torus"),
    ],
)
def test_the_verdict_says_what_was_found(words, said):
    size, period, *more = words.split()
    assert said in " ".join(
        run("life", "search", "--size", size, "--period", period, *more).stdout.split()
    )


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ("--size 4x5 --transform transpose", "--transform transpose needs a square box"),
        ("--size 4x5 --symmetry D8", "needs a square box, and the box is 4x5"),
        ("--size 4 --transform flip-rows --rule B2/S34H", "the rule is not the same after"),
        ("--size 300 --period 9", "clauses in the formula"),
        ("--size 4 --period 999999999", "cells in all generations"),
        ("--size 4 --population 5..3", "empty range"),
        ("--size 4 --smallest --largest", "--smallest cannot go with --largest"),
        ("--size 4 --rule B0/S", "B0 rule"),
        ("--period 2", "give the box as --size"),
        ("glider", "this looks like a Life pattern"),
    ],
)
def test_an_impossible_request_is_refused(words, cause):
    assert cause in refusal("life", "search", *words.split())


@pytest.mark.parametrize("name", ["find.json", "find.rle", "find.cells"])
@pytest.mark.parametrize("edge", ["plane", "torus"])
def test_a_saved_find_checks_alone_and_runs(name, edge):
    ask(*GLIDER, "--size", "6x7", "--edge", edge, "--population", 5, "-o", name)
    assert "a spaceship" in ask("check", name)["claim"]
    write(name, Path(name).read_text().replace('"period": 4', '"period": 8'))
    assert ask("check", name, code=1)["status"] == "wrong"
    assert name == "find.json" or ask("life", "run", name, "--steps", 4)["population"] == 5


@pytest.mark.parametrize("field", ["cells", "population", "period", "generations"])
def test_each_field_of_a_find_is_checked(field):
    answer = ask(*GLIDER)
    answer[field] = answer[field][::-1][1:] if type(answer[field]) is list else 3
    assert csolve.check(write("find.json", json.dumps(answer))).status == "wrong"


@pytest.mark.parametrize(
    "text",
    [
        "0 0 0|a a a|0 0 0||0 * 0|0 1 0|0 * 0",
        "A blinker|# from a row|0,0,0,|a,--a,a # tied|0,0,0|,,||0,*,0|0,-0,0|0,*,0",
        '"0";"0";"0"|x;x;x|0;0;0|;;|0;*;0|0;1;0|0;*;0',
    ],
)
def test_a_search_file_is_completed_and_life_run_names_the_command(text):
    answer = ask("life", "search", write("pattern", lines(text)), "-o", "find.rle")
    assert answer["generations"] == [[[1, 0], [1, 1], [1, 2]], [[0, 1], [1, 1], [2, 1]]]
    assert ask("check", "pattern", "find.rle")["status"] == ask("check", "find.rle")["status"]
    assert ask("life", "search", "pattern", "--period", 1, code=1)["cells"] is None
    assert "use 'csolve life search'" in refusal("life", "run", "pattern")


@pytest.mark.parametrize("comment", ["# Rule B36/S23", "#C rule: B36/S23", "#R 23/36"])
def test_a_comment_states_the_rule(comment):
    assert str(csolve.parse_search(lines(f"{comment}|* *||* *")).rule) == "B36/S23"


def test_a_file_is_told_what_it_was_read_as():
    search = csolve.parse_search(lines("* l|1 O"))
    assert "2 variables: 'l', 'O'" in search.notes[0]
    assert "follows no rule" in search.assumed[0]
    assert "--period" in csolve.parse_search(lines("* *|* *"), shift=(1, 0)).assumed[0]
    assert csolve.parse_search(lines("a b|b a"), period=1).size == (2, 2)
    assert "csolve life search" in refusal("life", "run", write("stars", lines("* *|* *")))


def test_shifts_that_are_equal_on_a_torus_find_the_same():
    asked = {"size": (4, 6), "period": 2, "edge": "torus", "rule": "B2/S"}
    searches = (LifeSearch(shift=shift, **asked) for shift in [(0, 2), (0, -4), (4, 8)])
    assert len({csolve.search_life(search, count=True).count for search in searches}) == 1


def test_a_find_under_another_header_is_wrong():
    ask(*GLIDER, "-o", "find.rle")
    text = Path("find.rle").read_text()
    write("other.rle", text.replace("rule = B3/S23", "rule = B36/S23"))
    assert "its header has the rule B36/S23" in csolve.check("other.rle").faults[0]
    assert "one pattern" in refusal("check", write("two.rle", text + "x = 1, y = 1\no!"))


def test_known_generations_given_to_life_run_get_a_note():
    assert "csolve life search" in csolve.parse_life(lines("1 1|1 1||1 1|1 1")).notes[-1]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("* *|* *||* *", "line 4: this generation has 1 rows"),
        ("* *|*", "line 2: this row has 1 cells"),
        ("0*0|*|1", "line 1: '0\\*0' looks like several cells"),
        ("* ?|1 ?", "line 1: '\\?' is not a cell"),
        ("*,,*|*,*", "line 1: a field is blank"),
        ("1 2 3|4 5 6", "no search pattern"),
        ("0000|0110", "line 1: '0000' looks like several cells"),
        ("*\t\t*|*\t*", "line 1: a field is blank"),
        ("* 1!|* *", "line 1: '1!' is not a cell"),
        ("rule: B3/S23|* *", "line 1: 'rule: B3/S23' is not a row"),
        ("Generation 0|* * *", "line 1: 'Generation 0' is not a row"),
        ("# rule: B3/S23|#R 23/36|* *", "line 2: this rule differs"),
    ],
)
def test_a_bad_search_file_names_its_line(text, cause):
    with pytest.raises(InputError, match=cause):
        csolve.parse_search(lines(text))


def test_a_limit_keeps_the_best_so_far_and_the_solve_shows_life():
    words = "life", "search", "--size", 14, "--largest", "--timeout", 5, "--verbose", "--verbose"
    done = run(*words, "--json", "-o", "best.rle")
    answer = json.loads(done.stdout)
    assert (done.returncode, answer["optimal"], "conflicts" in done.stderr) == (3, False, True)
    assert csolve.check("best.rle").status == "right"


def test_a_parent_takes_a_symmetry_and_a_population():
    block, asked = csolve.load_life("block"), {"symmetry": "C4", "population": (5, 12)}
    answer = csolve.find_parent(block, **asked)
    cells = cell_set(answer.parent.cells)
    assert (cells, 5 <= len(cells) <= 12) == ({(c, 1 - r) for r, c in cells}, True)
    assert csolve.check(block, answer).status == "right"
    assert csolve.check(block, answer, population=[3, 3]).status == "wrong"
    grid = csolve.load_life("block", edge="torus", size=(4, 4))
    for engine in ("sat", "cpsat"):
        missed = csolve.find_parent(grid, Settings(engine=engine), population=2)
        assert missed.status == "none_within_bound"


def test_the_stored_checkpoint_is_resumed_under_its_own_stage():
    stored = (TESTS / "stored" / "search-checkpoint-1.jsonl").read_text()
    header, *records = map(json.loads, stored.splitlines())
    asked = header["options"]
    search = LifeSearch(size=asked["size"], period=asked["period"])
    csolve.search_life(search, Settings(checkpoint=write("ledger", stored)), count=asked["count"])
    later = list(map(json.loads, Path("ledger").read_text().splitlines()))[1:]
    assert {record["stage"] for record in later} == {records[0]["stage"]}
