"""Each rule of a sliding board, in each engine."""

import pytest
from helpers import sliding

import csolve
from csolve import Settings


@pytest.mark.parametrize("engine", ["sat", "cpsat", "search"])
@pytest.mark.parametrize(
    ("text", "steps", "moves"),
    [
        ("alike: a b|ab|.c|goal:|ac|b.", 3, 3),
        ("alike: a b|alike: c d|ac.|bd.|goal:|da.|cb.", 12, 6),
        ("vertical: b|Xb.|cd.|goal:|..X|...", 4, 3),
        ("horizontal: b|.bb.|Xbb.|#..#|goal:|....|...X|....", 8, 4),
        ("gate: X Y|XYa|---|...|goal:|...|...|YX.", 6, 2),
        ("gate: X|gate: Y|XYa|---|...|goal:|...|...|YX.", 6, 2),
        ("parts: X|XaX.|....|..b.|goal:|....|....|X.X.", 3, 2),
        ("empty: 2,1 2,2|Xa.|bc.|goal:|..X|...", 6, 4),
        ("empty: 1,1|ab.", 2, 2),
    ],
)
def test_each_rule_in_each_engine(text, steps, moves, engine):
    puzzle = sliding(text)
    in_steps = csolve.solve_klotski(puzzle, Settings(engine=engine), metric="step")
    in_moves = csolve.solve_klotski(puzzle, Settings(engine=engine), metric="move")
    assert (in_steps.length, in_steps.optimal) == (steps, True)
    assert (in_moves.length, in_moves.optimal) == (moves, True)
    for name in ("plan.svg", "plan.html"):
        csolve.draw(in_steps, name)
