"""A board in one row: flattened by hand, or in the files of Kaggle's contests."""

import json

import numpy as np
import pytest
from helpers import ask, refusal, run, write

import csolve
from csolve import InputError, MissingOptionError

SIDE = 9
BOARD = np.zeros((SIDE, SIDE), int)
BOARD[[2, 3, 4, 4, 4], [3, 4, 2, 3, 4]] = 1


def flat(board):
    return ",".join(map(str, board.ravel()))


def contest(*rows, columns=("stop_",), first=0):
    cells = [f"{name}{number + first}" for name in columns for number in range(SIDE**2)]
    return "\n".join([",".join(["id", "delta", *cells]), *rows]) + "\n"


@pytest.mark.parametrize("text", [flat(BOARD), f"[{flat(BOARD)}]", flat(BOARD).replace(",", "\n")])
def test_a_flat_board_needs_its_size(text):
    with pytest.raises(MissingOptionError, match="9x9"):
        csolve.parse_life(text)
    assert (csolve.parse_life(text, size=(SIDE, SIDE)).to_grid() == BOARD).all()


def test_a_row_can_stay_a_row():
    assert csolve.parse_life(flat(BOARD), size=(1, SIDE**2)).to_grid().shape == (1, SIDE**2)
    assert csolve.parse_life("1,1,1,0").population == 3


def test_an_id_and_a_delta_never_become_cells():
    with pytest.raises(InputError, match="header"):
        csolve.parse_life(f"1,1,{flat(BOARD)}")


def test_each_contest_has_its_own_order_and_edge():
    of_2020 = csolve.parse_life(contest(f"1,1,{flat(BOARD)}"))
    of_2013 = csolve.parse_life(contest(f"1,1,{flat(BOARD.T)}", columns=["stop."], first=1))
    assert (of_2020.grid.edge, of_2013.grid.edge) == ("torus", "dead")
    assert (of_2020.to_grid() == BOARD).all()
    assert (of_2013.to_grid() == BOARD).all()


def test_delta_is_the_default_number_of_generations():
    target = csolve.parse_life(contest(f"7,2,{flat(BOARD)}"))
    parent = csolve.find_parent(target).parent
    assert (csolve.run_life(parent, steps=2).pattern.to_grid() == BOARD).all()
    assert csolve.find_parent(target, generations=1).options["generations"] == 1


def test_a_run_goes_from_the_start_board_to_the_stop_board():
    stop = np.roll(BOARD, (1, 1), (0, 1))
    row = csolve.parse_life(contest(f"1,4,{flat(BOARD)},{flat(stop)}", columns=["start_", "stop_"]))
    assert (csolve.run_life(row).pattern.to_grid() == stop).all()


@pytest.mark.slow
def test_several_rows_are_a_batch():
    write("test.csv", contest(*(f"{number},1,{flat(BOARD)}" for number in (731, 1))))
    assert "--batch" in refusal("life", "parent", "test.csv")
    lines = run("life", "parent", "test.csv", "--batch", "--json").stdout.splitlines()
    answers = [(one["name"], one["line"], one["status"]) for one in map(json.loads, lines)]
    assert answers == [("id 731", 2, "solved"), ("id 1", 3, "solved")]


@pytest.mark.parametrize(
    ("row", "cause"),
    [
        ("1,1,0,1", "4 fields"),
        (f"1,0,{flat(BOARD)}", "delta"),
        (f"1,1,{flat(2 * BOARD)}", "0 or 1"),
    ],
)
def test_a_bad_row_is_named(row, cause):
    with pytest.raises(InputError, match=f"line 2: .*{cause}"):
        csolve.parse_life(contest(row))


def test_a_matrix_in_a_json_object():
    board = {"name": "Sample", "rule": "B36/S23", "cells": [[0, 1, 0]] * 3}
    answer = ask("life", "run", write("life.json", f"```json\n{json.dumps(board)}\n```\n"))
    assert (answer["period"], answer["options"]["rule"]) == (2, "B36/S23")
