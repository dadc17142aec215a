"""A DRAT proof of a "no", with the formula that it refutes.

The proof comes from a solve of its own, on one fresh formula with no assumptions. The loops that
reach a verdict use assumptions and added clauses, and their trace would not check against any file.
"""

from __future__ import annotations

import os
from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import TypeVar

from csolve.answers import Answer
from csolve.base.errors import Fault, InputError, SolverError
from csolve.base.files import packing, staged
from csolve.encodings.formula import FormulaSpec
from csolve.formats.dimacs import Spool, write_cnf
from csolve.solvers.backends import DEFAULT, Incremental
from csolve.solvers.race import Run
from csolve.solvers.worker import GaveUp, Reporter

A = TypeVar("A", bound=Answer)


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


def _prove(spec: FormulaSpec, backend: str, proof: Path, cnf: Path, report: Reporter) -> bool:
    solver = Incremental(backend, proving=True)
    spec.build(formula := _Recorded(solver))
    with packing(cnf) as stream:
        write_cnf(stream, spec, formula)
    report.progress(f"writing a proof for {formula.size()}", detail=1)
    if not formula.refuted and solver.solve():
        raise SolverError("self-check failed: the formula for the proof is satisfiable")
    with packing(proof) as stream:
        # The empty clause ends every proof, also where the solver needed no step to reach it.
        for line in () if formula.refuted else solver.native.get_proof():
            if line.strip() == "0":
                break
            stream.write(f"{line}\n".encode())
        stream.write(b"0\n")
    return True


def with_proof(answer: A, run: Run, spec: FormulaSpec | str, claim: str = "") -> A:
    """Write the proof that the settings ask for. A string for a spec says why there is none."""
    path = run.settings.proof
    if path is None:
        return answer
    note = f"No proof was written: {spec}."
    if isinstance(spec, FormulaSpec):
        cnf, backend = f"{os.fspath(path)}.cnf", run.settings.solver or DEFAULT
        try:
            with staged(path) as proof_draft, staged(cnf) as cnf_draft:
                outcome = run.race({"sat": partial(_prove, spec, backend, proof_draft, cnf_draft)})
                if outcome.result is None:
                    raise GaveUp(outcome.reason)
            note = f"{os.fspath(path)} refutes {cnf}, which proves that {claim}."
        except InputError as error:
            verdict = Fault(None, f"so there is no proof, but the verdict is that {claim}")
            raise InputError([*error.faults, verdict], source=error.source) from None
        except GaveUp as limit:
            note = f"No proof was written: {limit}."
    return replace(answer, seconds=run.seconds, notes=(*answer.notes, note))
