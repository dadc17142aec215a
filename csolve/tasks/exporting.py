"""Writes a task's formula for another solver."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import IO, Any, Literal, get_args

from csolve.base.arguments import require_among
from csolve.base.errors import GaveUp, OptionError
from csolve.base.files import FileName
from csolve.base.status import Status
from csolve.base.text import plural
from csolve.base.writing import writing
from csolve.encodings.cpsat import CpModel
from csolve.encodings.formula import Formula, FormulaSpec
from csolve.formats import dimacs
from csolve.formats.endings import require_ending_for
from csolve.formats.records import Record
from csolve.solvers.settings import Clock, Settings
from csolve.tasks.answer import Answer
from csolve.tasks.entrants import OPTIONAL, unused
from csolve.tasks.task import EncodedTask

Form = Literal["dimacs", "cpsat-model", "wcnf", "icnf"]
FORMS = get_args(Form)
_CUBES = 256


@dataclass(frozen=True, kw_only=True, eq=False)
class ExportAnswer(Answer):
    variables: int | None = None
    clauses: int | None = None
    cubes: int | None = None
    rules: Mapping[str, int] = field(default_factory=dict)

    def clauses_by_rule(self) -> Mapping[str, int]:
        return self.rules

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
    """Refuse a form that has no objective, since the option `name` needs one."""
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
    require_ending_for(form.replace("-", "_"), path)
    clock = Clock(settings)
    if symmetry_breaking:
        spec = task.formula(form)
    else:
        task = task.with_every_solution()
        spec = task.formula(form)
        spec = replace(spec, options={**spec.options, "symmetry_breaking": False})
    # CP-SAT has its own constraint for "at most one".
    idle = [name for name in OPTIONAL if name != "at_most_one" or form == "cpsat-model"]
    answer = ExportAnswer(
        puzzle=task.puzzle,
        status=Status.EXPORTED,
        engine="none",
        options=spec.options,
        notes=(*spec.warnings, *unused(clock.settings, (*idle, "memory"))),
    )
    try:
        with writing(path) as stream:
            formula, cubes = _write(stream, task, spec, form, clock)
    except GaveUp as limit:
        return replace(answer, status=Status.UNKNOWN, reason=str(limit), seconds=clock.seconds)
    return replace(
        answer,
        variables=formula.variables,
        clauses=formula.clauses,
        cubes=cubes,
        rules=formula.rules,
        seconds=clock.seconds,
    )


def _write(
    stream: IO[bytes], task: EncodedTask[Any, Any], spec: FormulaSpec, form: str, clock: Clock
) -> tuple[Formula, int | None]:
    """Returns the formula, and the number of its cubes if it has any."""
    if form == "cpsat-model":
        model = CpModel(clock.require_time)
        model.keeps_labels = True
        spec.build(model)
        # The same description as in DIMACS, with # as the comment mark in place of c.
        comments = (f"#{line.removeprefix('c')}\n" for line in dimacs.description(spec, model))
        stream.write(f"{''.join(comments)}{model.finished().proto}".encode())
        return model, None
    spool = dimacs.Spool("h " if form == "wcnf" else "", clock.require_time)
    spool.at_most_one_encoding = clock.settings.at_most_one
    spec.build(spool)
    if form == "icnf":
        cubes = task.cubes(_CUBES)
        dimacs.write_icnf(stream, spec, spool, cubes)
        return spool, len(cubes)
    if form == "wcnf":
        dimacs.write_wcnf(stream, spec, spool)
    else:
        dimacs.write_cnf(stream, spec, spool)
    return spool, None
