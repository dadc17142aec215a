"""The best board: regions, the beam, a board to start from, and checkpoints."""

from pathlib import Path
from random import Random

import pytest
from helpers import ENGINES, TESTS, ask, planted, refusal, write

import csolve
from csolve import Settings, TilePuzzle
from csolve.formats.tiles.syntax.links import format_link
from csolve.puzzles.tiles.checking import clashes, piece_faults
from csolve.puzzles.tiles.domains import Domains
from csolve.solvers.tiles.beam import Beam
from csolve.solvers.tiles.regions import Regions


def scrambled(side, colours):
    puzzle = planted(side, colours, rotate=True)
    return puzzle, list(puzzle.tiles)


def test_regions_mend_a_board_by_the_rules():
    puzzle, faces = scrambled(5, 6)
    domains = Domains(puzzle, anchor=False)
    regions, board = Regions(domains, Settings(engine="sat")), tuple(map(domains.number.get, faces))
    costs = [len(clashes(puzzle, faces))]
    while len(costs) < 15 and costs[-1]:
        faces = domains.faces(board := regions.refilled(board))
        assert not piece_faults(puzzle, faces)
        costs.append(len(clashes(puzzle, faces)))
    assert costs == sorted(costs, reverse=True)
    assert 2 * costs[-1] < costs[0]


@pytest.mark.slow
@pytest.mark.parametrize("engine", ["auto", "sat", "cpsat", "search"])
def test_best_starts_from_a_board_and_holds_nothing(engine):
    puzzle, faces = scrambled(3, 9)
    write("first", format_link(puzzle, faces))
    answer = csolve.solve_tiles(puzzle, Settings(engine=engine), best=True, from_board="first")
    assert (answer.matched, answer.optimal, answer.engine != "given") == (12, True, True)
    again = csolve.solve_tiles(puzzle, Settings(engine=engine), best=True, from_board=answer)
    assert (again.engine, again.board) == ("given", answer.board)


def test_best_resumes_from_its_checkpoint_and_verifies_it():
    words = "tiles", "mismatch-3x3", "--best", "--checkpoint", "ledger"
    write("ledger", stored := (TESTS / "stored" / "best-checkpoint-1.jsonl").read_text())
    answer = ask(*words)
    assert (answer["matched"], answer["optimal"]) == (10, True)
    assert Path("ledger").read_text().splitlines()[-1] == stored.splitlines()[-1]
    write("ledger", stored.replace('["tile",1,1,', '["tile",1,2,'))
    assert "the checkpoint is damaged" in refusal(*words)


@pytest.mark.parametrize("engine", ENGINES)
def test_the_best_board_of_one_wang_tile(engine):
    puzzle = TilePuzzle(2, 3, [(-1, 1, 2, -1)], rotate=True, mates="sign", reuse=True)
    answer = csolve.solve_tiles(puzzle, Settings(engine=engine), best=True)
    assert (answer.matched, answer.optimal) == (6, True)


def test_a_beam_fills_a_large_wang_board():
    from numpy.random import default_rng

    rng = Random(5)
    tiles = [rng.choices([1, 2, 3, 4], k=4) for _ in range(300)]
    beam = Beam(Domains(TilePuzzle(50, 50, tiles, reuse=True)), range(2500))
    assert len(beam.sweep(2, 5000, default_rng(0)).board) == 2500
