"""Life files: tells the formats apart, and settles the rule and the grid."""

from __future__ import annotations

import re

from csolve.base.arguments import require_among
from csolve.base.errors import InputError, MissingOptionError, OptionError
from csolve.base.text import Line, fields_of, lines_of
from csolve.formats.life import grids
from csolve.formats.life.macrocell import read_macrocell
from csolve.formats.life.parsed import ParsedPattern, require_extent
from csolve.formats.life.rle import HEADER, format_rle, read_rle
from csolve.formats.life.topology import parse_rule, parse_topology
from csolve.puzzles.life.pattern import EDGES, Grid, LifePattern, box_of
from csolve.puzzles.life.rule import CONWAY, Rule

_READERS = {
    "rle": ("RLE", read_rle),
    "plaintext": ("plaintext", grids.read_plaintext),
    "matrix": ("a matrix", grids.read_matrix),
    "life105": ("Life 1.05", grids.read_life_105),
    "life106": ("Life 1.06", grids.read_life_106),
    "macrocell": ("a macrocell", read_macrocell),
}
_SIGNATURES = {"[m2]": "macrocell", "#life 1.05": "life105", "#life 1.06": "life106"}


def parse_life(
    text: str,
    *,
    input_format: str | None = None,
    rule: str | None = None,
    edge: str | None = None,
    size: tuple[int, int] | None = None,
) -> LifePattern:
    """Read a Life pattern from text. Each argument overrides what the file says."""
    if input_format not in (None, *_READERS):
        raise InputError(f"unknown --input-format: choose from {', '.join(_READERS)}")
    lines, parsed, notes = lines_of(text), ParsedPattern(), []
    if len(lines) > 1 and _is_title(lines[0].text):
        parsed.title = lines[0].text.strip(',;" \t')
        notes.append(f"Line {lines[0].number} was read as a title.")
        lines = lines[1:]
    chosen = input_format or _detect(lines)
    if chosen in ("plaintext", "life105"):
        _require_one_indent(text)
    name, read = _READERS[chosen]
    read(lines, parsed)
    final_rule, grid = _rule_and_grid(parsed, rule)
    if grid is None and chosen == "matrix" and edge is None:
        edge = "dead"
    return laid_out(parsed, final_rule, grid, edge, size, f"Read as {name}", notes)


def format_life(pattern: LifePattern, suffix: str = "", comment: str = "") -> str:
    """`suffix` picks plaintext or RLE. Open cells default to plaintext."""
    plain = suffix in (".cells", ".txt") or (len(pattern.unknown) and suffix != ".rle")
    return (grids.format_plaintext if plain else format_rle)(pattern, comment)


def laid_out(
    parsed: ParsedPattern,
    rule: Rule,
    grid: Grid | None,
    edge: str | None,
    size: tuple[int, int] | None,
    origin: str,
    notes: list[str],
) -> LifePattern:
    """Put the cells on their grid as Golly does: centred, unless the file gives a position."""
    require_among(EDGES, edge=edge)
    if edge == "plane" and size is not None:
        raise OptionError('the plane has no `size`: give `edge="dead"` or `edge="torus"`')
    given = grid if grid is not None and grid.edge != "plane" else None
    edge = edge or (given.edge if given else "dead" if size else "plane")
    stated = parsed.size if any(parsed.size) else box_of(parsed.cells)[2:]
    position = parsed.position or (-(stated[0] // 2), -(stated[1] // 2))
    if edge == "plane" or size == (0, 0):
        grid, where = Grid(), "the unbounded plane"
    else:
        own = box_of(parsed.cells, parsed.unknown)
        extent = (
            max(parsed.size[0], own.top + own.rows),
            max(parsed.size[1], own.left + own.columns),
        )
        if given is None or (size is not None and size != given[1:3]):
            position = -(extent[0] // 2), -(extent[1] // 2)  # The file's place is for no such grid.
        rows, columns = size or (given[1:3] if given else extent)
        if not (size or given or (rows and columns)):
            raise MissingOptionError("the pattern is empty, so the grid needs a `size`")
        require_extent(max(rows, columns))
        grid = Grid(edge, rows, columns, -(rows // 2) - position[0], -(columns // 2) - position[1])
        where = f"a {rows}x{columns} " + ("torus" if edge == "torus" else "grid with a dead edge")
    notes = [f"{origin}: rule {rule}, on {where}.", *notes]
    return LifePattern(
        parsed.cells, rule, grid, parsed.unknown, position, parsed.title, tuple(notes)
    )


def _rule_and_grid(parsed: ParsedPattern, override: str | None) -> tuple[Rule, Grid | None]:
    line, own = parsed.rule or (None, "")
    if override is None:
        return parse_rule(own, line) if own else (CONWAY, None)
    rule, grid = parse_rule(override)
    if grid is None and ":" in own:
        grid = parse_topology(own.partition(":")[2], line)
    return rule, grid


def _is_title(text: str) -> bool:
    """Words that no format's cells can spell. A row with one bad field must not pass for them."""
    fields = fields_of(text)
    is_row = 2 * sum(field in ("0", "1", ".", "O") for field in fields) >= len(fields)
    has_word = re.search(r"(?![oObxy]{3})[^\W\d]{3}", text) and re.search("[ac-np-wz]", text)
    return bool(has_word) and not (is_row or "$" in text or re.match(r"[#!\[]|\w+\s*=", text))


def _detect(lines: list[Line]) -> str:
    body: list[str] = []
    for line in lines:
        if found := [
            f for start, f in _SIGNATURES.items() if line.text[:10].lower().startswith(start)
        ]:
            return found[0]
        if line.text and line.text[0] not in "#!":
            body.append(line.text)
            if len(body) == 50:
                break
    text = "".join(row[:200] for row in body)
    if body and (HEADER.fullmatch(body[0]) or re.match(r"x\s*=\s*[^\s\[]", body[0])):
        return "rle"
    if "[" in text:
        return "matrix"
    if re.search(r"[$!b]|\d[oA]", text) and "#" not in text:
        return "rle"
    if re.match(r'["\s?,;]*[-\d]', text):
        if all(re.fullmatch(r"-?\d+\s+-?\d+", row) for row in body) and re.search("[-2-9]", text):
            return "life106"
        return "matrix"
    return "life105" if any(line.text.startswith("#P") for line in lines) else "plaintext"


def _require_one_indent(text: str) -> None:
    """Rows are stripped, which would shift a row whose dead cells were typed as spaces."""
    if " " in text or "\t" in text:
        rows = list(re.finditer(r"(?:^|[\r\n])\ufeff?([ \t]*)([.O*o?])(?=[.O*o?\s]|$)", text))
        for row in rows:
            if row[1] != rows[0][1] and (rows[0][2] != "." or row[2] != "."):
                line = len(re.findall(r"\r\n?|\n", text[: row.end()])) + 1
                raise InputError("the rows are not indented alike: write a dead cell as '.'", line)
