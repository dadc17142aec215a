"""Writes a task's formula for another solver."""

from dataclasses import dataclass, replace
from typing import Any

from csolve.base.arguments import require_among
from csolve.base.errors import GaveUp, OptionError
from csolve.base.files import FileName
from csolve.base.status import Status
from csolve.base.text import plural
from csolve.base.writing import writing
from csolve.encodings.cpsat import CpModel
from csolve.formats import dimacs
from csolve.formats.records import Record
from csolve.solvers.settings import Clock, Settings
from csolve.tasks.answer import Answer
from csolve.tasks.entrants import OPTIONAL, unused
from csolve.tasks.task import EncodedTask

FORMS = ("dimacs", "cpsat-model", "wcnf", "icnf")
_CUBES = 256


@dataclass(frozen=True, kw_only=True, eq=False)
class ExportAnswer(Answer):
    variables: int | None = None
    clauses: int | None = None
    cubes: int | None = None

    def record(self) -> Record:
        return self.pick("variables", "clauses", "cubes")

    def verdict(self) -> str:
        if self.status != Status.EXPORTED:
            return super().verdict()
        cubes = "" if self.cubes is None else f", {plural(self.cubes, 'cube')}"
        return f"Exported {self.variables:,} variables, {self.clauses:,} clauses{cubes}."

    def credit(self) -> str:
        return ""

    def _repr_svg_(self) -> None:
        return None


def require_objective(form: str, name: str) -> None:
    if form in ("dimacs", "icnf"):
        raise OptionError(
            f'`form="{form}"` cannot say `{name}`: use `form="wcnf"` or `form="cpsat-model"`'
        )


def export(
    task: EncodedTask[Any, Any],
    path: FileName,
    settings: Settings | None,
    form: str,
    symmetry_breaking: bool,
) -> ExportAnswer:
    require_among(FORMS, form=form)
    clock = Clock(settings)
    if symmetry_breaking:
        spec = task.formula(form)
    else:
        task = task.with_every_solution()
        spec = task.formula(form)
        spec = replace(spec, options={**spec.options, "symmetry_breaking": False})
    answer = ExportAnswer(
        puzzle=task.puzzle,
        status=Status.EXPORTED,
        engine="none",
        options=spec.options,
        notes=(*spec.warnings, *unused(clock.settings, (*OPTIONAL, "jobs", "memory"))),
    )
    formula: CpModel | dimacs.Spool
    try:
        with writing(path) as stream:
            if form == "cpsat-model":
                spec.build(formula := CpModel(clock.require_time))
                comments = "".join(f"#{line[1:]}\n" for line in dimacs.description(spec, formula))
                stream.write(f"{comments}{formula.finished().proto}".encode())
            else:
                spec.build(
                    formula := dimacs.Spool("h " if form == "wcnf" else "", clock.require_time)
                )
                if form == "icnf":
                    dimacs.write_icnf(stream, spec, formula, cubes := task.cubes(_CUBES))
                    answer = replace(answer, cubes=len(cubes))
                elif form == "wcnf":
                    dimacs.write_wcnf(stream, spec, formula)
                else:
                    dimacs.write_cnf(stream, spec, formula)
    except GaveUp as limit:
        return replace(answer, status=Status.UNKNOWN, reason=str(limit), seconds=clock.seconds)
    return replace(
        answer, variables=formula.variables, clauses=formula.clauses, seconds=clock.seconds
    )
