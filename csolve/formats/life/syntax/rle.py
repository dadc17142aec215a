"""Run-length encoded Life patterns. Writing is vectorised, for soups of millions."""

import re
from collections.abc import Iterator

import numpy as np

from csolve.base.errors import InputError
from csolve.base.text import Line, printable, quoted, whole_number
from csolve.formats.life.syntax.comments import is_rule_like, rule_on
from csolve.formats.life.syntax.parsed import BOUNDARY_STATE, ParsedPattern, is_live_state
from csolve.formats.life.syntax.runs import read_runs
from csolve.formats.life.syntax.topology import format_rule
from csolve.puzzles.life.cells import Array, box_of
from csolve.puzzles.life.pattern import LifePattern

_HEADER = re.compile(
    r"(?i)x\s*=\s*(?P<x>[-\d]+)[\s,;]*"
    r"y\s*=\s*(?P<y>[-\d]+)[\s,;]*"
    r"(?:rule\s*=\s*(?P<rule>.*?)[\s,;]*)?"
)
_START_OF_HEADER = r"[xX]\s*="
_GENERATION_COMMENT = r"(?i)#CXRLE.*Gen\s*=\s*(?P<generation>\d+)"
_POSITION_COMMENT = r"(?i)#CXRLE.*Pos\s*=\s*(?P<x>[-\d]+)\s*,\s*(?P<y>[-\d]+)"

_LIVE_TAGS = "oAxy"
_DEAD_TAGS = "b."
# The further states of LifeHistory and LifeSuper. F is the boundary, and the last is live.
_LIVE_MARKER_TAGS = "CEGIKMOQSUW"
_DEAD_MARKER_TAGS = "BDHJLNPRTVX"
_LAST_MARKER_TAG = "pA"

_LINE_WIDTH = 70
_LINE_OF_WHOLE_RUNS = f".{{0,{_LINE_WIDTH - 1}}}[^0-9]"
_BLOCK = 2**16  # cells or runs that are written at a time


def read_rle(lines: list[Line], parsed: ParsedPattern) -> None:
    body_start = _read_preamble(lines, parsed)
    body, has_end_mark = _read_body(lines[body_start:], parsed)
    states_empty_pattern = parsed.has_header and not any(parsed.size)
    if not body and not states_empty_pattern:
        raise InputError("the file holds no cells, and no '!'", lines[-1].number)
    live, dead = _LIVE_TAGS, _DEAD_TAGS
    if parsed.has_marker_states:
        live += _LIVE_MARKER_TAGS
        dead += _DEAD_MARKER_TAGS
        body = [Line(number, text.replace(_LAST_MARKER_TAG, "A")) for number, text in body]
    _require_only_tags(body, live + dead, parsed)
    first_line = body[0].number if body else 1
    read_runs("".join(line.text for line in body), live, parsed, first_line)
    if not has_end_mark:
        _note_missing_rows(parsed)


def _read_preamble(lines: list[Line], parsed: ParsedPattern) -> int:
    """Read the comments and the header, and return the index of the first line of runs."""
    for index, line in enumerate(lines):
        # After the header, a ! is no comment but the end of an empty pattern.
        if line.text.startswith("#") or (line.text.startswith("!") and not parsed.has_header):
            _read_comment(line, parsed)
        elif header := _HEADER.fullmatch(line.text.replace('"', "")):
            _read_header(header, line.number, parsed)
        elif re.match(_START_OF_HEADER, line.text):
            cause = "the header must read 'x = WIDTH, y = HEIGHT, rule = RULE'"
            raise InputError(cause, line.number)
        elif line.text:
            return index
    return len(lines)


def _read_header(header: re.Match[str], line: int, parsed: ParsedPattern) -> None:
    rows, columns = _y_and_x(header, line)
    parsed.size = max(0, rows), max(0, columns)
    parsed.has_header = True
    if header["rule"]:
        parsed.rule = Line(line, header["rule"])


def _y_and_x(match: re.Match[str], line: int) -> tuple[int, int]:
    y = whole_number(match["y"], line, signed=True)
    x = whole_number(match["x"], line, signed=True)
    return y, x


def _read_comment(line: Line, parsed: ParsedPattern) -> None:
    if match := re.match(_GENERATION_COMMENT, line.text):
        parsed.set_generation(match["generation"], line.number)
    if match := re.match(_POSITION_COMMENT, line.text):
        parsed.position = _y_and_x(match, line.number)
    elif line.text.startswith(("#N ", "#n ")):
        parsed.title = line.text[3:].strip()
    elif rule := _stated_rule(line):
        parsed.rule = rule


def _stated_rule(line: Line) -> Line | None:
    """`#r` always gives a rule, but `#R pentomino` is only a comment."""
    rule = rule_on(line)
    if rule and (line.text.startswith("#r ") or "/" in rule.text or is_rule_like(rule.text)):
        return rule
    return None


def _read_body(lines: list[Line], parsed: ParsedPattern) -> tuple[list[Line], bool]:
    """The lines of runs without their spaces, and whether a ! ends them."""
    body = []
    for index, line in enumerate(lines):
        if line.text.startswith("#"):
            _read_comment(line, parsed)
        elif line.text:
            runs, end_mark, _ = line.text.partition("!")
            body.append(Line(line.number, "".join(runs.split())))
            if end_mark:
                _note_second_pattern(lines[index + 1 :], parsed)
                return body, True
    return body, False


def _note_second_pattern(lines: list[Line], parsed: ParsedPattern) -> None:
    for number, text in lines:
        if _HEADER.fullmatch(text):
            parsed.notes.append(f"Line {number} starts a second pattern, which was not read.")
            return


def _require_only_tags(body: list[Line], cell_tags: str, parsed: ParsedPattern) -> None:
    foreign_character = re.compile(f"[^0-9$?{cell_tags}]")
    for number, text in body:
        if foreign := foreign_character.search(text):
            if parsed.has_marker_states and foreign[0] == "F":
                is_live_state(BOUNDARY_STATE, parsed, number)  # This refuses it with the reason.
            cause = f"{quoted(foreign[0])} is not a cell of a two-state RLE pattern"
            raise InputError(cause, number)


def _note_missing_rows(parsed: ParsedPattern) -> None:
    box = box_of(parsed.cells, parsed.unknown)
    rows = box.top + box.rows
    stated_rows, _ = parsed.size
    if rows < stated_rows:
        parsed.notes.append(
            f"There is no '!', and only {rows} of {stated_rows} rows: it may be cut short."
        )


def format_rle(pattern: LifePattern, comment: str = "") -> str:
    head = _head_lines(pattern, comment)
    body = re.findall(_LINE_OF_WHOLE_RUNS, "".join([*_runs(pattern), "!"]))
    return "\n".join([*head, *body, ""])


def _head_lines(pattern: LifePattern, comment: str) -> list[str]:
    box = pattern.box
    down, right = pattern.offset
    place = f"#CXRLE Pos={box.left + right},{box.top + down}"
    if pattern.generation:
        place += f" Gen={pattern.generation}"
    lines = [place]
    if pattern.title:
        lines.append(f"#N {printable(pattern.title)}")
    if comment:
        lines.append(f"#C {printable(comment)}")
    lines.append(f"x = {box.columns}, y = {box.rows}, rule = {format_rule(pattern)}")
    return lines


def _runs(pattern: LifePattern) -> Iterator[str]:
    """The text comes in blocks, since the arrays that make it are far larger than it is.

    Each stretch of live or unknown cells gives three runs: the row ends before it, the dead cells
    before it, and itself.
    """
    cells, is_unknown = _in_row_order(pattern)
    all_bounds = np.flatnonzero(np.append(_starts_a_run(cells, is_unknown), True))
    top, left, _, _ = pattern.box
    for block in range(0, len(all_bounds) - 1, _BLOCK):
        bounds = all_bounds[block : block + _BLOCK + 1]
        firsts = bounds[:-1]
        rows, columns = cells[firsts].T
        # The very first run has no cell before it, so take the one just left of the box.
        cells_before = np.where(firsts[:, None] > 0, cells[firsts - 1], (top, left - 1))
        rows_before, columns_before = cells_before.T
        row_ends = rows - rows_before
        gaps = np.where(row_ends > 0, columns - left, columns - columns_before - 1)
        counts = np.column_stack([row_ends, gaps, np.diff(bounds)]).reshape(-1)
        tags = np.tile(np.frombuffer(b"$bo", np.uint8), len(firsts))
        own_tags = tags[2::3]  # a view of each stretch's third run
        own_tags[is_unknown[firsts]] = ord("?")
        yield _spelled(counts, tags)


def _in_row_order(pattern: LifePattern) -> tuple[Array, Array]:
    """The live and the unknown cells together, and which of them are unknown."""
    if not len(pattern.unknown):
        return pattern.cells, np.zeros(pattern.population, bool)
    cells = np.concatenate([pattern.cells, pattern.unknown])
    order = np.lexsort(cells.T[::-1])
    return cells[order], order >= pattern.population


def _starts_a_run(cells: Array, is_unknown: Array) -> Array:
    """For each cell, whether it fails to continue the run of the cell before it."""
    starts = np.ones(len(cells), bool)
    starts[1:] = is_unknown[1:] != is_unknown[:-1]
    for block in range(1, len(cells), _BLOCK):
        down, right = np.diff(cells[block - 1 : block + _BLOCK], axis=0).T
        starts[block : block + _BLOCK] |= (down != 0) | (right != 1)
    return starts


def _spelled(counts: Array, tags: Array) -> str:
    """Each tag after its count. A count of 1 is not written, and one of 0 drops its tag."""
    is_written = counts > 0
    counts = counts[is_written]
    tags = tags[is_written]
    powers_of_ten = 10 ** np.arange(19)
    digit_counts = powers_of_ten.searchsorted(counts, "right")
    digit_counts *= counts > 1
    tag_places = np.cumsum(digit_counts + 1) - 1
    text = np.empty(len(tags) + digit_counts.sum(), np.uint8)
    text[tag_places] = tags
    for power in range(digit_counts.max(initial=0)):
        runs = np.flatnonzero(digit_counts > power)
        text[tag_places[runs] - 1 - power] = ord("0") + counts[runs] // 10**power % 10
    return text.tobytes().decode()
