"""`JeuDeLaVie`: the class that a French school exercise specifies, on a grid with a dead edge."""

import time
from itertools import product

import click
import numpy as np

from csolve.base.errors import InputError
from csolve.puzzles.life.rules.convolution import convolve
from csolve.puzzles.life.rules.rule import CONWAY


class JeuDeLaVie:
    """`tableau` is the current grid, as a list of lists of 0 and 1.

    >>> jeu = JeuDeLaVie([[0, 0, 0], [1, 1, 1], [0, 0, 0]])
    >>> jeu.tour()
    >>> jeu.tableau
    [[0, 1, 0], [0, 1, 0], [0, 1, 0]]
    """

    def __init__(self, tableau: list[list[int]]) -> None:
        for number, row in enumerate(tableau):
            width = len(tableau[0])
            if len(row) != width or any(cell not in (0, 1) for cell in row):
                raise InputError(f"tableau[{number}] must hold {width} values, each 0 or 1")
        self.tableau = [[int(cell) for cell in row] for row in tableau]

    def valeur_case(self, i: int, j: int) -> int:
        """The cell in row i and column j, or 0 outside the grid."""
        inside = 0 <= i < len(self.tableau) and 0 <= j < len(self.tableau[i])
        return self.tableau[i][j] if inside else 0

    def total_voisins(self, i: int, j: int) -> int:
        """How many of the eight neighbours live."""
        steps = product((-1, 0, 1), repeat=2)
        block = [self.valeur_case(i + down, j + right) for down, right in steps]
        return sum(block) - self.valeur_case(i, j)

    def resultat(self, valeur_case: int, total_voisins: int) -> int:
        """The next state of a cell."""
        return int(CONWAY.outcome(bool(valeur_case), total_voisins))

    def tour(self) -> None:
        """Advance one generation."""
        if any(self.tableau):
            self.tableau = convolve(np.array(self.tableau, np.uint8), CONWAY).tolist()

    def affiche(self) -> None:
        """Clear the terminal and draw the grid."""
        click.clear()
        for row in self.tableau:
            click.echo(" ".join(".O"[cell] for cell in row))

    def run(self, nombre_tours: int, delai: float) -> None:
        """Animate this many generations, `delai` seconds apart, or until nothing changes."""
        self.affiche()
        for _ in range(nombre_tours):
            before = self.tableau
            self.tour()
            if self.tableau == before:
                return
            time.sleep(delai)
            self.affiche()
