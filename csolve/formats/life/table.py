"""Life files: tells the formats apart, and settles the rule and the grid."""

import re
from functools import partial
from typing import Any

from csolve.base import limits
from csolve.base.arguments import require_among
from csolve.base.errors import (
    InputError,
    MissingOptionError,
    OptionError,
    TooLargeError,
    UnrecognisedError,
)
from csolve.base.text import Line, fields_of, lines_of, plural, quoted, setting_of
from csolve.formats import layout
from csolve.formats.life import grids
from csolve.formats.life.apgcode import APGCODE, read_apgcode
from csolve.formats.life.macrocell import format_macrocell, read_macrocell
from csolve.formats.life.mcell import read_mcell
from csolve.formats.life.parsed import ParsedPattern, is_rule_like, require_extent
from csolve.formats.life.rle import format_rle, read_rle
from csolve.formats.life.search import is_search_pattern
from csolve.formats.life.sheets import with_blanks_dead
from csolve.formats.life.topology import parse_rule, parse_topology
from csolve.formats.table import Format, choose, writer
from csolve.puzzles.life.cells import box_of
from csolve.puzzles.life.pattern import EDGES, Grid, LifePattern
from csolve.puzzles.life.rule import CONWAY, Rule
from csolve.puzzles.life.tree import Tree

_ROWS_SAMPLED, _HEAD_CHARACTERS = 50, 2**16
_WITH_OWN_KEYS = ("rle", "macrocell", "mcell", "life105", "life106")
_GRIDS = ("matrix", "hash", "plaintext")


class _Head:
    """The start of a file, which is enough to tell its format. `marks` omits separators."""

    def __init__(self, lines: list[Line]) -> None:
        self.rows: list[str] = []
        self.comments: list[Line] = []
        self.ruled = False
        for line in lines:
            if re.fullmatch(r'#[#\s,;"]*', line.text):  # a row, or a line drawn across a comment
                self.ruled = True
            elif re.match(r'"?(#|!|\[[Mm]2])', line.text) and not grids.is_cell_row(line.text):
                self.comments.append(Line(line.number, line.text.lstrip('"')))
            elif line.text and len(self.rows) == _ROWS_SAMPLED:
                break
            elif line.text:
                self.rows.append(line.text[:200])
        self.marks = re.sub(r'[\s,;"]', "", "".join(self.rows))

    def says(self, pattern: str) -> bool:
        return any(re.match(pattern, line.text, re.IGNORECASE) for line in self.comments)

    @property
    def starts_with_size(self) -> bool:
        return len(self.rows) > 1 and layout.is_size(self.rows[0])

    def share(self, marks: str) -> float:
        return sum(map(self.marks.count, marks)) / max(1, len(self.marks))


def _is_rle(head: _Head) -> object:
    if head.rows and re.match(r'"?[xX]\s*=\s*[^\s\[]', head.rows[0]):
        return True
    if head.starts_with_size and not re.search("[$!]", head.marks):
        return False
    runs = head.marks.partition("!")[0]
    foreign = len(re.findall(r"[^0-9bo$.Axy?]", runs))
    return re.search(r"[$!]|[0-9bo][bo]", head.marks) and (
        re.search(r"[$b]|\d[oA]|^[oA.]+!", head.marks) and foreign <= len(runs) // 8 * ("$" in runs)
    )


def _is_matrix(head: _Head) -> object:
    listed = re.match(r"(\w+=)?\[\[", head.marks)
    return listed or (head.share("01?") > 0.5 and re.search("[01]", head.marks))


def _is_life_105(head: _Head) -> object:
    return head.says("#life 1.05") or (head.says(r"#P\b") and head.share(".*O") > 0.9)


def _is_life_106(head: _Head) -> object:
    """A list of cells names none twice, and a grid of two columns soon does."""
    if head.says("#life 1.06"):
        return True
    pairs = all(re.fullmatch(r"-?\d+\s+-?\d+", row) for row in head.rows)
    is_grid = _could_be_sized_grid(head) and len(set(head.rows)) < len(head.rows)
    return pairs and re.search("[-2-9]", head.marks) and not is_grid


def _could_be_sized_grid(head: _Head) -> bool:
    return head.starts_with_size and set("".join(head.rows[1:])) <= set("01 \t")


def _is_hash_grid(head: _Head) -> bool:
    return (head.ruled or "#" in head.marks) and set(head.marks) <= set("#.?")


def _is_plaintext(head: _Head) -> bool:
    """A grid in one other letter is recognised too, so that the error can name that letter."""
    if "." in head.marks and len(set(head.marks)) == 2:
        return True
    live, dead = grids.plaintext_marks(head.marks)
    if head.share(live) > 0 and head.share(f"{live}{dead}?") == 1:
        return True
    return head.share(".O*o?#") > 0.8 and len(set(head.marks) - {*".O*o?#"}) < 3


FORMATS = (
    Format(
        "macrocell",
        "a macrocell",
        lambda head: head.says(r"\[m2]"),
        read_macrocell,
        format_macrocell,
        (".mc",),
    ),
    Format("png", "a picture", lambda head: head.says(grids.PICTURE_MARK), grids.read_picture),
    Format(
        "apgcode", "an apgcode", lambda head: APGCODE.match("".join(head.rows[:1])), read_apgcode
    ),
    Format("mcell", "MCell", lambda head: head.says(r"#MCell|#GAME\s"), read_mcell),
    Format("life106", "Life 1.06", _is_life_106, grids.read_life_106),
    Format("life105", "Life 1.05", _is_life_105, grids.read_life_105),
    Format("rle", "RLE", _is_rle, read_rle, format_rle, (".rle",)),
    Format("matrix", "a matrix", _is_matrix, grids.read_matrix),
    Format("hash", "a grid of # and dots", _is_hash_grid, grids.read_hash_grid),
    Format(
        "plaintext",
        "plaintext",
        _is_plaintext,
        grids.read_plaintext,
        grids.format_plaintext,
        (".cells", ".txt"),
    ),
)


def _with_square_brackets(source: layout.Layout) -> layout.Layout:
    """Tuples of two are left alone, since they may be coordinates as well as rows."""
    has_pairs = re.search(r"[({]\s*-?\d+\s*,\s*-?\d+\s*[)}]", source.text)
    return source if has_pairs else layout.with_square_brackets(source)


_LAYOUT_STEPS = (
    layout.without_bars,
    layout.without_row_numbers,
    layout.with_whole_numbers,
    _with_square_brackets,
    layout.without_size_line,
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
    advice = "this looks like a search pattern: use 'csolve life search'"
    read = partial(_parse, input_format=input_format, rule=rule, edge=edge, size=size)
    try:
        pattern = layout.read_any_layout(text, read, _LAYOUT_STEPS)
    except InputError:
        if input_format is None and is_search_pattern(text):
            raise InputError(advice) from None
        raise
    has_blocks = re.search(r"\n[^\w.*!#]*\n|\n[01][01 \t,;\r]*\n#", text[:_HEAD_CHARACTERS])
    if has_blocks and is_search_pattern(text):
        note = f"Its blocks of rows were read as one grid, but {advice} for generations."
        return pattern.changed(notes=(*pattern.notes, note))
    return pattern


def _parse(
    source: layout.Layout,
    input_format: str | None,
    rule: str | None,
    edge: str | None,
    size: tuple[int, int] | None,
) -> LifePattern:
    source = with_blanks_dead(source)
    lines = lines_of(source.text)
    parsed = ParsedPattern(notes=list(source.notes))
    title: list[Line] = []
    if len(lines) > 1 and _is_title(lines[0].text):
        parsed.title = layout.title_of(lines[0])
        parsed.notes.append(layout.title_note(lines[0]))
        title, lines = [Line(lines[0].number, f"# {parsed.title}")], lines[1:]
    head = _Head(lines)
    if not (head.rows or head.says(r"#L\s|#GAME\s|\[m2]") or (head.ruled and not head.comments)):
        raise UnrecognisedError("the file holds no pattern, only comments")
    chosen = choose(FORMATS, head, input_format)
    if chosen.name in ("plaintext", "life105", "hash"):
        _require_one_indent(source.text, ".#?" if chosen.name == "hash" else ".O*o?Xx")
    elif chosen.name == "matrix" and "0" not in head.marks:
        _require_one_indent(source.text, "1?")
    if source.size is not None and chosen.name not in _GRIDS:
        raise UnrecognisedError("only a grid of cells takes a size line")
    try:
        chosen.read(lines, parsed)
    finally:  # If the rule is not supported, that is the cause of whatever else is wrong.
        _heed_comments(title + head.comments, parsed, has_own_keys=chosen.name in _WITH_OWN_KEYS)
        final_rule, grid = _rule_and_grid(parsed, rule)
    source.require_size(*parsed.size)
    if chosen.name == "life106" and not head.comments and _could_be_sized_grid(head):
        parsed.notes.append("Its first line was read as a cell: if it is a size, remove it.")
    assumed = []
    if rule is None and parsed.rule is None:
        assumed.append("The file names no rule, so it was B3/S23: --rule gives another.")
    if grid is None and chosen.name == "matrix" and edge is None:
        edge = "dead"
        assumed.append("A matrix has a dead edge: --edge plane or --edge torus changes that.")
    pattern = laid_out(parsed, final_rule, grid, edge, size, f"Read as {chosen.title}")
    return pattern.changed(assumed=tuple(assumed))


def _heed_comments(comments: list[Line], parsed: ParsedPattern, *, has_own_keys: bool) -> None:
    """Take a name, and a `rule:` where the format has no place for one. Note any other rule."""
    for number, text in comments:
        said = re.sub(r"^(#[CD]\s|[#!])\s*", "", text).strip('",; ')
        key, value = setting_of(said) or ("", "")
        stated = re.fullmatch(r"(?i)(r(?:ule)?\b|\w+\s*[:=])?[\s:=]*(\S+)", said)
        rule = stated[2] if stated and is_rule_like(stated[2]) else ""
        if key == "name" and text.startswith("!"):
            parsed.title = value
        elif not has_own_keys and key == "rule" and (rule or " " not in value):
            parsed.rule = Line(number, value)
        elif rule and (parsed.rule is None or parsed.rule.text.lower() != rule.lower()):
            parsed.notes.append(f"Line {number} is a comment, so {quoted(rule)} was not used.")


def format_life(pattern: LifePattern, suffix: str = "", comment: str = "") -> str:
    """`suffix` picks the format. The default is RLE, unless that could not hold the pattern."""
    huge = not pattern.listable or max(pattern.box[2:]) > limits.LIFE_COORDINATE
    if huge and suffix == ".rle":
        raise TooLargeError("too large for RLE: it can be saved as .mc")
    default = "plaintext" if len(pattern.unknown) else "macrocell" if huge else "rle"
    return writer(FORMATS, suffix, default)(pattern, comment)


def laid_out(
    parsed: ParsedPattern,
    rule: Rule,
    grid: Grid | None,
    edge: str | None,
    size: tuple[int, int] | None,
    origin: str,
) -> LifePattern:
    """Put the cells on their grid as Golly does: centred, if their stated size fits."""
    require_among(EDGES, edge=edge)
    if edge == "plane" and size is not None:
        raise OptionError('the plane has no `size`: give `edge="dead"` or `edge="torus"`')
    given = grid if grid is not None and grid.edge != "plane" else None
    edge = edge or (given.edge if given else "dead" if size else "plane")
    packed = parsed.packed
    own = packed.box if packed else box_of(parsed.cells, parsed.unknown)
    stated = parsed.size if any(parsed.size) else own[2:]
    position = parsed.position or (-(stated[0] // 2), -(stated[1] // 2))
    if given and parsed.header and parsed.position is None:
        axes = zip(parsed.size, given[1:3], strict=True)
        if not all(0 < length <= (room or length) for length, room in axes):
            position = -(given.rows // 2), -(given.columns // 2)
    if edge == "plane" or size == (0, 0):
        grid, where = Grid(), "the unbounded plane"
    else:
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
    population = packed.population if packed else len(parsed.cells)
    cells = f"{plural(population, 'live cell')} in {own.rows}x{own.columns}"
    cells += f", at generation {parsed.generation:,}" if parsed.generation else ""
    notes = [
        f"{origin}: {cells}, rule {rule}, on {where}.",
        *parsed.notes,
    ]
    live: Any = packed or parsed.cells
    if isinstance(packed, Tree) and grid.edge != "plane":
        live = LifePattern(live).cells
    return LifePattern(
        live, rule, grid, parsed.unknown, position, parsed.title, tuple(notes),
        generation=parsed.generation,
    )  # fmt: skip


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
    return bool(has_word) and not (
        APGCODE.match(text) or is_row or "$" in text or re.match(r'"?([#!\[]|\w+\s*=)', text)
    )


def _require_one_indent(text: str, marks: str) -> None:
    """Rows are stripped, which would shift a row whose dead cells were typed as spaces."""
    if " " in text or "\t" in text:
        rows = list(re.finditer(rf"(?:^|[\r\n])\ufeff?([ \t]*)([{marks}])(?=[{marks}\s]|$)", text))
        for row in rows:
            if row[1] != rows[0][1] and (rows[0][2] != "." or row[2] != "."):
                line = len(re.findall(r"\r\n?|\n", text[: row.end()])) + 1
                raise InputError("the rows are not indented alike: write a dead cell as '.'", line)
