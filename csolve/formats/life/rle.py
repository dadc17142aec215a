"""Run-length encoded Life patterns. Both directions are vectorised, for soups of millions."""

import re
from collections.abc import Iterator

import numpy as np

from csolve.base import limits
from csolve.base.errors import InputError, TooLargeError
from csolve.base.text import Line, printable, quoted, whole_number
from csolve.formats.life.parsed import (
    ParsedPattern,
    is_rule_like,
    marked_state,
    require_extent,
    require_population,
    rule_on,
)
from csolve.formats.life.topology import format_rule
from csolve.puzzles.life.cells import Array, box_of
from csolve.puzzles.life.pattern import LifePattern

HEADER = re.compile(
    r"x\s*=\s*(?P<x>[-\d]+)[\s,;]*y\s*=\s*(?P<y>[-\d]+)[\s,;]*(?:rule\s*=\s*(?P<rule>.*?)[\s,;]*)?",
    re.IGNORECASE,
)
_LINE_WIDTH = 70
_BLOCK = 2**16  # cells or runs that are written at a time


def read_rle(lines: list[Line], parsed: ParsedPattern) -> None:
    body: list[Line] = []
    ended = False
    for number, text in lines:
        if ended:
            if HEADER.fullmatch(text):
                parsed.notes.append(f"Line {number} starts a second pattern, which was not read.")
                break
        elif text.startswith("#") or (text[:1] == "!" and not body and not parsed.header):
            _read_comment(Line(number, text), parsed)
        elif not body and (header := HEADER.fullmatch(text.replace('"', ""))):
            rows, columns = (whole_number(header[n], number, signed=True) for n in "yx")
            parsed.size, parsed.header = (max(0, rows), max(0, columns)), True
            parsed.rule = Line(number, header["rule"]) if header["rule"] else parsed.rule
        elif not body and re.match(r"[xX]\s*=", text):
            raise InputError("the header must read 'x = WIDTH, y = HEIGHT, rule = RULE'", number)
        elif text:
            body.append(Line(number, "".join(text.partition("!")[0].split())))
            ended = "!" in text
    if not body and (any(parsed.size) or not parsed.header):
        raise InputError("the file holds no cells, and no '!'", lines[-1].number)
    live, dead = "oAxy", "b."
    if parsed.is_marked:  # Odd states live, and the last, 25, is spelled pA.
        live, dead = live + "CEGIKMOQSUW", dead + "BDHJLNPRTVX"
        body = [Line(number, text.replace("pA", "A")) for number, text in body]
    stranger = re.compile(f"[^0-9$?{live}{dead}]")
    for number, text in body:
        if foreign := stranger.search(text):
            cause = f"{quoted(foreign[0])} is not a cell of a two-state RLE pattern"
            if parsed.is_marked and foreign[0] == "F":
                marked_state(6, parsed, number)
            raise InputError(cause, number)
    read_runs("".join(line.text for line in body), live, parsed, body[0].number if body else 1)
    if not ended and (rows := sum(box_of(parsed.cells, parsed.unknown)[::2])) < parsed.size[0]:
        parsed.notes.append(
            f"There is no '!', and only {rows} of {parsed.size[0]} rows: it may be cut short."
        )


def _read_comment(line: Line, parsed: ParsedPattern) -> None:
    if age := re.match(r"(?i)#CXRLE.*Gen\s*=\s*(\d+)", line.text):
        parsed.set_generation(age[1], line.number)
    if position := re.match(r"(?i)#CXRLE.*Pos\s*=\s*([-\d]+)\s*,\s*([-\d]+)", line.text):
        y, x = (whole_number(position[n], line.number, signed=True) for n in (2, 1))
        parsed.position = y, x
    elif line.text[:3].upper() == "#N ":
        parsed.title = line.text[3:].strip()
    elif (rule := rule_on(line)) and (
        line.text[:3] == "#r " or "/" in rule.text or is_rule_like(rule.text)
    ):
        parsed.rule = rule


def read_runs(text: str, live: str, parsed: ParsedPattern, line: int) -> None:
    if text[-1:].isdigit():
        raise InputError("the pattern ends in a count with no cell: it may be cut short", line)
    require_population(sum(map(text.count, live + "?")), line)
    limits.require_at_most(len(text), 4 * limits.LIFE_LIVE_CELLS, "characters of runs", line)
    data = np.frombuffer(text.encode(), np.uint8)
    at = np.flatnonzero(data - np.uint8(ord("0")) > 9)
    tags, digits = data[at], np.diff(at, prepend=-1) - 1
    if digits.max(initial=0) > 10 and (long := re.search("[0-9]{11,}", text)):
        raise TooLargeError(f"too large: a run of {long[0][:30]} cells passes the limit", line)
    counts = (digits == 0).astype(np.int64)
    for place in range(digits.max(initial=0)):
        has = np.flatnonzero(digits > place)
        counts[has] += (data[at[has] - 1 - place] - ord("0")).astype(np.int64) * 10**place

    ends_row = tags == ord("$")
    rows, travelled = np.cumsum(counts * ends_row), np.cumsum(counts * ~ends_row)
    starts = travelled - counts - np.maximum.accumulate(travelled * ends_row)
    alive, open_ = np.isin(tags, list(live.encode())), tags == ord("?")
    require_population(int(counts[alive | open_].sum()), line)
    require_extent(int(max(rows.max(initial=0), (starts + counts).max(initial=0))), line)
    parsed.cells = _expand(rows[alive], starts[alive], counts[alive])
    parsed.unknown = _expand(rows[open_], starts[open_], counts[open_])


def _expand(rows: Array, starts: Array, counts: Array) -> Array:
    """The cells of these runs. They are summed in place from the step to each cell."""
    filled = counts > 0
    rows, starts, counts = rows[filled], starts[filled], counts[filled]
    firsts = counts.cumsum() - counts
    cells = np.zeros((counts.sum(), 2), np.int64)
    cells[:, 1] = 1
    cells[firsts, 0] = np.diff(rows, prepend=0)
    cells[firsts, 1] = starts
    cells[firsts[1:], 1] -= (starts + counts - 1)[:-1]
    return cells.cumsum(axis=0, out=cells)


def format_rle(pattern: LifePattern, comment: str = "") -> str:
    box = pattern.box
    top, left = box.top + pattern.offset[0], box.left + pattern.offset[1]
    head = [f"#CXRLE Pos={left},{top}" + f" Gen={pattern.generation}" * bool(pattern.generation)]
    head += [
        f"#{key} {printable(text)}" for key, text in (("N", pattern.title), ("C", comment)) if text
    ]
    head.append(f"x = {box.columns}, y = {box.rows}, rule = {format_rule(pattern)}")
    body = re.findall(f".{{0,{_LINE_WIDTH - 1}}}[^0-9]", "".join([*_runs(pattern), "!"]))
    return "\n".join([*head, *body, ""])


def _runs(pattern: LifePattern) -> Iterator[str]:
    """The text comes in blocks, since the arrays that make it are far larger than it is."""
    cells, is_unknown = _in_row_order(pattern)
    bounds = np.flatnonzero(np.append(_starts_a_run(cells, is_unknown), True))
    top, left = pattern.box[:2]
    for block in range(0, len(bounds) - 1, _BLOCK):
        own_bounds = bounds[block : block + _BLOCK + 1]
        firsts = own_bounds[:-1]
        rows, columns = cells[firsts].T
        before = np.where(firsts[:, None] > 0, cells[firsts - 1], (top, left - 1))
        down = rows - before[:, 0]
        gaps = np.where(down > 0, columns - left, columns - before[:, 1] - 1)
        counts = np.column_stack([down, gaps, np.diff(own_bounds)]).reshape(-1)
        tags = np.tile(np.frombuffer(b"$bo", np.uint8), len(firsts))
        tags[2::3][is_unknown[firsts]] = ord("?")
        yield _spelled(counts, tags)


def _in_row_order(pattern: LifePattern) -> tuple[Array, Array]:
    """The live and the unknown cells together, and which of them are unknown."""
    if not len(pattern.unknown):
        return pattern.cells, np.zeros(pattern.population, bool)
    cells = np.concatenate([pattern.cells, pattern.unknown])
    order = np.lexsort(cells.T[::-1])
    return cells[order], order >= pattern.population


def _starts_a_run(cells: Array, is_unknown: Array) -> Array:
    starts = np.ones(len(cells), bool)
    starts[1:] = is_unknown[1:] != is_unknown[:-1]
    for block in range(1, len(cells), _BLOCK):
        down, right = np.diff(cells[block - 1 : block + _BLOCK], axis=0).T
        starts[block : block + _BLOCK] |= (down != 0) | (right != 1)
    return starts


def _spelled(counts: Array, tags: Array) -> str:
    """Each tag after its count. A count of 1 is not written, and one of 0 drops its tag."""
    counts, tags = counts[counts > 0], tags[counts > 0]
    digits = (10 ** np.arange(19)).searchsorted(counts, "right") * (counts > 1)
    ends = np.cumsum(digits + 1) - 1
    text = np.empty(len(ends) + digits.sum(), np.uint8)
    text[ends] = tags
    for place in range(digits.max(initial=0)):
        has = np.flatnonzero(digits > place)
        text[ends[has] - 1 - place] = ord("0") + counts[has] // 10**place % 10
    return text.tobytes().decode()
