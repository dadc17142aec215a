"""`life run` and the classroom class."""

import numpy as np
import pytest

import csolve
from csolve import JeuDeLaVie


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


def test_the_classroom_class(capsys):
    jeu = JeuDeLaVie([[1, 1, 0], [1, 0, 0]])
    assert [jeu.valeur_case(i, j) for i, j in ((0, 1), (-1, 0), (0, -3), (2, 0))] == [1, 0, 0, 0]
    assert (jeu.total_voisins(1, 1), jeu.total_voisins(0, 0), jeu.total_voisins(-1, 0)) == (3, 2, 2)
    assert [jeu.resultat(*pair) for pair in ((0, 3), (0, 2), (1, 2), (1, 4))] == [1, 0, 1, 0]
    jeu.run(50, 0)
    assert jeu.tableau == [[1, 1, 0], [1, 1, 0]]
    assert capsys.readouterr().out == "O O .\nO . .\nO O .\nO O .\n"  # It stopped early.
    for empty in ([], [[]]):
        (jeu := JeuDeLaVie(empty)).run(3, 0)
        assert jeu.tableau == empty
    with pytest.raises(ValueError, match=r"tableau\[1\]"):
        JeuDeLaVie([[0, 1], [2, 0]])
