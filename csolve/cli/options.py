"""The records of the options that several puzzles share, in groups that a command picks from."""

import re
from collections.abc import Sequence
from typing import Any

from csolve.base.option import File, Option, Section, file_option
from csolve.cli.command import file_argument
from csolve.solvers.engine import Engine, engine_names

_LEAST_BYTES_WITHOUT_UNIT = 2**20


def _parse_bytes(text: str) -> int:
    """
    >>> _parse_bytes("1.5k"), _parse_bytes("2 MiB")
    (1536, 2097152)
    """
    match = re.fullmatch(r"([0-9]{1,15}(?:\.[0-9]+)?) ?(?:([kmgt])i?)?b?", text.lower())
    if not match:
        raise ValueError(f"{text!r} is not a size such as 500M or 2G")
    if text[-1].isdigit() and float(match[1]) < _LEAST_BYTES_WITHOUT_UNIT:
        raise ValueError(f"{text!r} has no unit, and is too few bytes: write {text}M or {text}G")
    power = "kmgt".index(match[2]) + 1 if match[2] else 0
    return int(float(match[1]) * 1024**power)


def for_engines(name: str, help: str, kind: type = str, **more: Any) -> Option:
    return Option(name, help, kind, Section.ENGINES, **more)


def engine(of_task: Sequence[Engine], help: str = "A named engine runs alone.") -> Option:
    names = ("auto", *engine_names(of_task))
    return for_engines("engine", f"{help} [default: auto]", choices=names, default="auto")


def engines(of_task: Sequence[Engine]) -> tuple[Option, ...]:
    return (
        engine(of_task),
        for_engines("solver", "A python-sat back end, such as glucose42.", metavar="NAME"),
        for_engines("solver_command", "An outside DIMACS solver, such as cadical.", metavar="CMD"),
        for_engines(
            "at_most_one",
            "How SAT says 'at most one': product, or python-sat's pairwise, seqcounter and so on.",
            metavar="NAME",
        ),
    )


def _export(name: str, help: str) -> Option:
    return file_option(name, File.FORMULA, help, section=Section.EXPORTS)


FILES = (
    file_argument("files", nargs=-1, metavar="FILE"),
    Option(
        "batch",
        "Solve several files, a folder, or a file with a puzzle on each line.",
        section=Section.READING,
    ),
)
SOLUTIONS = Option("solutions", "List up to N different solutions.", kind=int, for_solving=True)
WHY = Option(
    "why", "If there is no solution, find the least change that gives one.", for_solving=True
)
SEED = for_engines("seed", "Make the result repeatable.", int)
LIMITS = (
    Option("timeout", "Stop after S seconds, with status unknown.", kind=float, metavar="S"),
    for_engines(
        "memory", "Stop at this much memory, such as 2G.", int, metavar="SIZE", parse=_parse_bytes
    ),
    for_engines("jobs", "Cores to use.", int),
    SEED,
)
CHECKPOINT = file_option(
    "checkpoint",
    File.CHECKPOINT,
    "Record finished work here, and resume from it.",
    section=Section.ENGINES,
)
SPLITTING = (
    CHECKPOINT,
    for_engines("cluster", "Run cubes on this Dask scheduler.", metavar="ADDRESS"),
)
EXPORTS = (
    _export("dimacs", "Write the CNF and stop; - is standard output."),
    _export("cpsat_model", "Write the CP-SAT model as text and stop."),
    Option(
        "symmetry_breaking",
        "Whether an export may leave out solutions that others stand for.",
        section=Section.EXPORTS,
        negatable=True,
        default=True,
    ),
    file_option(
        "proof",
        File.RESULT,
        "Write a DRAT proof of a 'no', and its formula as FILE.cnf.",
        section=Section.EXPORTS,
    ),
)
ICNF = _export("icnf", "Write the CNF with cubes and stop.")
WCNF = _export("wcnf", "Write the MaxSAT formula and stop.")
WATCH = Option(
    "watch", "Show the work live in the terminal.", section=Section.MESSAGES, for_solving=True
)
JSON = Option("as_json", "Print one JSON object and nothing else.", flags=("--json",))
MESSAGES = (
    Option("force", "Replace files without asking.", section=Section.MESSAGES),
    Option("quiet", "Print the answer only.", section=Section.MESSAGES, flags=("-q", "--quiet")),
    Option(
        "verbose",
        "Log each bound and formula size; twice for more.",
        section=Section.MESSAGES,
        click_settings={"count": True, "is_flag": False},
    ),
)
PAPER = Option("paper", "The paper of a PDF. [default: a4]", kind=str, choices=("a4", "letter"))
ART = Option(
    "art",
    "Put the pictures in this folder across the edges, as cat.png for cat.",
    kind=str,
    metavar="FOLDER",
)
CARD_SIZE = Option("card_size", "The width of a card in a PDF.", kind=float, metavar="MM")
PRINTING = (PAPER, CARD_SIZE, ART)
OUTPUT = (
    JSON,
    file_option(
        "output",
        File.RESULT,
        "Save the answer: as JSON if FILE ends in .json, else as text.",
        flags=("-o", "--output"),
    ),
    file_option("picture", File.RESULT, "Draw it as .svg, .png, .gif, .html or .pdf."),
    *MESSAGES,
)
