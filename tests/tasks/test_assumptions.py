"""A "no" names the defaults that it rests on."""

import pytest
from helpers import ask, lines, run, write


@pytest.mark.slow
@pytest.mark.parametrize(
    ("words", "text", "advice"),
    [
        ("tiles", "1 2 9|1 2 3 4|1 2 3 4", "--rotate lets them turn"),
        ("tiles", "2 2|0 0 1 2|0 0 1 2|0 0 1 2|0 0 1 2", "--no-frame"),
        ("klotski", ".XX.|.XX.|ccc#", "add 'goal:'"),
        ("klotski", "..B...|..B...|AAB...|......|CCCC..|......", "kept to their axis"),
        ("life parent", "111|111|111", "--edge plane"),
    ],
)
def test_a_no_names_what_it_assumed(words, text, advice):
    write("puzzle", lines(text))
    assert advice in " ".join(ask(*words.split(), "puzzle", code=1)["notes"])
    assert advice in run(*words.split(), "puzzle", "--quiet").stdout


def test_what_the_user_chose_is_no_assumption():
    write("puzzle", lines("1 2 9|1 2 3 4|1 2 3 4"))
    _reading, advice = ask("tiles", "puzzle", "--no-rotate", "--sides", "rtlb", code=1)["notes"]
    assert "--why" in advice
    assert len(ask("tiles", "tetravex-4x4")["notes"]) == 1
