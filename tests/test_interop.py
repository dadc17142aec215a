"""Exports, decoding, outside solvers, back ends and proofs."""

import gzip
import json
import lzma
import shlex
import subprocess
import sys
from dataclasses import replace
from pathlib import Path

import dratify
import pytest
from helpers import (
    FOURTEEN_STEPS,
    SMALL_BOARD,
    STUCK_BOARD,
    TESTS,
    ask,
    planted,
    refusal,
    run,
    write,
)
from pysat.examples.rc2 import RC2
from pysat.formula import WCNF
from pysat.solvers import Cadical195

import csolve
from csolve import InputError, Settings, SolverError
from csolve.solvers.backends.outside import command_words
from csolve.solvers.backends.python_sat import INCREMENTAL, ONE_SHOT, PROVING

SMALL_SOLVER = [sys.executable, str(TESTS / "small_solver.py")]
TINY_EDEN = "x=3,y=3,rule=B3/S23:P3,3\n3o$3o$3o!"


def reply_to(formula):
    done = subprocess.run([*SMALL_SOLVER, formula], capture_output=True, text=True, check=False)
    return write("reply.txt", done.stdout)


def does_every_job(settings):
    small = csolve.parse_klotski(SMALL_BOARD)
    for strategy in ("frontier", "unroll"):
        corridor = csolve.parse_klotski("A.\n..\n\ngoal:\n..\n.A\n")
        answer = csolve.solve_klotski(corridor, settings, strategy=strategy, count=True)
        assert (answer.length, answer.count, answer.engine) == (2, 2, "sat")
    assert (
        csolve.solve_klotski(small, settings, max_moves=3, strategy="unroll").status
        == "none_within_bound"
    )
    assert csolve.solve_tiles(csolve.load_tiles("tetravex-4x4"), settings, count=True).count == 1
    assert csolve.solve_tiles(csolve.load_tiles("mismatch-3x3"), settings).status == "unsolvable"
    assert csolve.solve_tiles(csolve.load_tiles("mismatch-3x3"), settings, best=True).matched == 10
    assert (
        csolve.find_parent(csolve.load_life("block"), settings, smallest=True).parent.population
        == 3
    )
    assert csolve.decide_eden(csolve.parse_life(TINY_EDEN), settings, shrink=True).minimal


@pytest.mark.parametrize("name", INCREMENTAL + ONE_SHOT)
def test_every_backend_does_every_job(name):
    does_every_job(Settings(solver=name))
    answer = csolve.solve_klotski(
        csolve.parse_klotski(FOURTEEN_STEPS), Settings(solver=name), metric="move"
    )
    assert answer.length == 13


@pytest.mark.parametrize("mood", [[], ["glucose:{out}"]])
def test_an_outside_script_does_every_job(mood):
    does_every_job(Settings(solver_command=shlex.join([*SMALL_SOLVER, *mood])))


def test_a_command_on_windows_keeps_its_backslashes_and_loses_its_quotes(monkeypatch):
    with monkeypatch.context() as windows:
        windows.setattr("shutil.which", lambda name: name)
        windows.setattr("sys.platform", "win32")
        words = command_words(r'"C:\Program Files\cadical.exe" -q')
    assert words == [r"C:\Program Files\cadical.exe", "-q", "{cnf}"]


@pytest.mark.parametrize("name", ["cadical", "minisat", "picosat"])
def test_debians_solvers_work_by_name(program, name):
    program(name)
    does_every_job(Settings(solver_command=name))


@pytest.mark.parametrize(
    ("mood", "code"), [("crash", 4), ("lie", 4), ("silent", 3), ("own-limit", 3), ("no-model", 3)]
)
def test_a_misbehaving_solver_is_never_a_verdict(mood, code):
    done = run("tiles", "tetravex-4x4", "--solver-command", shlex.join([*SMALL_SOLVER, mood]))
    assert done.returncode == code
    assert "No solution" not in done.stdout


def test_a_solver_command_is_not_a_shell_command():
    assert "no program" in refusal("tiles", "tetravex-4x4", "--solver-command", "no-such-solver")
    run("tiles", "tetravex-4x4", "--solver-command", shlex.join(SMALL_SOLVER) + " ; touch made")
    assert not Path("made").exists()
    assert "cadical195" in refusal("tiles", "tetravex-4x4", "--solver", "cadical")


@pytest.mark.parametrize(
    ("words", "expected", "code"),
    [
        (["klotski", "grid", "--max-moves", 7], {"status": "solved", "optimal": False}, 0),
        (
            ["klotski", "grid", "--max-moves", 1, "--metric", "move"],
            {"status": "none_within_bound", "lower_bound": 2},
            1,
        ),
        (["tiles", "framed-6x6", "--pin", "1,1,17"], {"status": "solved"}, 0),
        (["tiles", "large"], {"status": "solved"}, 0),
        (["tiles", "mismatch-3x3"], {"status": "unsolvable"}, 1),
        (
            ["life", "parent", "open", "--margin", 1, "--generations", 2],
            {"status": "solved", "margin": 1},
            0,
        ),
        (
            ["life", "parent", "open", "--edge", "torus", "--size", "5x6"],
            {"status": "solved", "margin": None},
            0,
        ),
        (["life", "parent", "eden-eker", "--margin", 0], {"status": "none_within_bound"}, 1),
        (["life", "eden", "eden-eker"], {"status": "garden_of_eden"}, 0),
        (["life", "eden", "glider"], {"status": "has_predecessor"}, 1),
        (["life", "eden", "glider", "--rule", "B36/S23"], {"status": "unknown"}, 3),
    ],
)
def test_the_round_trip(words, expected, code):
    write("grid", SMALL_BOARD)
    write("open", "...\n.O?\n.OO\n")
    csolve.save(planted(9, 40), "large")
    assert ask(*words, "--dimacs", "f.cnf")["status"] == "exported"
    answer = ask("decode", "f.cnf", reply_to("f.cnf"), "-o", "answer.json", code=code)
    assert {name: answer[name] for name in expected} == expected
    assert not {"finite", "reach", "corner"} & answer["options"].keys()
    if answer["status"] == "solved":
        assert csolve.check(words[2 if words[0] == "life" else 1], "answer.json").status == "right"
    elif answer["status"] not in ("unknown", "has_predecessor"):
        assert "outside solver's word" in answer["notes"][-1]


@pytest.mark.parametrize(("period", "code"), [(2, 0), (3, 1)])
@pytest.mark.parametrize("box", [["--size", "4x4"], ["pattern"]])
def test_the_round_trip_of_a_search(box, period, code):
    write("pattern", "1 a * 0\na * * *\n* * * *\n0 * * *")
    ask("life", "search", *box, "--period", period, "--symmetry", "c2", "--dimacs", "f.cnf")
    answer = ask("decode", "f.cnf", reply_to("f.cnf"), "-o", "find.json", code=code)
    assert answer["status"] == ("none_within_bound" if code else "solved")
    assert code or "oscillator" in csolve.check("find.json").claim


def test_replies_of_every_style_and_those_that_do_not_fit():
    csolve.export_tiles(csolve.load_tiles("tetravex-4x4"), "f.cnf")
    model = Path(reply_to("f.cnf")).read_text().split()[3:-1]
    true = [word for word in model if word[0] != "-"]
    for text in (
        "SAT\n{} 0\n",
        "c hi\ns SATISFIABLE\nv {}\nv 0\n",
        "{} 0\n",
        "o 9\nv 1\no 1\nv {}\ns UNKNOWN",
    ):
        for literals in (model, true, true[:16]):
            assert (
                csolve.decode("f.cnf", write("r", text.format(" ".join(literals)))).status
                == "solved"
            )
    for text in ("", "c timeout\n", "s UNKNOWN\n", "INDET\n", "s SATISFIABLE\n"):
        assert csolve.decode("f.cnf", write("r", text)).status == "unknown"
    for literals in (true[:15], [*true, "99999"], [*true, f"-{true[0]}"], ["1", "2", "3"]):
        with pytest.raises(InputError, match="model"):
            csolve.decode("f.cnf", write("r", f"s SATISFIABLE\nv {' '.join(literals)} 0\n"))
    write("cut.cnf", Path("f.cnf").read_text().rsplit("\n", 9)[0])
    with pytest.raises(InputError, match="cut short"):
        csolve.decode("cut.cnf", write("r", "UNSAT\n"))
    with pytest.raises(InputError, match="upgrade csolve"):
        csolve.decode(write("new.cnf", "c csolve formula 2\n"), "r")


def test_equal_input_gives_equal_bytes_and_users_text_stays_a_comment():
    puzzle = replace(csolve.parse_klotski(SMALL_BOARD.replace("B", "é")), title="x\np cnf 1 1\r1 0")
    csolve.save(puzzle, "grid")
    for name in ("a.cnf", "a.cnf.gz", "b.cnf.gz", "a.cnf.xz"):
        assert run("klotski", "grid", "--max-moves", 5, "--dimacs", name).returncode == 0
    text = Path("a.cnf").read_bytes()
    assert text.isascii()
    assert text.count(b"\np ") == 1
    assert text.decode() == run("klotski", "grid", "--max-moves", 5, "--dimacs", "-").stdout
    assert Path("a.cnf.gz").read_bytes() == Path("b.cnf.gz").read_bytes()
    assert (
        gzip.decompress(Path("a.cnf.gz").read_bytes())
        == lzma.decompress(Path("a.cnf.xz").read_bytes())
        == text
    )
    assert csolve.decode("a.cnf.xz", reply_to("a.cnf")).length == 5


def test_wcnf_has_the_same_optimum_and_decodes():
    csolve.export_tiles(csolve.load_tiles("mismatch-3x3"), "best.wcnf", form="wcnf")
    csolve.export_life(csolve.load_life("block"), "least.wcnf", margin=1, form="wcnf")
    answers = []
    for name in ("best.wcnf", "least.wcnf"):
        model = RC2(WCNF(from_file=name)).compute()
        digits = "".join("01"[literal > 0] for literal in model)
        answers.append(csolve.decode(name, write("r", f"o 2\ns OPTIMUM FOUND\nv {digits}\n")))
    assert (answers[0].matched, answers[0].optimal, answers[1].parent.population) == (10, False, 3)


def test_a_cpsat_model_loads_and_has_the_same_answer():
    from ortools.sat.python import cp_model

    def solved():
        model, solver = cp_model.CpModel(), cp_model.CpSolver()
        assert model.proto.parse_text_format(Path("m.txt").read_text())
        solver.parameters.catch_sigint_signal = False
        return solver.solve(model), solver.objective_value

    csolve.export_tiles(csolve.load_tiles("mismatch-3x3"), "m.txt", form="cpsat-model", best=True)
    assert solved() == (cp_model.OPTIMAL, 10)
    for bound, status in ((4, cp_model.INFEASIBLE), (5, cp_model.OPTIMAL)):
        csolve.export_klotski(
            csolve.parse_klotski(SMALL_BOARD), "m.txt", max_moves=bound, form="cpsat-model"
        )
        assert solved()[0] == status


@pytest.mark.parametrize(
    "words",
    [
        ["tiles", "framed-6x6"],
        ["life", "parent", "glider", "--margin", 1],
        ["life", "search", "--size", 6, "--symmetry", "C2"],
    ],
)
def test_icnf_cubes_are_disjoint_and_cover_the_formula(words):
    answer = ask(*words, "--icnf", "f.icnf")
    lines = [line.split() for line in Path("f.icnf").read_text().splitlines() if line[0] != "c"]
    assert lines[0] == ["p", "inccnf"]
    solver = Cadical195(
        bootstrap_with=[list(map(int, line[:-1])) for line in lines[1:] if line[0] != "a"]
    )
    cubes = [list(map(int, line[1:-1])) for line in lines if line[0] == "a"]
    assert len(cubes) == answer["cubes"] > 16
    assert any(solver.solve(cube) for cube in cubes)
    assert not any(
        solver.solve(one + other) for one in cubes[::9] for other in cubes if other != one
    )
    solver.append_formula([[-literal for literal in cube] for cube in cubes])
    assert not solver.solve()


def proof_checks(proof):
    return dratify.check_proof(dratify.parse_dimacs(Path("p.drat.cnf").read_text()), proof).ok


@pytest.mark.parametrize(
    ("words", "code"),
    [
        (["tiles", "odd"], 1),
        (["life", "eden", "full"], 0),
        (["life", "search", "--size", 4, "--period", 3], 1),
        (["life", "search", "--size", 5, "--largest"], 0),
        (["klotski", "grid"], 0),
        *((["klotski", "grid", "--max-moves", 12, "--solver", name], 1) for name in PROVING),
    ],
)
def test_an_independent_checker_accepts_the_proof_and_rejects_it_truncated(words, code):
    write("grid", FOURTEEN_STEPS)
    write("full", "x=4,y=4,rule=B3/S23:T4\n4o$4o$4o$3o!")
    csolve.save(planted(4, 6, seed=5, random=True), "odd")
    answer = ask(*words, "--proof", "p.drat", code=code)
    assert "p.drat refutes p.drat.cnf" in answer["notes"][-1]
    lines = Path("p.drat").read_text().splitlines()
    assert proof_checks("\n".join(lines))
    assert not proof_checks("\n".join([*lines[: len(lines) // 10], "0"]))
    if words == ["klotski", "grid"]:
        assert '"max_moves": 13' in Path("p.drat.cnf").read_text()


def test_where_there_is_no_proof_it_says_so():
    assert "No proof was written" in ask("tiles", "tetravex-4x4", "--proof", "p.drat")["notes"][-1]
    assert (
        "--certificate"
        in ask("klotski", write("g", STUCK_BOARD), "--proof", "p.drat", code=1)["notes"][-1]
    )
    assert not list(Path().glob("*drat*"))
    for name in ("kissat404", "maplesat"):
        assert name in refusal("tiles", "tetravex-4x4", "--proof", "p", "--solver", name)
    ask("tiles", write("t", "1 2 2\n1 1 2 1\n1 1 2 1\n"), "--proof", "p.drat", code=1)
    assert proof_checks(Path("p.drat").read_text())  # Propagation alone refutes this one.
    ask("tiles", "t", "--frame", "--proof", "p.drat", code=1)
    assert proof_checks(Path("p.drat").read_text())  # This formula holds the empty clause.


def test_the_classic_optimum_is_certified_and_tampering_is_caught():
    ask("klotski", "ane-rouge", "--certificate", "c.json")
    assert csolve.check("ane-rouge", "c.json").claim == "the plan of 116 steps is optimal"
    ask("klotski", write("grid", FOURTEEN_STEPS), "--certificate", "c.json")
    honest = json.loads(Path("c.json").read_text())
    layers, moves = honest["layers"], honest["moves"]
    back = {
        "piece": moves[0]["piece"],
        "path": moves[0]["path"].translate(str.maketrans("UDLR", "DURL")),
    }
    for change, fault in (
        ({"layers": [*layers[:5], layers[5][1:], *layers[6:]]}, "layer 4 is not closed"),
        ({"layers": layers[:-2]}, "not closed"),
        ({"layers": layers[1:]}, "layer 0 is not the start"),
        ({"layers": []}, "layer 0 is not the start"),
        ({"layers": [*layers[:3], [*layers[3], [0] * 10], *layers[4:]]}, "does not fit"),
        ({"moves": moves[1:]}, "move"),
        ({"moves": [moves[0], back, *moves]}, "not closed"),
        ({"moves": None}, "not closed"),
        ({"metric": "move"}, "not closed"),
    ):
        assert fault in csolve.check("grid", write("t.json", json.dumps(honest | change))).faults[0]
    assert run("check", "century", "c.json").returncode == 1


def test_a_library_caller_gets_a_solver_error_for_a_crash():
    with pytest.raises(SolverError, match="exit code"):
        csolve.solve_tiles(
            planted(2, 3), Settings(solver_command=shlex.join([*SMALL_SOLVER, "crash"]))
        )
