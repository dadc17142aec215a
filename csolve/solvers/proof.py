"""A DRAT proof of a "no", with the formula that it refutes.

The proof comes from a solve of its own, on one fresh formula with no assumptions. The loops that
reach a verdict use assumptions and added clauses, and their trace would not check against any file.
"""

from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from csolve.base.errors import SelfCheckError
from csolve.base.files import packing
from csolve.encodings.formula import FormulaSpec
from csolve.formats.dimacs import Spool, write_cnf
from csolve.solvers.backends import DEFAULT, Incremental
from csolve.solvers.reporter import Reporter
from csolve.solvers.settings import Settings


class Refute(NamedTuple):
    """A formula, and where to write it and its proof."""

    spec: FormulaSpec
    cnf: Path
    proof: Path


class _Recorded(Spool):
    """Gives each clause to a solver too."""

    def __init__(self, solver: Incremental) -> None:
        super().__init__()
        self._solver = solver
        self.refuted = False

    def add(self, clause: Sequence[int]) -> None:
        super().add(clause)
        if clause:
            self._solver.add(clause)
        self.refuted |= not clause


def prove(question: Refute, settings: Settings, report: Reporter) -> None:
    spec, cnf, proof = question
    solver = Incremental(settings.solver or DEFAULT, proving=True)
    spec.build(formula := _Recorded(solver))
    with packing(cnf) as stream:
        write_cnf(stream, spec, formula)
    report.progress(f"writing a proof for {formula.size()}", detail=1)
    if not formula.refuted and solver.solve():
        raise SelfCheckError("sat", "the formula for the proof is satisfiable")
    with packing(proof) as stream:
        # The empty clause ends every proof, also where the solver needed no step to reach it.
        for line in () if formula.refuted else solver.native.get_proof():
            if line.strip() == "0":
                break
            stream.write(f"{line}\n".encode())
        stream.write(b"0\n")
