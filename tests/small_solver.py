"""A DIMACS solver for the tests: small_solver.py [MOOD] FORMULA. A mood makes it misbehave."""

import os
import sys
import time
from pathlib import Path

from pysat.solvers import Minisat22

*moods, path = sys.argv[1:]
mood = "".join(moods)
clauses = [
    [int(word) for word in line.split()[:-1]]
    for line in Path(path).read_text().splitlines()
    if not line.startswith(("c", "p"))
]
if mood == "crash":
    print("s UNSATISFIABLE", flush=True)
    os.abort()
elif mood == "hang":
    time.sleep(600)
elif mood == "lie":
    print("s SATISFIABLE\nv 0")
elif mood == "own-limit":  # as CryptoMiniSat
    print("s INDETERMINATE")
    sys.exit(15)
elif mood == "no-model":  # as kissat -n
    print("s SATISFIABLE")
    sys.exit(10)
elif mood.startswith("glucose:"):  # The verdict is printed, and only the literals are in the file.
    found = (solver := Minisat22(bootstrap_with=clauses)).solve()
    literals = " ".join(map(str, [*solver.get_model(), 0])) if found else "UNSAT"
    Path(mood.partition(":")[2]).write_text(f"{literals}\n")
    print("s SATISFIABLE" if found else "s UNSATISFIABLE")
    sys.exit(10 if found else 20)
elif mood != "silent":
    solver = Minisat22(bootstrap_with=clauses)
    if solver.solve():
        print("s SATISFIABLE\nv", *solver.get_model(), 0)
        sys.exit(10)
    print("s UNSATISFIABLE")
    sys.exit(20)
