"""Exported formulas under all options at once: their models against brute force."""

import json
from dataclasses import replace
from itertools import islice
from pathlib import Path
from unittest import mock

import pytest
from brute_force import klotski, life, search, tiles
from generators.klotski import plan_cases
from generators.life import parent_cases, widest_margin_tried
from generators.search import search_cases
from generators.tiles import tile_cases
from helpers import write
from hypothesis import assume, given
from hypothesis import strategies as st
from pysat.solvers import Solver

import csolve

pytestmark = pytest.mark.slow

MOST_MODELS = 300
with_cubes = st.sampled_from(["dimacs", "icnf"])


def models_of(path):
    """One model for each way to set the facts. In iCNF, each must lie in exactly one cube."""
    facts, cubes, found = [], [], []
    with Solver(name="minisat22") as solver:
        for line in Path(path).read_text().splitlines():
            words = line.split()
            if line.startswith("c var "):
                facts.append(int(words[2]))
            elif words[0] == "a":
                cubes.append(set(map(int, words[1:-1])))
            elif words[0] not in "cp":
                solver.add_clause(list(map(int, words[:-1])))
        for fact in facts:
            solver.add_clause([fact, -fact])
        while len(found) <= MOST_MODELS and solver.solve():
            model = solver.get_model()
            model += range(-len(model) - 1, -max(facts, default=0) - 1, -1)
            found.append(model)
            assert not cubes or sum(cube <= set(model) for cube in cubes) == 1
            solver.add_clause([-model[fact - 1] for fact in facts])
    return found


def check_export(export, solutions, refusal):
    """`export` takes a path and `symmetry_breaking`. `refusal` is the status of a "no"."""
    assume(solutions <= MOST_MODELS)
    for breaks in (False, True):
        export("formula", symmetry_breaking=breaks)
        models = models_of("formula")
        assert bool(models) == bool(solutions)
        says_what_is_missing = "c note Left out" in Path("formula").read_text()
        assert len(models) == solutions or (breaks and says_what_is_missing)
        reply = f"s SATISFIABLE\nv {json.dumps(models[-1])[1:-1]} 0" if models else "UNSAT"
        answer = csolve.decode("formula", write("reply", reply.replace(",", "")))
        assert answer.status in (["solved"] if models else refusal)


@given(tile_cases(), with_cubes)
def test_the_models_are_the_boards(case, form):
    puzzle, encoding = case.puzzle, case.asked["encoding"] if form == "dimacs" else None
    boards = list(islice(tiles.boards(puzzle), MOST_MODELS + 1))

    def export(path, **how):
        csolve.export_tiles(puzzle, path, form=form, encoding=encoding, **how)

    check_export(export, len(boards), ["unsolvable"])


@given(plan_cases(), st.integers(0, 4), st.sampled_from([0, 32]))
def test_the_models_are_the_plans(case, max_moves, shallow):
    puzzle, metric = case.puzzle, case.asked["metric"]

    def export(path, **how):
        with mock.patch("csolve.encodings.klotski.bounded.SHALLOW", shallow):
            csolve.export_klotski(puzzle, path, metric=metric, max_moves=max_moves, **how)

    plans = klotski.plans_within(puzzle, metric or puzzle.metric, max_moves)
    check_export(export, plans, ["none_within_bound"])


@given(search_cases(), with_cubes)
def test_the_models_are_the_finds(case, form):
    puzzle = replace(case.puzzle, one_object=False)  # No formula says that.

    def export(path, **how):
        csolve.export_search(puzzle, path, form=form, **how)

    check_export(export, len(search.finds(puzzle)), ["none_within_bound"])


@given(parent_cases(), with_cubes)
def test_the_models_are_the_ancestors(case, form):
    pattern = case.puzzle
    asked = {name: case.asked[name] for name in ("generations", "symmetry", "population")}
    margin = case.asked["margin"]
    asked["margin"] = widest_margin_tried(pattern) if margin is None else margin

    def export(path, **how):
        csolve.export_life(pattern, path, form=form, **asked, **how)

    ancestors = life.ancestors_as_asked(pattern, asked, asked["margin"])
    check_export(export, len(ancestors), ["none_within_bound", "unsolvable"])
