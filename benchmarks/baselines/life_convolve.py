"""Baseline: a separable 3x3 convolution on a torus, one byte a cell.

Usage: life_convolve.py GRID.cells STEPS, with rows of equal length. Prints the final population.
"""

import sys
from pathlib import Path

import numpy as np


def population_after(path: Path, steps: int) -> int:
    rows = [row for row in path.read_bytes().splitlines() if not row.startswith(b"!")]
    grid = (np.frombuffer(b"".join(rows), np.uint8) == ord("O")).reshape(len(rows), -1)
    for _ in range(steps):
        padded = np.pad(grid.view(np.uint8), 1, mode="wrap")
        columns = padded[:-2] + padded[1:-1] + padded[2:]
        window = columns[:, :-2] + columns[:, 1:-1] + columns[:, 2:]
        grid = (window == 3) | (grid & (window == 4))
    return int(grid.sum())


if __name__ == "__main__":
    print(population_after(Path(sys.argv[1]), int(sys.argv[2])))
