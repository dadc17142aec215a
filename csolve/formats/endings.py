"""File endings that name a format. csolve never writes one format under the ending of another."""

import os
from collections.abc import Collection

from csolve.base.errors import OptionError
from csolve.base.files import FileName
from csolve.base.writing import plain_suffix

_KNOWN = {
    *(".cnf", ".dimacs", ".wcnf", ".icnf", ".opb", ".wbo", ".smt2", ".lp", ".mps"),  # formulas
    *(".fzn", ".mzn", ".dzn", ".pb", ".pbtxt"),  # models
    *(".drat", ".drup", ".lrat", ".frat", ".pbp"),  # proofs
    *(".rle", ".cells", ".mc", ".lif", ".life", ".mcl", ".apgcode", ".url"),  # puzzles
    *(".json", ".csv", ".tsv", ".xml", ".yaml", ".xlsx", ".ods", ".npy"),  # data
    *(".svg", ".png", ".gif", ".jpg", ".jpeg", ".html", ".pdf", ".docx"),  # pictures and pages
    *(".zip", ".bz2", ".zst", ".7z"),  # archives, other than gzip and xz
}
# What each option or form of export writes, and the endings of that format.
WRITTEN = {
    "dimacs": ("DIMACS CNF", (".cnf", ".dimacs")),
    "wcnf": ("WCNF", (".wcnf",)),
    "icnf": ("iCNF", (".icnf",)),
    "cpsat_model": ("a CP-SAT model as text", (".pbtxt",)),
    "proof": ("DRAT", (".drat", ".drup")),
    "certificate": ("JSON", (".json",)),
}


def require_ending(path: FileName, content: str, endings: Collection[str]) -> None:
    """`endings` suit the `content`, and so does any that names no format."""
    ending = plain_suffix(path)
    if ending in _KNOWN and ending not in endings:
        raise OptionError(
            f"{ending} names another format, and csolve writes {content} here: "
            f"end the name in {' or '.join(endings)}",
            source=os.fspath(path),
        )


def require_ending_for(option: str, path: FileName) -> None:
    require_ending(path, *WRITTEN[option])
