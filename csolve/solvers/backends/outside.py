"""Any DIMACS solver as a back end. It runs once for each call, and never through a shell."""

import os
import shlex
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Sequence
from functools import partial
from pathlib import Path

from csolve.base.errors import GaveUp, InputError, OptionError, SolverError
from csolve.base.streams import failing_as
from csolve.base.text import printable, quoted
from csolve.formats.dimacs import option_lines
from csolve.formats.reply import parse_reply
from csolve.solvers.backends.solver import Replayed
from csolve.solvers.runtime.parent_death import end_with_parent

_LONGEST_MESSAGE = 200
_EXIT_OF_VERDICT = {True: 10, False: 20, None: 15}  # CryptoMiniSat exits 15 at its own limit.


def command_words(command: str) -> list[str]:
    """Split a command, and add `{cnf}` (the formula) and `{out}` (a result file) as needed."""
    lexer = shlex.shlex(command, posix=True)
    lexer.whitespace_split = True
    lexer.commenters = ""
    lexer.escape = "" if sys.platform == "win32" else "\\"  # Windows paths hold backslashes.
    try:
        words = list(lexer)
    except ValueError as error:
        raise OptionError(f"`solver_command` {quoted(command)}: {error}") from None
    program = words[0] if words else ""
    if not words or shutil.which(program) is None:
        raise OptionError(f"`solver_command`: no program {quoted(program)} was found")
    if not any("{cnf}" in word for word in words):
        words.append("{cnf}")
        if Path(program).stem.lower().startswith(("minisat", "glucose")):
            words.append("{out}")
    return words


class Outside(Replayed):
    def __init__(self, command: str) -> None:
        super().__init__()
        self._words = command_words(command)
        self.name = Path(self._words[0]).name

    def attempt(self, assumptions: Sequence[int], seconds: float | None) -> bool | None:
        self._count_call()
        with tempfile.TemporaryDirectory() as folder:
            cnf = Path(folder, "formula.cnf")
            out = Path(folder, "reply.txt")
            with failing_as(cnf), cnf.open("w") as stream:
                stream.writelines(f"{line}\n" for line in option_lines(self))
                stream.write(f"p cnf {self.variables} {self.clauses + len(assumptions)}\n")
                stream.writelines(
                    " ".join([*map(str, clause), "0\n"]) for clause in self.replay(assumptions)
                )
            words = [w.replace("{cnf}", str(cnf)).replace("{out}", str(out)) for w in self._words]
            try:
                done = _run(words, seconds)
            except subprocess.TimeoutExpired:
                return None
            except OSError as error:
                raise SolverError(f"cannot run {self._words[0]}: {error.strerror}") from None
            reply = (out.read_text(errors="replace") if out.exists() else "") or done.stdout
        return self._judge(done, reply, assumptions)

    def _judge(
        self, done: subprocess.CompletedProcess[str], text: str, assumptions: Sequence[int]
    ) -> bool:
        name = self._words[0]
        try:
            verdict, literals = parse_reply(text, self.variables)
        except InputError as error:
            raise SolverError(f"cannot read the reply of {name}: {error}") from None
        if done.returncode not in (0, _EXIT_OF_VERDICT[verdict]):
            lines = done.stderr.strip().splitlines()
            last = printable(lines[-1][:_LONGEST_MESSAGE]) if lines else "no message"
            raise SolverError(f"{name} failed with exit code {done.returncode}: {last}")
        if verdict is None:
            raise GaveUp(f"{name} gave no verdict")
        if not verdict:
            return False
        if literals is None:
            raise GaveUp(f"{name} found the formula satisfiable, but printed no model")
        self.model = [n if n in literals else -n for n in range(1, self.variables + 1)]
        true = set(self.model)
        if any(true.isdisjoint(clause) for clause in self.replay(assumptions)):
            raise SolverError(f"the model that {name} gave does not satisfy the formula")
        return True


def _run(words: list[str], seconds: float | None) -> subprocess.CompletedProcess[str]:
    return subprocess.run(
        words,
        stdin=subprocess.DEVNULL,
        capture_output=True,
        text=True,
        errors="replace",
        timeout=seconds,
        check=False,
        preexec_fn=partial(end_with_parent, os.getpid()) if sys.platform == "linux" else None,
    )
