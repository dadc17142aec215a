"""What a DIMACS solver prints: the competition's `s` and `v` lines, or MiniSat's result file."""

import re
from typing import NamedTuple

from csolve.base.errors import InputError
from csolve.base.text import lines_of, quoted

_VERDICTS = {
    "SAT": True,
    "SATISFIABLE": True,
    "OPTIMUM FOUND": True,
    "UNSAT": False,
    "UNSATISFIABLE": False,
    "UNKNOWN": None,
    "INDET": None,
    "INDETERMINATE": None,
}
_LONGEST_VERDICT_LINE = 40
_VALUE_LINE = r"v(\s|$)"
_COST_LINE = r"o\s+-?\d"
_STARTS_WITH_NUMBER = r"-?\d+(\s|$)"
_ONLY_NUMBERS = r"[-\d\s\ufeff]+"
_LITERAL = r"-?[0-9]{1,10}"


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
    verdicts, models = _verdicts_and_models(text, variables)
    last_model = next((model for model in reversed(models) if model), [])
    literals = frozenset(last_model)
    if True in verdicts and False in verdicts:
        raise InputError("the reply says both SATISFIABLE and UNSATISFIABLE")
    for literal in literals:
        if -literal in literals:
            raise InputError(f"the model makes variable {abs(literal)} both true and false")
    satisfiable = None
    if False in verdicts:
        satisfiable = False
    elif True in verdicts or literals:
        satisfiable = True
    return Reply(satisfiable, literals if models else None)


def _verdicts_and_models(text: str, variables: int) -> tuple[set[bool | None], list[list[int]]]:
    """A MaxSAT solver may print several models, each after a line that gives its cost."""
    verdicts: set[bool | None] = set()
    models: list[list[int]] = []
    lines = lines_of(text) if text.strip() else []
    is_bare_model = text.split()[-1:] == ["0"] and re.fullmatch(_ONLY_NUMBERS, text)
    for number, line in lines:
        word = " ".join(line[:_LONGEST_VERDICT_LINE].split()).removeprefix("s ")
        may_omit_v = is_bare_model or True in verdicts
        if word in _VERDICTS:
            verdicts.add(_VERDICTS[word])
        elif re.match(_VALUE_LINE, line) or (may_omit_v and re.match(_STARTS_WITH_NUMBER, line)):
            if not models:
                models.append([])
            models[-1] += _literals(line.removeprefix("v").split(), variables, number)
        elif re.match(_COST_LINE, line) and models and models[-1]:
            models.append([])
    return verdicts, models


def _is_bit_string(words: list[str], variables: int) -> bool:
    """MaxSAT solvers print a model as one word, with a binary digit for each variable."""
    if len(words) != 1 or variables <= 2:
        return False
    return len(words[0]) == variables and set(words[0]) <= {"0", "1"}


def _literals(words: list[str], variables: int, line: int) -> list[int]:
    if _is_bit_string(words, variables):
        return [n if digit == "1" else -n for n, digit in enumerate(words[0], 1)]
    for word in words:
        if not re.fullmatch(_LITERAL, word):
            raise InputError(f"the model holds {quoted(word)}, which is not a literal", line)
        if abs(int(word)) > variables:
            raise InputError(
                f"the model does not fit: it sets variable {abs(int(word))}, and the formula has "
                f"only {variables}",
                line,
            )
    return [literal for literal in map(int, words) if literal]
