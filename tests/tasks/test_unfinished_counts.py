"""A count that meets a limit keeps what it has."""

import threading

import pytest
from helpers import planted

import csolve
from csolve import Settings


@pytest.mark.slow
@pytest.mark.parametrize("more", [{}, {"jobs": 2}, {"engine": "sat"}])
def test_an_unfinished_count_says_how_far_it_came(more):
    cancel = threading.Event()

    def enough(news):
        if "boards" in news.text or (news.share or 0) > 0.01:
            cancel.set()

    how = Settings(**{"engine": "search"} | more, progress=enough, cancel=cancel)
    answer = csolve.solve_tiles(
        planted(4, 2) if more == {"engine": "sat"} else planted(5, 2 + bool(more)), how, count=True
    )
    assert (answer.status, answer.count) == ("unknown", None)
    assert csolve.to_json(answer)["at_least"] == answer.at_least > 1
    assert f"{answer.at_least:,} solutions found so far" in answer.verdict()


def test_an_unfinished_count_of_plans_keeps_the_plan():
    def enough(news):
        if "plans so far" in news.text and not news.text.startswith("1 "):
            cancel.set()

    cancel, dots = threading.Event(), "\n".join(["." * 12] * 11)
    puzzle = csolve.parse_klotski(f"A{'.' * 11}\n{dots}\ngoal:\n{dots}\n{'.' * 11}A")
    answer = csolve.solve_klotski(
        puzzle, Settings(progress=enough, cancel=cancel), strategy="unroll", count=True
    )
    assert (answer.status, answer.length, answer.count) == ("unknown", 22, None)
    assert 1 < answer.at_least < 705_432
