"""Exports in every form, and the decoding of replies."""

import gzip
import lzma
import subprocess
from dataclasses import replace
from pathlib import Path

import pytest
from helpers import (
    SMALL_BOARD,
    SMALL_SOLVER,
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
from csolve import InputError

FARMYARD = csolve.load_tiles("farmyard")


def test_an_option_that_an_export_drops_gets_a_note():
    notes = ask("tiles", "tetravex-4x4", "--unique", "--dimacs", "f")["notes"]
    assert notes[-1] == "--unique has no effect on an export."
    done = run("klotski", write("g", SMALL_BOARD), "--count", "--max-moves", 2, "--dimacs", "-")
    assert done.stderr == "--count has no effect on an export.\n"
    assert "cannot go with --picture" in refusal(
        "tiles", "g", "--dimacs", "f", "--picture", "a.svg"
    )


def reply_to(formula):
    done = subprocess.run([*SMALL_SOLVER, formula], capture_output=True, text=True, check=False)
    return write("reply.txt", done.stdout)


@pytest.mark.slow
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


@pytest.mark.slow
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


@pytest.mark.slow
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


@pytest.mark.slow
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


def test_the_encoding_of_an_export_is_as_asked():
    for encoding, fact in (("position", '["tile",'), ("neighbours", '["column",')):
        csolve.export_tiles(FARMYARD, "formula", encoding=encoding)
        assert fact in Path("formula").read_text()
        assert csolve.solve_tiles(FARMYARD, count=True, encoding=encoding).count == 4
    with pytest.raises(InputError, match="no `rim`, `wrap`"):
        csolve.export_tiles(replace(FARMYARD, wrap=True), "formula", encoding="neighbours")
