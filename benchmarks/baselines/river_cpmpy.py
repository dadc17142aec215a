"""The third example of docs/models.md in CPMpy. Usage: river_cpmpy.py SOLVER"""

import sys
from itertools import count

import cpmpy as cp

for trips in count(1):
    over = cp.boolvar(shape=(trips + 1, 4))  # the wolf, the goat, the cabbage and the farmer
    model = cp.Model(~cp.any(over[0]), cp.all(over[trips]))
    for trip in range(1, trips + 1):
        before, after = over[trip - 1], over[trip]
        side = bool(trip % 2)
        takes = cp.boolvar(shape=3)
        model += after[3] == side
        model += cp.sum(takes) <= 1
        for who in range(3):
            model += takes[who].implies((before[who] != side) & (after[who] == side))
            model += (~takes[who]).implies(before[who] == after[who])
        for eater in range(2):
            model += (after[eater] == side) | (after[eater + 1] == side)
    if model.solve(solver=sys.argv[1]):
        print(trips, "trips:", over.value().tolist())
        break
