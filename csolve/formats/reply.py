"""What a DIMACS solver prints: the competition's `s` and `v` lines, or MiniSat's result file."""

import re
from typing import NamedTuple

from csolve.base.errors import InputError
from csolve.base.text import lines_of, quoted

_VERDICTS = {
    **dict.fromkeys(("SAT", "SATISFIABLE", "OPTIMUM FOUND"), True),
    **dict.fromkeys(("UNSAT", "UNSATISFIABLE"), False),
    **dict.fromkeys(("UNKNOWN", "INDET", "INDETERMINATE")),
}


class Reply(NamedTuple):
    satisfiable: bool | None  # None: the solver gave no verdict
    literals: frozenset[int] | None  # None: it gave no model


def parse_reply(text: str, variables: int) -> Reply:
    """Read a reply to a formula of this many variables. The model may be partial.

    A model says "satisfiable" by itself: Glucose writes nothing else, and a MaxSAT solver that is
    stopped gives its best one with UNKNOWN.

    >>> parse_reply("c hello\\ns SATISFIABLE\\nv 2\\nv 0", 3)
    Reply(satisfiable=True, literals=frozenset({2}))
    """
    verdicts: set[bool | None] = set()
    lines = lines_of(text) if text.strip() else []
    bare = text.split()[-1:] == ["0"] and re.fullmatch(r"[-\d\s\ufeff]+", text)
    models: list[list[int]] = []
    for number, line in lines:
        word = " ".join(line[:40].split()).removeprefix("s ")
        numbers = (bare or True in verdicts) and re.match(r"-?\d+(\s|$)", line)
        if word in _VERDICTS:
            verdicts.add(_VERDICTS[word])
        elif numbers or re.match(r"v(\s|$)", line):
            models += [] if models else [[]]
            models[-1] += _literals(line.removeprefix("v").split(), variables, number)
        elif re.match(r"o\s+-?\d", line) and models and models[-1]:  # A better model may follow.
            models.append([])
    literals = frozenset(next(filter(None, reversed(models)), ()))
    if literals and False not in verdicts:
        verdicts.add(True)
    if {True, False} <= verdicts:
        raise InputError("the reply says both SATISFIABLE and UNSATISFIABLE")
    if clash := next((literal for literal in literals if -literal in literals), 0):
        raise InputError(f"the model makes variable {abs(clash)} both true and false")
    return Reply(next(iter(verdicts - {None}), None), literals if models else None)


def _literals(words: list[str], variables: int, line: int) -> list[int]:
    if len(words) == 1 and len(words[0]) == variables > 2 and set(words[0]) <= {"0", "1"}:
        # MaxSAT solvers print one digit for each variable.
        return [n if digit == "1" else -n for n, digit in enumerate(words[0], 1)]
    for word in words:
        if not re.fullmatch(r"-?[0-9]{1,10}", word):
            raise InputError(f"the model holds {quoted(word)}, which is not a literal", line)
        if abs(int(word)) > variables:
            raise InputError(
                f"the model does not fit: it sets variable {abs(int(word))}, and the formula has "
                f"only {variables}",
                line,
            )
    return [literal for literal in map(int, words) if literal]
