"""The search patterns of Logic Life Search, and saved finds, which state their own search."""

import json
import re
from dataclasses import replace
from functools import partial
from itertools import groupby, pairwise
from typing import Any

from csolve.base import limits
from csolve.base.errors import InputError, OptionError, UnrecognisedError
from csolve.base.text import Line, fields_of, lines_of, parse_json, plural, quoted, setting_of
from csolve.formats import layout
from csolve.formats.life.parsed import is_rule_like
from csolve.formats.life.topology import parse_rule
from csolve.formats.records import Record, read_record
from csolve.puzzles.life.search import LifeSearch, Word

OPTIONS: dict[str, type] = {
    "size": list,
    "period": int,
    "shift": list,
    "transform": str,
    "subperiods": bool,
    "symmetry": str,
    "population": list,
    "rule": str,
    "edge": str,
}
FIND_MARK = "Found by csolve life search: "
_LONGEST_COMMENT = 8_000  # Golly cuts much longer lines.
_VARIABLES_NAMED = 12
_LONGEST_FILE = 16 * limits.SEARCH_CELLS
_TYPED = str.maketrans("\u2019\u2018\u2032\u2212\u2013", "'''--")  # as word processors change them
_LAYOUT_STEPS = (layout.without_bars, layout.without_row_numbers, layout.with_whole_numbers)
Block = list[tuple[int, list[str]]]  # each row's line number and cells


def parse_search(text: str, **options: Any) -> LifeSearch:
    """Read a search pattern from text. `options` are those of `LifeSearch`, and add to it."""
    options = {key: value for key, value in options.items() if value is not None}
    if options.pop("input_format", "search") != "search":
        raise OptionError("a search pattern has one format, so it takes no `input_format`")
    if (saved := saved_search(text)) is not None:
        if not isinstance(text := saved.get("pattern", ""), str):
            raise InputError("this find does not hold its search pattern: give that file first")
        options = {key: saved[key] for key in OPTIONS if saved.get(key) is not None} | options
    if saved is not None and not text:
        return make_search(**options)
    limits.require_at_most(len(text), _LONGEST_FILE, "characters")
    return layout.read_any_layout(text, partial(_parse, given=options), _LAYOUT_STEPS)


def _parse(source: layout.Layout, given: Record) -> LifeSearch:
    options = dict(given)
    lines = lines_of(source.text)
    blocks, title = _blocks(lines, options)
    size = len(blocks[0]), len(blocks[0][0][1])
    if tuple(options.setdefault("size", size)) != size:
        raise OptionError(f"the file's box is {size[0]}x{size[1]}, so it cannot take that `size`")
    notes = [layout.title_note(title)] if title else []
    notes += source.notes
    notes += _parting_notes(lines, blocks)
    notes += _heed_comments(lines, options)
    pattern = tuple(tuple(_word(c, n) for n, row in block for c in row) for block in blocks)
    search = make_search(pattern=pattern, title=title.text if title else "", **options)
    assumed: tuple[str, ...] = ()
    if search.period is None and len(blocks) == 1:
        assumed = (
            "One generation follows no rule: give --period, or part generations by blank lines.",
        )
    elif search.period and "period" not in options:
        assumed = ("The period was taken to be 1: --period gives another.",)
    return replace(search, notes=(_summary(search), *notes, *search.notes), assumed=assumed)


def _summary(search: LifeSearch) -> str:
    """It names the variables, since a slip of the pen reads as one."""
    names = dict.fromkeys(word.name for words in search.pattern for word in words)
    variables = [quoted(name) for name in names if name not in ("1", "*")]
    listed = ", ".join(variables[:_VARIABLES_NAMED]) + ", ..." * bool(variables[_VARIABLES_NAMED:])
    tied = listed and f", with {plural(len(variables), 'variable')}: {listed}"
    return f"Read as a search pattern of {plural(len(search.pattern), 'generation')}{tied}."


def make_search(*, rule: str | None = None, **options: Any) -> LifeSearch:
    """A search whose rule may have Golly's suffix for a grid, with a note on what it asks."""
    options = {key: value for key, value in options.items() if value is not None}
    options["rule"], grid = parse_rule(rule or "B3/S23")
    if grid is not None and grid.edge != "plane":
        options.setdefault("edge", grid.edge)
        if tuple(options.setdefault("size", grid[1:3])) != grid[1:3]:
            raise OptionError(
                f"the rule's grid is {grid.rows}x{grid.columns}, which is not the box"
            )
    if "size" not in options:
        raise OptionError("give the box as `size`, or a search pattern")
    search = LifeSearch(**options)
    where = {"plane": "box", "dead": "grid with a dead edge", "torus": "torus"}[search.edge]
    asked = [f"period {search.period}"] if search.period else []
    asked += [f"transform {search.transform}"] if search.transform else []
    asked += ["shift {},{} (down, right)".format(*search.shift)] if any(search.shift) else []
    asked += [*search.conditions.in_words(), f"rule {search.rule}"]
    note = "The {} is {}x{}: {}.".format(where, *search.size, ", ".join(asked))
    return replace(search, notes=(note,))


def _blocks(lines: list[Line], options: Record) -> tuple[list[Block], Line | None]:
    """The generations, and any title above them."""
    rows = [Line(number, text.partition("#")[0]) for number, text in lines]
    split = [(number, fields_of(text.translate(_TYPED))) for number, text in rows]
    filled = [row for row in split if row[1]]
    title = None
    if len(filled) > 1 and _is_title(filled):
        title = Line(filled[0][0], " ".join(filled[0][1]))
        split.remove(filled[0])
    blocks = _generations(split, _comment_lines(lines), repeats="period" in options)
    if not _has_search_cells(blocks, options):
        raise UnrecognisedError(
            "this is no search pattern, whose cells are 0, 1, * or variables, with spaces between"
        )
    for row in rows:
        _require_row(row)
    _require_one_size(blocks)
    return blocks, title


def _comment_lines(lines: list[Line]) -> set[int]:
    return {number for number, text in lines if text.lstrip('"').startswith("#")}


def _generations(rows: Block, comments: set[int], *, repeats: bool) -> list[Block]:
    """A comment on its own line parts generations, as in LLS, unless that leaves them uneven.

    One generation alone follows no rule, so it is not what was meant unless it `repeats`.
    """
    parted = _runs(rows)
    joined = _runs([row for row in rows if row[0] not in comments])
    may_join = _are_even(joined) and (len(joined) > 1 or repeats)
    return joined if may_join and not _are_even(parted) else parted


def _runs(rows: Block) -> list[Block]:
    return [list(run) for is_filled, run in groupby(rows, lambda row: bool(row[1])) if is_filled]


def _are_even(blocks: list[Block]) -> bool:
    return len(set(map(len, blocks))) == 1


def _parting_notes(lines: list[Line], blocks: list[Block]) -> list[str]:
    """Says how the first comment that stands between two rows was read."""
    comments = _comment_lines(lines)
    starts = {block[0][0] for block in blocks}
    rows = [number for block in blocks for number, _ in block]
    for above, below in pairwise(rows):
        if below > above + 1 and comments.issuperset(range(above + 1, below)):
            effect = "parts two generations" if below in starts else "lies within a generation"
            return [f"The comment on line {above + 1} {effect}."]
    return []


def _has_search_cells(blocks: list[Block], options: Record) -> bool:
    cells = {cell.strip("-'") for block in blocks for _, row in block for cell in row}
    if "*" in cells or (cells and set("".join(cells)) <= set("01*")):
        return True
    if not any(re.fullmatch(r"[^\W\d]\w*", cell) for cell in cells):
        return False
    if len(blocks) > 1 or "period" in options:
        return True
    # With numbers besides 0 and 1, it is more likely some other table, unless an option tells.
    numbers = {cell for cell in cells if cell.isdigit()}
    states = numbers & {"0", "1"}
    return bool(states) and (numbers == states or bool(options))


def _require_row(line: Line) -> None:
    if re.search(r"([,;\t]) *\1|^[,;]", line.text.rstrip(",;\t ")):
        raise InputError("a field is blank: write 0, 1, * or a variable in each", line.number)
    if setting_of(line.text) or re.match(r"(?i)gen\w* \d+\W*$", line.text):
        raise InputError(f"{quoted(line.text)} is not a row: put # before it", line.number)


def _require_one_size(blocks: list[Block]) -> None:
    height = len(blocks[0])
    width = len(blocks[0][0][1])
    for block in blocks:
        for number, row in block:
            if len(row) != width:
                raise InputError(f"this row has {len(row)} cells, and the first {width}", number)
        if len(block) != height:
            cause = f"this generation has {len(block)} rows, and the first {height}"
            raise InputError(cause, block[0][0])


def _is_title(rows: Block) -> bool:
    """A first line of words that no row could be, by its width or by its standing alone."""
    (number, first), (after, second) = rows[:2]
    worded = any(map(layout.has_word, first)) and not {*first} & {*"01*"}
    return (
        worded
        and (len(first) != len(second) or after > number + 1)
        and not setting_of(" ".join(first))
        and not re.match(r"(?i)gen\w* \d", " ".join(first))
    )


def _word(cell: str, line: int) -> Word:
    name = cell.lstrip("-").rstrip("'")
    negated = (len(cell) - len(cell.lstrip("-"))) % 2 == 1
    if re.fullmatch(r"[01*.]{2,}|0\d+", name) and name not in ("10", "11"):
        raise InputError(f"{quoted(cell)} looks like several cells: put spaces between", line)
    if name != "*" and not re.fullmatch(r"(?![01]\W)\w[^:=]*", name):
        raise InputError(f"{quoted(cell)} is not a cell: write 0, 1, * or a variable", line)
    return Word("1" if name == "0" else name, negated != (name == "0"), cell.endswith("'"))


def _heed_comments(lines: list[Line], options: dict[str, Any]) -> list[str]:
    """Take the rule that a comment states, and note any other that looks like a setting."""
    notes, rules = [], []
    for number, text in lines:
        said = re.sub(r"^[CD]\s", "", text.partition("#")[2]).strip('",; ')
        key, value = setting_of(said) or ("", "")
        if stated := re.fullmatch(r"(?i)r(?:ule)?[\s:=]+(\S+)", said):
            key, value = "rule" if key == "rule" or "/" in said else "", stated[1]
        if key == "rule" and " " not in value:
            rules.append(parse_rule(value, number))
            if rules[-1] != rules[0]:
                raise InputError("this rule differs from the one stated above", number)
            options.setdefault("rule", value)
        elif key in OPTIONS or any(map(is_rule_like, said.split())):
            notes.append(f"Line {number} is a comment, so {quoted(said)} was not used.")
    return notes


def is_search_pattern(text: str) -> bool:
    """Whether a file reads as one and is surely meant so: it has several generations, or a *."""
    if len(text) > limits.BOARD_FILE_CHARACTERS:
        return False
    try:
        blocks, _ = _blocks(lines_of(text), {})
        _parse(layout.Layout(text), {})
    except InputError:
        return False
    cells = {cell for block in blocks for _, row in block for cell in row}
    if len(blocks[0][0][1]) < 2 or cells & {*".?O"}:
        return False
    return min(len(blocks), len(blocks[0])) > 1 or "*" in cells


def format_search(search: LifeSearch, _suffix: str = "") -> str:
    """The search pattern. A search without one is written as a saved find states it."""
    if not search.pattern:
        return f"#C {FIND_MARK}{json.dumps(search_options(search))}\n"

    def spelled(word: Word) -> str:
        name = "0" if word[:2] == ("1", True) else "-" * word.negated + word.name
        return name + "'" * word.freed

    width = search.size[1]
    return "\n".join(
        "".join(
            " ".join(map(spelled, words[n : n + width])) + "\n" for n in range(0, len(words), width)
        )
        for words in search.pattern
    )


def search_options(search: LifeSearch) -> Record:
    stated = {key: getattr(search, key) for key in OPTIONS} | {"symmetry": None, "population": None}
    own = {"size": list(search.size), "shift": list(search.shift), "rule": str(search.rule)}
    return stated | own | search.conditions.options()


def find_comment(search: LifeSearch, corner: tuple[int, int]) -> str:
    """One line that lets `check` verify a find. `corner` is the find's top left in the box."""
    stated = {key: value for key, value in search_options(search).items() if value}
    if search.pattern:
        stated["pattern"] = text if len(text := format_search(search)) <= _LONGEST_COMMENT else None
    return FIND_MARK + json.dumps(stated | {"at": corner})


def saved_search(text: str) -> Record | None:
    """The options in a saved find, whether that is JSON or a pattern. None for any other text."""
    if record := read_record(text):
        options = record.get("options")
        return dict(options) if isinstance(options, dict) and "subperiods" in options else None
    if not (line := re.search(rf"(?m)^\W?[#!]C? ?{FIND_MARK}(\{{.*\}})", text)):
        return None
    return parse_json(line[1], text.count("\n", 0, line.start()) + 1)
