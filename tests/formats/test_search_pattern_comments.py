"""Whether a comment on its own line parts the generations of a search pattern."""

import pytest

import csolve
from csolve.formats.life.search import parse_search


def read(text):
    return parse_search(text.replace("|", "\n"))


def test_a_comment_parts_two_generations():
    search = read("# before|0 0 0|0 * 0|0 0 0|# after|0 0 0|0 1 0|0 0 0")
    assert search == read("0 0 0|0 * 0|0 0 0||0 0 0|0 1 0|0 0 0")
    assert "The comment on line 5 parts two generations." in search.notes


@pytest.mark.parametrize("after", ["", "||0 0|0 0|1 1"])
def test_a_comment_that_would_leave_uneven_generations_parts_none(after):
    search = read(f"0 *|# the rotor|* *|* 0{after}")
    assert search == read(f"0 *|* *|* 0{after}")
    assert "The comment on line 2 lies within a generation." in search.notes


def test_a_matrix_of_such_generations_gets_a_note():
    pattern = csolve.parse_life("0 1\n1 1\n# after\n1 1\n1 1\n")
    assert "life search" in pattern.notes[-1]
