"""A DRAT proof of a "no", with the formula that it refutes.

The proof comes from a solve of its own, on one fresh formula with no assumptions. The loops that
reach a verdict use assumptions and added clauses, and their trace would not check against any file.
"""

import os
import sys
import tempfile
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

from csolve.base.errors import FileError, SelfCheckError
from csolve.base.writing import open_compressed
from csolve.encodings.formula import FormulaSpec
from csolve.formats.dimacs import Spool, write_cnf
from csolve.solvers.backends.choice import DEFAULT
from csolve.solvers.backends.python_sat import Incremental
from csolve.solvers.engine import Engine, Work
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
        self.has_empty_clause = False

    def tune(self, options: Mapping[str, int]) -> None:
        super().tune(options)
        self._solver.tune(options)

    def add(self, clause: Sequence[int]) -> None:
        super().add(clause)
        if clause:
            self._solver.add(clause)
        else:
            self.has_empty_clause = True


def _whole_trace(solver: Incremental) -> list[str]:
    """The solver writes its steps to a temporary file, and says nothing if that fails."""
    failed = _has_failed(solver.native.prfp)
    trace: list[str] = [] if failed else solver.native.get_proof()
    reaches_empty_clause = any(line.strip() == "0" for line in trace)
    if failed or (solver.conflicts() and not reaches_empty_clause):
        # A worker's temporary folder is its own scratch folder, so name the one above it.
        folder = os.path.dirname(tempfile.gettempdir())
        raise FileError(f"cannot write it: the solver's trace was cut short; is {folder} full?")
    return trace


def _has_failed(stream: object) -> bool:
    """Whether any write to this C `FILE` has failed.

    The end of the trace cannot tell: a full disk that gets room again leaves a gap in the middle.
    """
    if sys.platform == "win32":
        return False
    import ctypes

    pointer_of = ctypes.PYFUNCTYPE(ctypes.c_void_p, ctypes.py_object, ctypes.c_char_p)
    pointer = pointer_of(("PyCapsule_GetPointer", ctypes.pythonapi))(stream, None)
    library = ctypes.CDLL(None)
    file = ctypes.c_void_p(pointer)
    return bool(library.fflush(file) or library.ferror(file))


def prove(question: Refute, settings: Settings, report: Reporter) -> None:
    spec, cnf, proof = question
    solver = Incremental(settings.solver or DEFAULT, proving=True)
    formula = _Recorded(solver)
    formula.at_most_one_encoding = settings.at_most_one
    spec.build(formula)
    with open_compressed(cnf) as stream:
        write_cnf(stream, spec, formula)
    report.progress(f"writing a proof for {formula.size()}", detail=1)
    if not formula.has_empty_clause and solver.solve():
        raise SelfCheckError("sat", "the formula for the proof is satisfiable")
    trace = [] if formula.has_empty_clause else _whole_trace(solver)
    with open_compressed(proof) as stream:
        # The empty clause ends every proof, also where the solver needed no step to reach it.
        for line in trace:
            if line.strip() == "0":
                break
            stream.write(f"{line}\n".encode())
        stream.write(b"0\n")
    report.exhausted()


def _load() -> Work:
    return prove


PROVER = Engine("sat", _load)
