"""Exports that users add to: what they leave out, and what `decode` then says."""

import re
from pathlib import Path

import pytest
from helpers import TESTS, ask, refusal, run, write

import csolve

FARMYARD = csolve.load_tiles("farmyard")


def decoded(text):
    return csolve.decode(write("changed", text), write("reply", "s UNSATISFIABLE\n"))


def exported(form):
    csolve.export_tiles(FARMYARD, "formula", form=form)
    return Path("formula").read_text()


def without_last_line(text):
    return "".join(text.splitlines(keepends=True)[:-1])


def one_more_clause(text):
    header = re.sub(r"(?m)^(p cnf \d+) (\d+)", lambda m: f"{m[1]} {int(m[2]) + 1}", text)
    return f"{header}-1 0\n"


@pytest.mark.parametrize(
    ("form", "change"),
    [
        ("dimacs", one_more_clause),
        ("dimacs", lambda text: f"{text}1 0\n"),
        ("dimacs", lambda text: f"{without_last_line(text)}1 0\n"),
        ("dimacs", lambda text: text.replace("pig/tail", "cat/tail", 1)),
        ("wcnf", lambda text: f"{text}h 1 0\n"),
        ("dimacs", lambda text: text.replace("\np cnf", "\n1 0\np cnf")),
        ("wcnf", lambda text: text.replace("\nc size", "\nh 1 0\nc size")),
        ("icnf", without_last_line),
        ("icnf", lambda text: f"{text}1 0\n"),
    ],
)
def test_a_changed_formula_with_no_model_proves_nothing(form, change):
    text = exported(form)
    assert decoded(text).status == "unsolvable"
    answer = decoded(change(text))
    assert answer.status == "unknown"
    assert "not the one that csolve exported" in answer.reason


@pytest.mark.parametrize(
    "change",
    [
        lambda text: text.replace("\n", "\r\n"),
        lambda text: text.replace(" 0\n-", " 0 -"),
        lambda text: f"{text}c a remark of my own\n",
    ],
)
def test_another_layout_is_no_change(change):
    assert decoded(change(exported("dimacs"))).status == "unsolvable"


def test_an_older_formula_cannot_tell():
    older = re.sub(r"(?m)^c digest .*\n", "", exported("dimacs"))
    assert decoded(one_more_clause(older)).status == "unsolvable"
    with pytest.raises(csolve.InputError, match="more clauses than its header says"):
        decoded(f"{older}1 0\n")


def test_the_stored_digest_still_holds():
    formula = TESTS / "stored" / "digest-1.cnf"
    assert decoded(formula.read_text()).status == "unsolvable"
    assert decoded(one_more_clause(formula.read_text())).status == "unknown"


@pytest.mark.slow
@pytest.mark.parametrize(
    "words",
    ["tiles farmyard", "klotski moving-day --max-moves 3", "life search --size 3"],
)
def test_the_notes_say_what_is_left_out(words):
    broken = run(*words.split(), "--dimacs", "-").stdout
    assert "c note Left out: " in broken
    assert "Left out" not in run(*words.split(), "--dimacs", "-", "--no-symmetry-breaking").stdout
    assert "is for an export" in refusal(*words.split(), "--no-symmetry-breaking")


def test_a_deep_export_says_that_no_solver_will_finish():
    def notes(board):
        return " ".join(ask("klotski", board, "--max-moves", 50, "--dimacs", "f")["notes"])

    assert "too deep" not in notes("ane-rouge")
    assert "too deep" in notes("fifteen")
    assert "too deep" in Path("f").read_text()
