"""The table of Life formats, and the steps that reading or writing any of them takes."""

import re
from functools import partial
from typing import Any

from csolve.base import limits
from csolve.base.arguments import text_to_parse
from csolve.base.errors import InputError, TooLargeError, UnrecognisedError
from csolve.base.text import Line, lines_of, plural
from csolve.formats import layout
from csolve.formats.format_table import Format, choose, writer
from csolve.formats.life import recognition
from csolve.formats.life.placement import describe_grid, place_on_grid
from csolve.formats.life.syntax.apgcode import read_apgcode
from csolve.formats.life.syntax.comments import read_comments
from csolve.formats.life.syntax.contest import read_contest
from csolve.formats.life.syntax.lif import read_life_105, read_life_106
from csolve.formats.life.syntax.macrocell import format_macrocell, read_macrocell
from csolve.formats.life.syntax.matrix import read_matrix
from csolve.formats.life.syntax.mcell import read_mcell
from csolve.formats.life.syntax.parsed import ParsedPattern
from csolve.formats.life.syntax.plaintext import (
    format_plaintext,
    read_hash_grid,
    read_picture,
    read_plaintext,
)
from csolve.formats.life.syntax.rle import format_rle, read_rle
from csolve.formats.life.syntax.rows import require_one_indent
from csolve.formats.life.syntax.search_patterns import is_search_pattern
from csolve.formats.life.syntax.sheets import with_blanks_dead
from csolve.formats.life.syntax.topology import parse_rule, parse_topology
from csolve.puzzles.life.cells import as_cells, box_of
from csolve.puzzles.life.options import Edge
from csolve.puzzles.life.pattern import ContestRow, Grid, LifePattern
from csolve.puzzles.life.rules.rule import CONWAY, Rule
from csolve.puzzles.life.tree import Tree

FORMATS = (
    Format(
        "macrocell",
        "a macrocell",
        recognition.is_macrocell,
        read_macrocell,
        write=format_macrocell,
        suffixes=(".mc",),
    ),
    Format("png", "a picture", recognition.is_picture, read_picture),
    Format("contest", "a contest file", recognition.is_contest, read_contest),
    Format("apgcode", "an apgcode", recognition.is_apgcode, read_apgcode),
    Format("mcell", "MCell", recognition.is_mcell, read_mcell),
    Format("life106", "Life 1.06", recognition.is_life_106, read_life_106),
    Format("life105", "Life 1.05", recognition.is_life_105, read_life_105),
    Format("rle", "RLE", recognition.is_rle, read_rle, write=format_rle, suffixes=(".rle",)),
    Format("matrix", "a matrix", recognition.is_matrix, read_matrix),
    Format("hash", "a grid of # and dots", recognition.is_hash_grid, read_hash_grid),
    Format(
        "plaintext",
        "plaintext",
        recognition.is_plaintext,
        read_plaintext,
        write=format_plaintext,
        suffixes=(".cells", ".txt"),
    ),
)
ENDINGS = tuple(suffix for row in FORMATS for suffix in row.suffixes)
_WITH_RULE_FIELD = ("rle", "macrocell", "mcell", "life105", "life106")
_WITH_SIZE_LINE = ("matrix", "hash", "plaintext")

_CHARACTERS_SAMPLED = 2**16
_SEARCH_ADVICE = "this looks like a search pattern: use 'csolve life search'"
_TUPLE_OF_TWO = r"[({]\s*-?\d+\s*,\s*-?\d+\s*[)}]"
_LIST_OF_TWO = r"\[\s*-?\d+\s*,\s*-?\d+\s*\]"
_LINE_WITHOUT_CELLS = r"\n[^\w.*!#]*\n"
_MATRIX_ROW_ABOVE_COMMENT = r"\n[01][01 \t,;]*\n#"


def _with_square_brackets(source: layout.Layout) -> layout.Layout:
    """Tuples of two are left alone, since they may be coordinates as well as rows."""
    if re.search(_TUPLE_OF_TWO, source.text):
        return source
    return layout.with_square_brackets(source)


def _without_json_object(source: layout.Layout) -> layout.Layout:
    """Rows of two numbers are refused, since they may be coordinates."""
    bare = layout.without_json_object(source, keys=("rule",))
    if bare != source and re.search(_LIST_OF_TWO, bare.text):
        raise InputError(
            "its lists of two may be rows or coordinates: write it as RLE or Life 1.06"
        )
    return bare


_LAYOUT_STEPS = (
    _without_json_object,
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
    edge: Edge | None = None,
    size: tuple[int, int] | None = None,
) -> LifePattern:
    """Read a Life pattern from text. Each argument overrides what the file says."""
    text = text_to_parse(text, "load_life")
    read = partial(_parse, input_format=input_format, rule=rule, edge=edge, size=size)
    try:
        pattern = layout.read_any_layout(text, read, _LAYOUT_STEPS)
    except InputError:
        if input_format is None and is_search_pattern(text):
            raise InputError(_SEARCH_ADVICE) from None
        raise
    if _has_blocks_of_rows(text) and is_search_pattern(text):
        note = f"Its blocks of rows were read as one grid, but {_SEARCH_ADVICE} for generations."
        return pattern.changed(notes=(*pattern.notes, note))
    return pattern


def _has_blocks_of_rows(text: str) -> bool:
    gap = f"{_LINE_WITHOUT_CELLS}|{_MATRIX_ROW_ABOVE_COMMENT}"
    return bool(re.search(gap, text[:_CHARACTERS_SAMPLED]))


def _parse(
    source: layout.Layout,
    input_format: str | None,
    rule: str | None,
    edge: Edge | None,
    size: tuple[int, int] | None,
) -> LifePattern:
    source = with_blanks_dead(source)
    parsed = ParsedPattern(notes=list(source.notes), asked_size=size)
    if "rule" in source.keys:
        parsed.rule = source.keys["rule"]
    lines = lines_of(source.text)
    comments = []
    if len(lines) > 1 and recognition.is_title(lines[0].text):
        comments.append(_read_title(lines.pop(0), parsed))
    head = recognition.Head(lines)
    comments += head.comments
    chosen = _choose_format(source, head, input_format)
    try:
        chosen.read(lines, parsed)
    finally:  # If the rule is not supported, that is the cause of whatever else is wrong.
        read_comments(comments, parsed, has_rule_field=chosen.name in _WITH_RULE_FIELD)
        final_rule, grid = _rule_and_grid(parsed, rule)
    source.require_size(*parsed.size)
    if chosen.name == "life106" and not head.comments and recognition.could_be_sized_grid(head):
        parsed.notes.append("Its first line was read as a cell: if it is a size, remove it.")

    assumed = []
    if rule is None and parsed.rule is None:
        assumed.append("The file names no rule, so it was B3/S23: --rule gives another.")
    if chosen.name == "matrix" and grid is None and edge is None:
        edge = "dead"
        assumed.append("A matrix has a dead edge: --edge plane or --edge torus changes that.")
    if parsed.edge and grid is None and edge is None:
        edge = parsed.edge
        assumed.append(f"This contest's edge is {edge}: --edge gives another.")
    pattern = pattern_on_grid(parsed, final_rule, grid, edge, size, f"Read as {chosen.title}")
    pattern = pattern.changed(assumed=tuple(assumed))
    return _with_contest_row(pattern, parsed) if chosen.name == "contest" else pattern


def _with_contest_row(pattern: LifePattern, parsed: ParsedPattern) -> LifePattern:
    start = None
    if parsed.start is not None:
        where = f"on {describe_grid(pattern.grid)}"
        note = f"Read as a contest file: its start board, rule {pattern.rule}, {where}."
        start = pattern.changed(cells=parsed.start, notes=(note, *pattern.notes[1:]))
    return pattern.changed(contest=ContestRow(parsed.delta, start))


def _read_title(line: Line, parsed: ParsedPattern) -> Line:
    """Take the title, and return it as a comment, since it may state a rule as comments do."""
    parsed.title = layout.title_of(line)
    parsed.notes.append(layout.title_note(line))
    return Line(line.number, f"# {parsed.title}")


def _choose_format(
    source: layout.Layout, head: recognition.Head, input_format: str | None
) -> Format:
    """The file's format, once its indents and any size line are known to suit that."""
    if not recognition.holds_a_pattern(head):
        raise UnrecognisedError("the file holds no pattern, only comments")
    chosen = choose(FORMATS, head, input_format)
    if chosen.name in ("plaintext", "life105"):
        require_one_indent(source.text, ".O*o?Xx")
    elif chosen.name == "hash":
        require_one_indent(source.text, ".#?")
    elif chosen.name == "matrix" and "0" not in head.marks:
        require_one_indent(source.text, "1?")
    if source.size is not None and chosen.name not in _WITH_SIZE_LINE:
        raise UnrecognisedError("only a grid of cells takes a size line")
    return chosen


def _rule_and_grid(parsed: ParsedPattern, override: str | None) -> tuple[Rule, Grid | None]:
    """An overriding rule that names no grid keeps the grid of the file's rule."""
    line, stated = parsed.rule or (None, "")
    if override is None:
        return parse_rule(stated, line) if stated else (CONWAY, None)
    rule, grid = parse_rule(override)
    _, colon, suffix = stated.partition(":")
    if grid is None and colon:
        grid = parse_topology(suffix, line)
    return rule, grid


def pattern_on_grid(
    parsed: ParsedPattern,
    rule: Rule,
    grid: Grid | None,
    edge: Edge | None,
    size: tuple[int, int] | None,
    origin: str,
) -> LifePattern:
    """The pattern on its grid. `origin` starts the note that sums it up."""
    packed = parsed.packed
    box = packed.box if packed else box_of(parsed.cells, parsed.unknown)
    grid, position = place_on_grid(parsed, box, grid, edge, size)

    population = packed.population if packed else len(parsed.cells)
    contents = f"{plural(population, 'live cell')} in {box.rows}x{box.columns}"
    if parsed.generation:
        contents += f", at generation {parsed.generation:,}"
    summary = f"{origin}: {contents}, rule {rule}, on {describe_grid(grid)}."

    cells: Any = packed or as_cells(parsed.cells)
    if isinstance(packed, Tree) and grid.edge != "plane":  # Only the plane keeps a tree.
        cells = LifePattern(cells).cells  # This refuses a tree that is too large to list.
    return LifePattern(
        cells=cells,
        rule=rule,
        grid=grid,
        unknown=parsed.unknown,
        offset=position,
        title=parsed.title,
        notes=(summary, *parsed.notes),
        generation=parsed.generation,
    )


def format_life(pattern: LifePattern, suffix: str = "", comment: str = "") -> str:
    """`suffix` picks the format. The default is RLE, unless that could not hold the pattern."""
    box = pattern.box
    is_huge = not pattern.listable or max(box.rows, box.columns) > limits.LIFE_COORDINATE
    if is_huge and suffix == ".rle":
        raise TooLargeError("too large for RLE: it can be saved as .mc")
    if len(pattern.unknown):
        default = "plaintext"
    elif is_huge:
        default = "macrocell"
    else:
        default = "rle"
    write = writer(FORMATS, suffix, default)
    return write(pattern, comment)
