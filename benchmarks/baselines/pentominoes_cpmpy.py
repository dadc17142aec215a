"""The second example of docs/models.md in CPMpy. Usage: pentominoes_cpmpy.py SOLVER"""

import sys
from collections import defaultdict
from itertools import product
from typing import Any

import cpmpy as cp

ROWS, COLUMNS = 3, 20
SHAPES = """
.##/##./.#. ##### ####/#... ##../.### ###/##. ###/.#./.#. #.#/### #../#../###
#../##./.## .#./###/.#. ####/.#.. ##./.#./.##
"""

choices: dict[object, list[Any]] = defaultdict(list)
for drawing in SHAPES.split():
    rows = drawing.split("/")
    ways = set()
    for _ in range(4):
        rows = ["".join(column) for column in zip(*reversed(rows), strict=True)]
        ways |= {tuple(rows), tuple(reversed(rows))}
    for way in sorted(ways):
        cells = [(r, c) for r, row in enumerate(way) for c, mark in enumerate(row) if mark == "#"]
        for top, left in product(range(ROWS + 1 - len(way)), range(COLUMNS + 1 - len(way[0]))):
            lies = cp.boolvar()
            for filled in [drawing, *((top + r, left + c) for r, c in cells)]:
                choices[filled].append(lies)

model = cp.Model([cp.sum(literals) == 1 for literals in choices.values()])
print(model.solveAll(solver=sys.argv[1]), "ways, mirror images included")
