"""`csolve.Model` by example: its errors, its facts, its settings and its files."""

import json
import re
import threading
from pathlib import Path

import numpy as np
import pytest
from helpers import TESTS, ask, run, write
from pysat.formula import CNF
from pysat.solvers import Solver

import csolve
from csolve import Model, OptionError, Settings
from csolve.solvers.backends.python_sat import INCREMENTAL, ONE_SHOT


def queens(n):
    model = Model()
    queen = {(r, c): model.variable("queen", r, c) for r in range(n) for c in range(n)}
    for k in range(n):
        with model.rule("rows"):
            model.exactly_one(queen[k, c] for c in range(n))
    with model.rule("lines"):
        for one, (r, c) in enumerate(queen, 1):
            for other, (s, d) in enumerate(queen, 1):
                if r < s and abs(c - d) in (0, s - r):
                    model.add([-one, -other])
    return model


def pigeons(n):
    model = Model()
    for pigeon in range(n):
        model.add([model.variable("in", pigeon, hole) for hole in range(n - 1)])
    for hole in range(n - 1):
        model.at_most_one(model["in", pigeon, hole] for pigeon in range(n))
    return model


def reply_to(path):
    with Solver(bootstrap_with=CNF(path).clauses) as solver:
        words = ["SAT\n", *solver.get_model(), 0] if solver.solve() else ["UNSAT"]
    return write("reply", " ".join(map(str, words)))


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda model: model.add([1, 0]), "0 is no literal"),
        (lambda model: model.add([-17]), "variable 17 was never made"),
        (lambda model: model.add([True]), "a literal is a number"),
        (lambda model: model.add([("queen", 0, 0)]), "a literal is a number"),
        (lambda model: model.add(3), "a list of literals"),
        (lambda model: model.at_most_one([1, 2, 99]), "never made"),
        (lambda model: model.exactly(-1, [1, 2]), "`count` must be at least 0"),
        (lambda model: model.between(0, 1.5, [1, 2]), "`most` must be a whole number"),
        (lambda model: model.prefer(0), "0 is no literal"),
        (lambda model: model.variable("queen", 0, 0), "already"),
        (lambda model: model.variable("at", (0, 0)), "texts and whole numbers"),
        (lambda model: model.rule(""), "a rule's name"),
        (lambda model: model.solve(check=lambda facts: False), "a list of faults"),
    ],
)
def test_a_mistake_is_refused_at_its_call_and_changes_nothing(call, message):
    model = queens(4)
    size = model.variables, model.clauses
    with pytest.raises(OptionError, match=message):
        call(model)
    assert (model.variables, model.clauses, model.solve(count=True).count) == (*size, 2)


def test_the_size_limit_holds_at_the_call(monkeypatch):
    model = Model()
    many = model.block(20_000)
    with pytest.raises(csolve.TooLargeError):
        model.exactly(10_000, many)
    monkeypatch.setattr("csolve.base.limits.FORMULA_CLAUSES", 3)
    model = Model()
    for _ in range(3):
        model.add([model.variable()])
    for call in (lambda: model.add([1]), lambda: model.at_most_one([1, 2]), model.variable):
        with pytest.raises(csolve.TooLargeError):
            call()


def test_numpy_numbers_serve_as_literals_and_in_facts():
    model = Model()
    numbers = np.array([model.variable("x", n) for n in np.arange(3)])
    model.add(-numbers[:1])
    model.exactly(np.int64(2), numbers)
    assert json.dumps(model.solve().facts) == '[["x", 1], ["x", 2]]'


def test_settled_facts_are_constants_and_others_are_errors():
    cards = Model.of(csolve.load_tiles("framed-6x6"))
    plan = Model.of(csolve.load_klotski("ane-rouge"), max_moves=1)
    parent = Model.of(csolve.LifePattern([(0, 0), (0, 1), (0, 2)]), margin=1)
    in_corner = {cards["tile", 1, 1, piece, turns] for piece in range(1, 37) for turns in range(4)}
    assert len(in_corner) == 5  # Four corner tiles, and "false".
    assert parent["live", 1, 0, 0] == -parent["live", 1, 1, 0] == -parent["live", 0, 50, 50]
    assert len({plan["at", 0, name, 1, 1] for name in csolve.load_klotski("ane-rouge").pieces}) == 4
    for model, fact in [
        (cards, ("tiel", 1, 1, 1, 0)),
        (cards, ("tile", 0, 1, 1, 0)),
        (cards, ("tile", 1, 1, 37, 0)),
        (cards, ("tile", 1, 1, 1)),
        (plan, ("at", 2, "C", 1, 1)),
        (plan, ("at", 0, "nobody", 1, 1)),
        (parent, ("live", 2, 0, 0)),
        (queens(4), ("queen", 4, 0)),
    ]:
        with pytest.raises(KeyError, match="no fact of this model: its facts are like"):
            model[fact]


def test_an_edge_is_named_from_either_cell():
    model = Model.of(csolve.load_tiles("farmyard"))
    assert model["shows", 1, 1, "right", "cat/head"] == model["shows", 1, 2, "left", "cat/tail"]
    answer = model.solve()
    assert ("shows", 1, 1, "right", answer.decoded.board[0][0].tile.right) in answer.facts


def test_only_the_cost_is_called_optimal():
    model = Model.of(csolve.LifeSearch(size=(4, 4)), largest=True)
    model.add([-model["live", 0, 0, 1]])
    answer = model.solve()
    assert (answer.optimal, answer.decoded.optimal) == (True, False)
    assert answer.decoded.pattern.population == 16 - answer.cost


def test_a_wrong_encoding_is_caught_by_the_puzzles_rules(monkeypatch):
    monkeypatch.setattr("csolve.encodings.tiles.cells.each_tile_is_used_once", lambda *_: None)
    model = Model.of(csolve.TilePuzzle(1, 2, [(1, 1, 1, 1), (2, 3, 4, 5)]))
    with pytest.raises(csolve.SelfCheckError, match="used too often"):
        model.solve()


@pytest.mark.parametrize("solver", INCREMENTAL + ONE_SHOT)
def test_every_back_end_counts_and_explains(solver):
    model = queens(5)
    answer = model.solve(Settings(solver=solver), count=True)
    assert (answer.count, answer.statistics["solver"]) == (10, solver)
    assert answer.statistics["calls"] == 11
    with model.rule("never"):
        model.add([])
    assert model.solve(Settings(solver=solver), why=True).conflict == ("never",)


def test_an_outside_solver(program):
    answer = queens(5).solve(Settings(solver_command=program("cadical")), count=True)
    assert (answer.count, answer.statistics["solver"]) == (10, "cadical")
    assert "conflicts" not in answer.statistics


def test_limits_give_no_verdict():
    model = pigeons(15)
    answer = model.solve(Settings(timeout=1), why=True)
    assert (answer.status, answer.conflict) == ("unknown", None)
    (cancel := threading.Event()).set()
    assert model.solve(Settings(cancel=cancel)).reason == "the task was cancelled"


def test_a_checkpoint_resumes_only_its_own_model():
    model, how = queens(6), Settings(checkpoint="ledger", jobs=2)
    first, again = model.solve(how, count=True), model.solve(how, count=True)
    assert (first.count, again.count, again.statistics) == (4, 4, None)
    assert first.statistics["calls"] > 4
    model.add([-2])
    with pytest.raises(csolve.InputError, match="another puzzle"):
        model.solve(how, count=True)


def test_a_proof_refutes_the_model_or_a_lower_cost():
    assert "has no solution" in pigeons(4).solve(Settings(proof="p")).notes[0]
    model = queens(5)
    for n in range(5):
        model.prefer(model["queen", n, n])
    assert "no solution costs less than 4" in model.solve(Settings(proof="p")).notes[0]
    assert Path(reply_to("p.cnf")).read_text() == "UNSAT"


def test_an_export_of_a_puzzle_is_decoded_with_the_users_facts():
    model = Model.of(csolve.load_klotski("moving-day"), max_moves=17)
    with model.rule('a "rule"\np cnf 1 1 --restart=0'):
        model.add([model.variable("at", "mine\n")])
    model.export("f.cnf")
    answer = csolve.decode("f.cnf", reply_to("f.cnf"))
    assert ("at", "mine\n") in answer.facts
    assert answer.decoded.length == ask("decode", "f.cnf", "reply")["decoded"]["length"] == 17
    assert run("decode", "f.cnf", "reply", "--picture", "plan.svg").returncode == 0
    model.add([-model["at", "mine\n"]])
    model.export("f.cnf")
    answer = csolve.decode("f.cnf", reply_to("f.cnf"))
    assert (answer.status, answer.decoded) == ("unsolvable", None)


def test_the_ranges_of_the_rules_cover_an_export():
    csolve.export_klotski(csolve.load_klotski("ane-rouge"), "f.cnf", max_moves=40)
    text = Path("f.cnf").read_text()
    lines = [line.rpartition('"')[2] for line in text.splitlines() if line.startswith("c rule ")]
    ranges = re.findall(r"(\d+)\.\.(\d+)", " ".join(lines))
    covered = sorted(n for first, last in ranges for n in range(int(first), int(last) + 1))
    assert covered == list(range(1, len(CNF("f.cnf").clauses) + 1))


def test_verbose_gives_the_clauses_of_each_rule():
    assert "clauses: each tile is used once" in run("tiles", "farmyard", "--verbose").stderr
    sizes = {
        ask("tiles", "farmyard", "--at-most-one", name)["statistics"]["clauses"]
        for name in ("product", "pairwise", "ladder")
    }
    assert len(sizes) == 3


@pytest.mark.slow
def test_the_first_lesson_runs_and_its_plan_and_oscillator_play():
    import nbformat
    from nbclient import NotebookClient

    notebook = nbformat.read(TESTS.parent / "docs" / "first-lesson.ipynb", as_version=4)
    NotebookClient(notebook).execute()
    outputs = json.dumps([cell.get("outputs") for cell in notebook.cells])
    assert "92 solutions" in outputs
    assert "Ann or Cat comes" not in outputs
    assert outputs.count("data:image/gif") == 2
