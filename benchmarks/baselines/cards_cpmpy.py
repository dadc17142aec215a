"""The first example of docs/models.md in CPMpy. Usage: cards_cpmpy.py SOLVER CARDS_FILE"""

import sys
from itertools import product

import cpmpy as cp
from cpmpy.tools.explain import mus

solver = sys.argv[1]
with open(sys.argv[2], encoding="utf-8") as lines:
    cards = [line.split() for line in lines if "/" in line and not line.startswith("#")]
pictures = sorted({side.split("/")[0] for card in cards for side in card})
faces = [
    [(1 + pictures.index(side.split("/")[0])) * (1 if "head" in side else -1) for side in turned]
    for card in cards
    for turned in (card[4 - turns :] + card[: 4 - turns] for turns in range(4))
]
lies = cp.boolvar(shape=(3, 3, 36))
rules = [cp.sum(lies[row, column]) == 1 for row, column in product(range(3), repeat=2)]
rules += [cp.sum(lies[:, :, 4 * card : 4 * card + 4]) == 1 for card in range(9)]
rules += [~cp.any(lies[:, :, n]) for n in range(36) if faces[n] in faces[n - n % 4 : n]]
for line, place in product(range(3), range(2)):
    across = lies[line, place], lies[line, place + 1], 1, 3
    down = lies[place, line], lies[place + 1, line], 2, 0
    for (near, far, side, facing), n in product((across, down), range(36)):
        fitting = [far[m] for m in range(36) if faces[m][facing] == -faces[n][side]]
        rules.append(near[n].implies(cp.any(fitting)))
print(cp.Model(rules).solveAll(solver=solver), "boards")
on_top = cp.any(lies[0, :, 4:8])
print(cp.Model(rules, on_top).solveAll(solver=solver), "with card 2 on top")
print(len(mus([on_top, ~cp.any(lies[0, ::2, 4:8])], hard=rules, solver=solver)), "rules conflict")
