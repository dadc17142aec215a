"""The table of sliding-block formats, and the steps that reading any of them takes."""

from dataclasses import replace
from functools import partial
from itertools import chain, pairwise

from csolve.base import limits
from csolve.base.arguments import require_among, text_to_parse
from csolve.base.errors import InputError, OptionError, SeveralPuzzlesError, UnrecognisedError
from csolve.base.text import Line, lines_of, setting_of
from csolve.formats import layout
from csolve.formats.format_table import Format, choose
from csolve.formats.klotski import arrows, fixed, numbers, recognition
from csolve.formats.klotski.general import read_general
from csolve.formats.klotski.jimslide import is_jimslide, read_jimslide
from csolve.formats.klotski.rush_hour import read_rush_hour
from csolve.formats.klotski.sections import Sections
from csolve.formats.klotski.writing import board_text
from csolve.puzzles.klotski.options import Goal
from csolve.puzzles.klotski.rules import KlotskiPuzzle

_LAYOUT_STEPS = (
    layout.without_json_object,
    layout.without_dashes,
    layout.without_bars,
    layout.without_row_numbers,
    layout.with_whole_numbers,
    layout.with_square_brackets,
    layout.without_size_line,
)
_LINES_SAMPLED = 3
_GENERAL_BOARD = """\
Any board can be typed like this, with a letter for each piece, . for a gap and # for a wall:
  AAB.
  C..#
  goal:
  ..AA
  ...."""
_MAYBE_ARROWS = (
    "Each mark names one piece here: if ^v and <> are dominoes, give --input-format arrows."
)


def parse_klotski(
    text: str, *, input_format: str | None = None, goal: Goal | None = None
) -> KlotskiPuzzle:
    """Read a sliding-block puzzle from text, in the format that its content shows.

    `goal` is gap-last or gap-first, for a number puzzle that shows no goal.
    """
    text = text_to_parse(text, "load_klotski")
    require_among(numbers.GOALS, goal=goal)
    limits.require_at_most(len(text), limits.BOARD_FILE_CHARACTERS, "characters")
    _require_one_name(text)
    read = partial(_parse, input_format=input_format, goal=goal)
    # The steps would rewrite the brackets that are part of JimSlide's own syntax.
    steps = () if is_jimslide(lines_of(text)) else _LAYOUT_STEPS
    return layout.read_any_layout(text, read, steps)


def _parse(source: layout.Layout, input_format: str | None, goal: str | None) -> KlotskiPuzzle:
    file = Sections(source.text, goal)
    if not file.blocks and not is_jimslide(file.uncommented):
        raise UnrecognisedError("the file holds no grid")
    try:
        chosen = _choose_format(file, input_format)
        _require_suitable_keys(file, chosen)
        puzzle: KlotskiPuzzle = chosen.read(file)
    except InputError:
        _require_one_board(file)
        if not file.settings - {"goal"}:
            numbers.require_every_number(file.uncommented)
        raise
    if goal is not None and puzzle.goal_order is None:
        raise OptionError("`goal` is for a number puzzle that shows no goal")
    source.require_size(puzzle.rows, puzzle.columns)

    notes = [*puzzle.notes, *file.notes, *source.notes]
    if chosen.name == "general" and input_format is None and arrows.looks_like_arrows(file):
        notes.append(_MAYBE_ARROWS)
    if _is_full(puzzle):
        notes.append("The board has no empty cell, so nothing can move: write a gap as '.'.")
    if metric := file.keys.get("metric"):
        puzzle = _with_metric(puzzle, metric)
        notes.append(f"The file's metric is {puzzle.metric}.")
    title = file.keys["name"].text if "name" in file.keys else ""
    return replace(puzzle, title=title, notes=tuple(notes))


def _choose_format(file: Sections, input_format: str | None) -> Format:
    try:
        return choose(FORMATS, file, input_format)
    except UnrecognisedError:
        names = ", ".join(row.name for row in FORMATS)
        odd_line = recognition.line_of_odd_width(file)
        odd = f" (line {odd_line} is not as wide as the rest)" if odd_line else ""
        raise UnrecognisedError(
            f"the format is not recognised{odd}\n{_GENERAL_BOARD}\nThe formats are {names}."
        ) from None


def _require_one_name(text: str) -> None:
    """In a pack, each board starts with its name."""
    if text.lower().count("name") < 2:
        return
    lines = lines_of(text)
    starts = [n for n, line in enumerate(lines) if (setting_of(line.text) or ("",))[0] == "name"]
    boards = [lines[start:stop] for start, stop in pairwise([*starts, len(lines)])]
    if len(boards) > 1 and all(len(board) > 2 for board in boards):
        texts = [(board[0].number, "\n".join(line.text for line in board)) for board in boards]
        raise SeveralPuzzlesError(len(boards), boards[1][0].number, lambda: texts)


def _require_one_board(file: Sections) -> None:
    lines = file.lines
    if len(lines) > 1 and all(map(recognition.is_board_on_one_line, lines[:_LINES_SAMPLED])):
        raise SeveralPuzzlesError(len(lines), lines[1].number, lambda: lines)


def _require_suitable_keys(file: Sections, chosen: Format) -> None:
    """JimSlide has keys of its own, and a number puzzle may be a list after any name."""
    if chosen.name not in ("jimslide", "numbers"):
        file.require_known_keys()
    if chosen.name == "general":
        return
    allowed = {"goal"} if chosen.name in ("numbers", "arrows") else set()
    if unsuitable := file.settings - allowed:
        key = min(unsuitable)
        raise InputError(f"'{key}:' is for a general board only", file.keys[key].number)


def _is_full(puzzle: KlotskiPuzzle) -> bool:
    return sum(map(len, puzzle.pieces.values())) == len(puzzle.floor)


def _with_metric(puzzle: KlotskiPuzzle, metric: Line) -> KlotskiPuzzle:
    try:
        return replace(puzzle, metric=puzzle.chosen_metric(metric.text.lower()))
    except InputError as error:  # With its backticks, the key would be shown as a flag.
        raise InputError(str(error).replace("`", ""), metric.number) from None


def format_klotski(puzzle: KlotskiPuzzle) -> str:
    """The puzzle as a general board, or as a number puzzle if its names need that."""
    text = board_text(puzzle)
    if "1" in puzzle.pieces and arrows.looks_like_arrows(Sections(text)):
        return f"axis: no\n{text}"  # Any such key shows that it is a general board.
    return text


def parse_written(text: str) -> KlotskiPuzzle:
    """Read what `format_klotski` wrote in any release, where a mark always names a piece."""
    input_format = "general" if arrows.looks_like_arrows(Sections(text)) else None
    return replace(parse_klotski(text, input_format=input_format), notes=())


FORMATS = (
    Format(
        "jimslide",
        "a JimSlide file",
        lambda file: is_jimslide(file.uncommented),
        lambda file: read_jimslide(file.uncommented),
    ),
    Format(
        "numbers",
        "a number puzzle",
        lambda file: numbers.number_grids(file.uncommented),
        lambda file: numbers.read_numbers(file.uncommented, file.goal),
    ),
    Format(
        "common-code",
        "a CommonCode",
        recognition.is_common_code,
        lambda file: fixed.read_common_code(file.lines),
    ),
    Format(
        "rush-hour", "Rush Hour", recognition.is_rush_hour, lambda file: read_rush_hour(file.lines)
    ),
    Format(
        "huarong",
        "Huarong Dao",
        recognition.is_huarong,
        lambda file: fixed.read_huarong(list(chain.from_iterable(file.dotted()))),
    ),
    Format("arrows", "Huarong Dao in arrows", arrows.is_arrows, arrows.read_arrows),
    Format(
        "digits", "shape digits", recognition.is_digits, lambda file: fixed.read_digits(file.lines)
    ),
    Format(
        "challenge",
        "a challenge file",
        recognition.is_challenge,
        lambda file: fixed.read_challenge(file.lines),
    ),
    Format(
        "general",
        "a general board",
        recognition.is_general,
        lambda file: read_general(file.keys, file.dotted(), file.lists),
        write=format_klotski,
    ),
)
