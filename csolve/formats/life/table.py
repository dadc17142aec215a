"""Life files: tells the formats apart, and settles the rule and the grid."""

import re

from csolve.base.arguments import require_among
from csolve.base.errors import InputError, MissingOptionError, OptionError
from csolve.base.text import Line, fields_of, lines_of
from csolve.formats.life import grids
from csolve.formats.life.macrocell import read_macrocell
from csolve.formats.life.parsed import ParsedPattern, require_extent
from csolve.formats.life.rle import HEADER, format_rle, read_rle
from csolve.formats.life.topology import parse_rule, parse_topology
from csolve.formats.table import Format, choose, writer
from csolve.puzzles.life.pattern import EDGES, Grid, LifePattern, box_of
from csolve.puzzles.life.rule import CONWAY, Rule

_ROWS_SAMPLED = 50


class _Head:
    """The start of a file, which is enough to tell its format."""

    def __init__(self, lines: list[Line]) -> None:
        self.lines = lines
        self.rows: list[str] = []
        self.comments: list[str] = []
        for _, text in lines:
            if text.startswith(("#", "!", "[M2]")):
                self.comments.append(text.lower())
            elif text and len(self.rows) == _ROWS_SAMPLED:
                break
            elif text:
                self.rows.append(text)
        self.text = "".join(row[:200] for row in self.rows)

    def says(self, start: str) -> bool:
        return any(comment.startswith(start) for comment in self.comments)


def _is_rle(head: _Head) -> object:
    if head.rows and (HEADER.fullmatch(head.rows[0]) or re.match(r"x\s*=\s*[^\s\[]", head.rows[0])):
        return True
    return re.search(r"[$!b]|\d[oA]", head.text) and not re.search(r"[#\[]", head.text)


def _is_matrix(head: _Head) -> object:
    return "[" in head.text or re.match(r'["\s?,;]*[-\d]', head.text)


def _is_life_105(head: _Head) -> object:
    placed = any(line.text.startswith("#P") for line in head.lines)
    return head.says("#life 1.05") or (placed and not _is_rle(head) and not _is_matrix(head))


def _is_life_106(head: _Head) -> object:
    pairs = all(re.fullmatch(r"-?\d+\s+-?\d+", row) for row in head.rows)
    return head.says("#life 1.06") or (pairs and re.search("[-2-9]", head.text))


FORMATS = (
    Format("macrocell", "a macrocell", lambda head: head.says("[m2]"), read_macrocell),
    Format("life106", "Life 1.06", _is_life_106, grids.read_life_106),
    Format("life105", "Life 1.05", _is_life_105, grids.read_life_105),
    Format("rle", "RLE", _is_rle, read_rle, format_rle, (".rle",)),
    Format("matrix", "a matrix", _is_matrix, grids.read_matrix),
    Format(
        "plaintext",
        "plaintext",
        bool,
        grids.read_plaintext,
        grids.format_plaintext,
        (".cells", ".txt"),
    ),
)


def parse_life(
    text: str,
    *,
    input_format: str | None = None,
    rule: str | None = None,
    edge: str | None = None,
    size: tuple[int, int] | None = None,
) -> LifePattern:
    """Read a Life pattern from text. Each argument overrides what the file says."""
    lines, parsed, notes = lines_of(text), ParsedPattern(), []
    if len(lines) > 1 and _is_title(lines[0].text):
        parsed.title = lines[0].text.strip(',;" \t')
        notes.append(f"Line {lines[0].number} was read as a title.")
        lines = lines[1:]
    chosen = choose(FORMATS, _Head(lines), input_format)
    if chosen.name in ("plaintext", "life105"):
        _require_one_indent(text)
    chosen.read(lines, parsed)
    final_rule, grid = _rule_and_grid(parsed, rule)
    if grid is None and chosen.name == "matrix" and edge is None:
        edge = "dead"
    return laid_out(parsed, final_rule, grid, edge, size, f"Read as {chosen.title}", notes)


def format_life(pattern: LifePattern, suffix: str = "", comment: str = "") -> str:
    """`suffix` picks plaintext or RLE. Open cells default to plaintext."""
    return writer(FORMATS, suffix, "plaintext" if len(pattern.unknown) else "rle")(pattern, comment)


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


def _require_one_indent(text: str) -> None:
    """Rows are stripped, which would shift a row whose dead cells were typed as spaces."""
    if " " in text or "\t" in text:
        rows = list(re.finditer(r"(?:^|[\r\n])\ufeff?([ \t]*)([.O*o?])(?=[.O*o?\s]|$)", text))
        for row in rows:
            if row[1] != rows[0][1] and (rows[0][2] != "." or row[2] != "."):
                line = len(re.findall(r"\r\n?|\n", text[: row.end()])) + 1
                raise InputError("the rows are not indented alike: write a dead cell as '.'", line)
