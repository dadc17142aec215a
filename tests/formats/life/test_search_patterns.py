"""Search patterns, as Logic Life Search has them."""

import pytest
from generators.life import rules
from helpers import ask, lines, refusal, write
from hypothesis import given
from hypothesis import strategies as st

import csolve
from csolve import InputError, LifeSearch
from csolve.puzzles.life.searches.life_search import PatternCell


@given(rules(1), st.data())
def test_a_saved_search_pattern_reads_back(rule, data):
    names = st.sampled_from(["*"] * 6 + ["1", "a", "b"])
    words = st.builds(PatternCell, names, st.booleans(), st.booleans())
    generation = st.tuples(words, words, words, words)
    pattern = data.draw(st.tuples(generation, generation))
    search = LifeSearch(size=(2, 2), rule=rule, pattern=pattern)
    csolve.save(search, "pattern")
    assert csolve.load_search("pattern", rule=str(rule)) == search


@pytest.mark.slow
@pytest.mark.parametrize(
    "text",
    [
        "0 0 0|a a a|0 0 0||0 * 0|0 1 0|0 * 0",
        "A blinker|# from a row|0,0,0,|a,--a,a # tied|0,0,0|,,||0,*,0|0,-0,0|0,*,0",
        '"0";"0";"0"|x;x;x|0;0;0|;;|0;*;0|0;1;0|0;*;0',
    ],
)
def test_a_search_file_is_completed_and_life_run_names_the_command(text):
    answer = ask("life", "search", write("pattern", lines(text)), "-o", "find.rle")
    assert answer["generations"] == [[[1, 0], [1, 1], [1, 2]], [[0, 1], [1, 1], [2, 1]]]
    assert ask("check", "pattern", "find.rle")["status"] == ask("check", "find.rle")["status"]
    assert ask("life", "search", "pattern", "--period", 1, code=1)["cells"] is None
    assert "use 'csolve life search'" in refusal("life", "run", "pattern")


@pytest.mark.parametrize("comment", ["# Rule B36/S23", "#C rule: B36/S23", "#R 23/36"])
def test_a_comment_states_the_rule(comment):
    assert str(csolve.parse_search(lines(f"{comment}|* *||* *")).rule) == "B36/S23"


def test_the_notes_say_how_a_file_was_read():
    search = csolve.parse_search(lines("* l|1 O"))
    assert "2 variables: 'l', 'O'" in search.notes[0]
    assert "follows no rule" in search.assumed[0]
    assert "--period" in csolve.parse_search(lines("* *|* *"), shift=(1, 0)).assumed[0]
    assert csolve.parse_search(lines("a b|b a"), period=1).size == (2, 2)
    assert "csolve life search" in refusal("life", "run", write("stars", lines("* *|* *")))


def test_known_generations_given_to_life_run_get_a_note():
    assert "csolve life search" in csolve.parse_life(lines("1 1|1 1||1 1|1 1")).notes[-1]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("* *|* *||* *", "line 4: this generation has 1 rows"),
        ("* *|*", "line 2: this row has 1 cells"),
        ("0*0|*|1", "line 1: '0\\*0' looks like several cells"),
        ("* ?|1 ?", "line 1: '\\?' is not a cell"),
        ("*,,*|*,*", "line 1: a field is blank"),
        ("1 2 3|4 5 6", "no search pattern"),
        ("0000|0110", "line 1: '0000' looks like several cells"),
        ("*\t\t*|*\t*", "line 1: a field is blank"),
        ("* 1!|* *", "line 1: '1!' is not a cell"),
        ("rule: B3/S23|* *", "line 1: 'rule: B3/S23' is not a row"),
        ("Generation 0|* * *", "line 1: 'Generation 0' is not a row"),
        ("# rule: B3/S23|#R 23/36|* *", "line 2: this rule differs"),
    ],
)
def test_a_bad_search_file_names_its_line(text, cause):
    with pytest.raises(InputError, match=cause):
        csolve.parse_search(lines(text))


def read(text, **options):
    return csolve.parse_search(text.replace("|", "\n"), **options)


def test_a_comment_separates_two_generations():
    search = read("# before|0 0 0|0 * 0|0 0 0|# after|0 0 0|0 1 0|0 0 0")
    assert search == read("0 0 0|0 * 0|0 0 0||0 0 0|0 1 0|0 0 0")
    assert "The comment on line 5 parts two generations." in search.notes


@pytest.mark.parametrize("after", ["", "||0 0|0 0|1 1"])
def test_a_comment_that_would_leave_uneven_generations_separates_none(after):
    search = read(f"0 *|# the rotor|* *|* 0{after}", period=2)
    assert search == read(f"0 *|* *|* 0{after}", period=2)
    assert "The comment on line 2 lies within a generation." in search.notes


def test_a_generation_that_lacks_a_row_is_not_joined_to_the_one_before():
    with pytest.raises(InputError, match="line 5: this generation has 2 rows"):
        read("* * *|* * *|* * *|# next|0 1 0|0 1 0")


def test_a_matrix_that_a_comment_splits_like_generations_gets_a_note():
    pattern = csolve.parse_life("0 1\n1 1\n# after\n1 1\n1 1\n")
    assert "life search" in pattern.notes[-1]
