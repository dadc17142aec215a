"""`life run` and the classroom class."""

import numpy as np
import pytest

import csolve
from csolve import InputError, JeuDeLaVie, LifePattern, Settings


@pytest.mark.slow
@pytest.mark.parametrize(
    ("text", "ending"),
    [
        ("2o$2o!", ("still", 1, 1, (0, 0))),
        ("3o!", ("oscillator", 2, 2, (0, 0))),
        ("bo$2bo$3o!", ("spaceship", 4, 4, (1, 1))),
        ("x=3,y=3,rule=B3/S23:T8,8\nbo$2bo$3o!", ("oscillator", 32, 32, (0, 0))),
        ("6bo$2o$bo3b3o!", ("died", 130, None, None)),
        ("x=1,y=1,rule=B0/S:T4\n!", ("oscillator", 2, 2, (0, 0))),
        ("b2o$2o$bo!", ("limit", 10_000, None, None)),
    ],
)
def test_a_run_says_why_it_stopped(text, ending):
    answer = csolve.run_life(csolve.parse_life(text))
    assert (answer.stopped, answer.generation, answer.period, answer.displacement) == ending


def test_steps_gives_that_generation_exactly():
    glider = csolve.load_life("glider")
    far = csolve.run_life(glider, steps=4 * 10**12 + 1).pattern
    assert np.array_equal(far.cells - 10**12, csolve.run_life(glider, steps=1).pattern.cells)
    assert csolve.run_life(csolve.load_life("acorn"), steps=5206).pattern.population == 633
    apart = csolve.parse_life("3o$o$bo99999996$bo$2bo$3o!")
    assert csolve.run_life(apart, steps=500).pattern.population == 10


def test_an_empty_macrocell_has_died():
    empty = csolve.parse_life("[M2] (golly)\n#R B3/S23\n#G 2")
    assert csolve.run_life(empty).stopped == "died"


def test_the_background_is_part_of_what_must_repeat():
    assert csolve.run_life(LifePattern([(0, 0)], rule="B012345678/S")).period == 2


def test_a_very_wide_result_is_refused_as_rle():
    wide = csolve.run_life(csolve.load_life("r-pentomino"), steps=3 * 10**9)
    with pytest.raises(InputError, match="too large for RLE"):
        csolve.save(wide, "wide.rle")


def test_json_leaves_out_cells_that_do_not_fit_in_memory():
    answer = csolve.run_life(csolve.load_life("gosper-gun"), Settings(memory=2**28), steps=10**7)
    assert csolve.to_json(answer)["cells"] is None
    assert "within `memory`" in answer.notes[0]


def test_the_classroom_class_reads_cells_and_applies_the_rule():
    jeu = JeuDeLaVie([[1, 1, 0], [1, 0, 0]])
    assert [jeu.valeur_case(i, j) for i, j in ((0, 1), (-1, 0), (0, -3), (2, 0))] == [1, 0, 0, 0]
    assert (jeu.total_voisins(1, 1), jeu.total_voisins(0, 0), jeu.total_voisins(-1, 0)) == (3, 2, 2)
    assert [jeu.resultat(*pair) for pair in ((0, 3), (0, 2), (1, 2), (1, 4))] == [1, 0, 1, 0]


def test_the_classroom_class_stops_once_nothing_changes(capsys):
    jeu = JeuDeLaVie([[1, 1, 0], [1, 0, 0]])
    jeu.run(50, 0)
    assert jeu.tableau == [[1, 1, 0], [1, 1, 0]]
    assert capsys.readouterr().out == "O O .\nO . .\nO O .\nO O .\n"


@pytest.mark.parametrize("empty", [[], [[]]])
def test_the_classroom_class_runs_an_empty_grid(empty):
    jeu = JeuDeLaVie(empty)
    jeu.run(3, 0)
    assert jeu.tableau == empty


def test_the_classroom_class_names_a_bad_row():
    with pytest.raises(ValueError, match=r"tableau\[1\]"):
        JeuDeLaVie([[0, 1], [2, 0]])
