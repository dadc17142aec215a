"""Formula files that describe themselves: DIMACS CNF, and its WCNF and iCNF relatives.

The comments hold the puzzle, the options and the fact behind each variable that is not auxiliary.
They are all that decoding needs, so a file outlives the encoding that wrote it. A digest of the
question, the hard clauses and the cubes tells whether the file is still the one that was exported.
"""

import json
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import IO, Any

from csolve.base import limits
from csolve.base.errors import InputError
from csolve.base.files import FileName, read_blocks
from csolve.base.text import parse_json, require_version, whole_number
from csolve.base.writing import temporary_file
from csolve.encodings.formula import Fact, Formula, FormulaSpec, require_size
from csolve.encodings.stored import FlatClauses

VERSION = 1
MAGIC = "c csolve formula "
_CLAUSES_PER_WRITE = 10_000
_BYTES_PER_COPY = 2**20
_LONGEST_LINE = 2**24
_compact_json = json.JSONEncoder(separators=(",", ":")).encode
_MOST_REPEATS = 10_000  # of variables in one clause
_RANGES_PER_LINE = 1_000


def _line_of(literals: Iterable[int]) -> str:
    return " ".join([*map(str, literals), "0\n"])


class _Digest:
    """A hash of the clauses, the cubes and the question, which are what a refutation is about.

    Spacing, line ends and other comments do not change it.
    """

    def __init__(self) -> None:
        import hashlib

        self._hash = hashlib.sha256()

    def add(self, lines: str) -> None:
        self._hash.update(lines.encode())

    def finish(self, command: str, options: Mapping[str, object], puzzle: str) -> str:
        self.add(json.dumps([command, options, puzzle.splitlines()], sort_keys=True))
        return self._hash.hexdigest()


class Spool(Formula):
    """Streams clauses to a temporary file, since the header that counts them must come first."""

    keeps_labels = True

    def __init__(self, prefix: str = "", on_write: Callable[[], None] = lambda: None) -> None:
        super().__init__()
        self._prefix = prefix
        self._on_write = on_write
        self._lines: list[str] = []
        self._file = temporary_file()
        self._digest = _Digest()

    def add(self, clause: Sequence[int]) -> None:
        self.clauses += 1
        self._lines.append(_line_of(clause))
        if len(self._lines) >= _CLAUSES_PER_WRITE:
            self._flush()

    def _flush(self) -> None:
        require_size(self.clauses)
        self._on_write()
        self._digest.add("".join(self._lines))
        prefixed_lines = self._prefix.join(["", *self._lines])  # The "" gives line 1 its prefix.
        self._file.write(prefixed_lines.encode())
        self._lines.clear()

    def finish(self, spec: FormulaSpec, cube_lines: str) -> str:
        """Write the last clauses, and return the formula's digest."""
        self._flush()
        self._digest.add(cube_lines)
        return self._digest.finish(spec.command, spec.options, spec.puzzle)

    def copy_to(self, stream: IO[bytes]) -> None:
        with self._file:
            self._file.seek(0)
            while block := self._file.read(_BYTES_PER_COPY):
                self._on_write()
                stream.write(block)


def description(spec: FormulaSpec, formula: Formula) -> Iterator[str]:
    """The comment lines. Users' text is JSON in ASCII, so it cannot break out of its line."""
    yield f"{MAGIC}{VERSION}"
    yield f"c command {spec.command}"
    yield f"c options {json.dumps(spec.options, sort_keys=True)}"
    yield from (f"c puzzle {json.dumps(line)}" for line in spec.puzzle.splitlines())
    yield "c note Each 'c var N FACT' line says what variable N means. The others are auxiliary."
    yield "c note 'c aux' lines name some of those. 'c rule' lines give a rule's clauses, from 1."
    yield from (f"c note {sentence}" for sentence in (*spec.legend, *spec.warnings))
    for number, fact in formula.meanings.items():
        yield f"c var {number} {_compact_json(fact)}"
    for number, fact in formula.labels.items():
        yield f"c aux {number} {_compact_json(fact)}"
    for name, ranges in formula.ranges.items():
        words = [f"{clauses[0]}..{clauses[-1]}" for clauses in ranges]
        for first in range(0, len(words), _RANGES_PER_LINE):
            yield f"c rule {json.dumps(name)} {' '.join(words[first : first + _RANGES_PER_LINE])}"


def option_lines(formula: Formula) -> list[str]:
    """CaDiCaL takes such comments above the header as its options."""
    return [f"c --{name}={value}" for name, value in formula.tuning.items()]


def _write_lines(stream: IO[bytes], lines: Iterable[str]) -> None:
    for line in lines:
        stream.write(f"{line}\n".encode())


def _write_comments(
    stream: IO[bytes], spec: FormulaSpec, spool: Spool, cube_lines: str = ""
) -> None:
    _write_lines(stream, description(spec, spool))
    _write_lines(stream, [f"c digest {spool.finish(spec, cube_lines)}"])


def write_cnf(stream: IO[bytes], spec: FormulaSpec, spool: Spool) -> None:
    _write_comments(stream, spec, spool)
    _write_lines(stream, option_lines(spool))
    stream.write(f"p cnf {spool.variables} {spool.clauses}\n".encode())
    spool.copy_to(stream)


def write_wcnf(stream: IO[bytes], spec: FormulaSpec, spool: Spool) -> None:
    """The format of the MaxSAT Evaluations since 2022. The spool's prefix must be 'h '."""
    _write_comments(stream, spec, spool)
    stream.write(f"c size {spool.variables} {spool.clauses}\n".encode())
    spool.copy_to(stream)
    _write_lines(stream, (f"1 {literal} 0" for literal in spool.preferred))


def write_icnf(
    stream: IO[bytes], spec: FormulaSpec, spool: Spool, cubes: Sequence[Sequence[Fact]]
) -> None:
    cube_lines = "".join(f"a {_line_of(spool.literals_for(cube))}" for cube in cubes)
    _write_comments(stream, spec, spool, cube_lines)
    stream.write(f"c size {spool.variables} {spool.clauses}\np inccnf\n".encode())
    spool.copy_to(stream)
    stream.write(cube_lines.encode())


@dataclass
class FormulaFile:
    """An exported formula, read up to its clauses."""

    lines: Iterator[tuple[int, bytes]]
    command: str = ""
    options: dict[str, Any] = field(default_factory=dict)
    puzzle: str = ""
    meanings: dict[int, Fact] = field(default_factory=dict)
    labels: dict[int, Fact] = field(default_factory=dict)
    preferred: list[int] = field(default_factory=list)  # known once all its clauses are read
    kept: FlatClauses | None = (
        None  # If it is given, the hard clauses are put there as they are read.
    )
    variables: int = 0
    clause_count: int = 0
    digest: str = ""  # as its comments give it. Older formulas have none.
    is_weighted: bool = False  # Then only lines that start with 'h' are hard clauses.
    has_early_clause: bool = False  # above the header, where csolve writes none
    is_changed: bool = False  # known once all its clauses are read

    def clauses(self) -> Iterator[tuple[int, list[int]]]:
        """Each hard clause with its line. It checks that none is missing."""
        digest = _Digest()
        count = 0
        for number, is_cube, literals in self._clauses_and_cubes():
            digest.add(f"a {_line_of(literals)}" if is_cube else _line_of(literals))
            if is_cube:
                continue
            count += 1
            if count > self.clause_count and not self.digest:
                raise InputError("the formula has more clauses than its header says", number)
            if self.kept is not None:
                if max(map(abs, literals), default=0) > self.variables:
                    raise InputError("this clause has a variable that the header lacks", number)
                self.kept.append(literals)
            yield number, literals
        if count < self.clause_count:
            raise InputError(f"the formula is cut short: {count} clauses of {self.clause_count}")
        if self.digest:
            found = digest.finish(self.command, self.options, self.puzzle)
            self.is_changed = self.has_early_clause or found != self.digest

    def _clauses_and_cubes(self) -> Iterator[tuple[int, bool, list[int]]]:
        """Each one's line, whether it is a cube, and its literals. It may span or share lines."""
        literals: list[int] = []
        for number, line in self.lines:
            if line.startswith(b"p"):  # iCNF has no weights.
                self.is_weighted = False
            if line.startswith((b"c", b"p")):
                continue
            if self.is_weighted and line[:1].isdigit():
                self.preferred += _literals_of(line, number)[1:2]
                continue
            for literal in _literals_of(line, number):
                if literal:
                    literals.append(literal)
                else:
                    yield number, line.startswith(b"a"), literals
                    literals = []
            if len(literals) > self.variables + _MOST_REPEATS:
                raise InputError("this clause has more literals than there are variables", number)
        if literals:
            raise InputError("the formula is cut short: its last clause does not end in 0")


def _literals_of(line: bytes, number: int) -> list[int]:
    words = line[1:] if line.startswith((b"a", b"h")) else line
    try:
        return list(map(int, words.split()))
    except ValueError:
        raise InputError("this is not a clause", number) from None


def read_formula(path: FileName) -> FormulaFile:
    """Read the comments and the header, and leave the clauses to be read on demand."""
    formula = FormulaFile(_lines(path))
    number, line = next(formula.lines, (1, b""))
    _require_magic(line, number)
    puzzle_lines: list[str] = []
    for number, line in formula.lines:
        words = line.decode(errors="replace").split(maxsplit=2)
        mark, key, value = _padded(words, 3)
        if mark and not mark.startswith(("c", "p")):
            formula.has_early_clause = True
        if key in ("cnf", "size"):  # The header is `p cnf`, or in WCNF and iCNF `c size`.
            formula.variables, formula.clause_count = _header_counts(value, number)
            formula.puzzle = "\n".join(puzzle_lines)
            formula.is_weighted = key == "size"
            return formula
        if key == "puzzle":
            puzzle_lines.append(_json(value, str, number))
        else:
            _read_comment(formula, key, value, number)
        other_comments = number - len(formula.meanings) - len(formula.labels)
        limits.require_at_most(other_comments, limits.COMMENT_LINES, "lines of comments", number)
    raise InputError("the formula has no 'p cnf' line", number)


def _require_magic(first_line: bytes, number: int) -> None:
    text = first_line.decode("utf-8-sig", errors="replace")
    if text.startswith(f"#{MAGIC.removeprefix('c')}"):
        raise InputError(
            "this is a CP-SAT model, and decode reads only DIMACS: export with --dimacs"
        )
    if not text.startswith(MAGIC):
        raise InputError("this is not a formula that csolve exported, with its comments", number)
    version = whole_number(text.removeprefix(MAGIC).strip(), line=1)
    require_version(version, VERSION, "formula", line=1)


def _padded(words: list[str], count: int) -> list[str]:
    """Exactly `count` words, with empty ones in place of those that are missing."""
    return words if len(words) == count else (words + [""] * count)[:count]


def _header_counts(text: str, line: int) -> tuple[int, int]:
    variables, clauses = (whole_number(word, line) for word in _padded(text.split(), 2))
    require_size(max(variables, clauses))
    return variables, clauses


def _read_comment(formula: FormulaFile, key: str, value: str, line: int) -> None:
    if key in ("var", "aux"):
        variable, _, fact = value.partition(" ")
        facts = formula.meanings if key == "var" else formula.labels
        facts[whole_number(variable, line)] = tuple(_json(fact, list, line))
    elif key == "digest":
        formula.digest = value.strip()
    elif key == "command":
        formula.command = value.strip()
    elif key == "options":
        formula.options = _json(value, dict, line)


def _json(text: str, kind: type, line: int) -> Any:
    value = parse_json(text, line)
    if not isinstance(value, kind):
        raise InputError("this comment is damaged", line)
    return value


def _lines(path: FileName) -> Iterator[tuple[int, bytes]]:
    """The lines that are not blank. Blocks of blank ones are skipped whole."""
    number = 0  # of the last line that is complete
    rest = b""
    for block in read_blocks(path, allowance=2**20):
        whole, newline, rest = (rest + block).rpartition(b"\n")
        limits.require_at_most(len(rest), _LONGEST_LINE, "bytes in one line", number + 1)
        if whole.strip():
            lines = enumerate(whole.split(b"\n"), number + 1)
            yield from ((n, line.strip()) for n, line in lines if line.strip())
        number += whole.count(b"\n") + len(newline)
    if rest.strip():
        yield number + 1, rest.strip()
