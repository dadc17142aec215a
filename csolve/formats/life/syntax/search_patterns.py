"""A Life search from a search pattern, from options, or from a saved find that states its own."""

import json
import re
from dataclasses import replace
from functools import partial
from typing import Any

from csolve.base import limits
from csolve.base.errors import InputError, OptionError
from csolve.base.option import names_of
from csolve.base.text import (
    Line,
    lines_of,
    looks_like_setting,
    parse_json,
    plural,
    quoted,
    setting_of,
)
from csolve.formats import layout
from csolve.formats.life.syntax.comments import is_rule_like
from csolve.formats.life.syntax.generations import (
    distinct_cells,
    format_generation,
    notes_on_separation,
    pattern_cells_of,
    size_of,
    split_generations,
)
from csolve.formats.life.syntax.topology import parse_rule_range
from csolve.formats.records import FIND_MARK, Record, read_record
from csolve.puzzles.life.naming import Name
from csolve.puzzles.life.options import FURTHER_CONDITIONS, SEARCH
from csolve.puzzles.life.searches.life_search import LifeSearch

# The fields of a search, in the order that saved finds list them.
OPTIONS = [*names_of((*SEARCH, *FURTHER_CONDITIONS)), "still"]
_LONGEST_COMMENT = 8_000  # Golly cuts much longer lines.
_VARIABLES_NAMED = 12
_LONGEST_FILE = 16 * limits.SEARCH_CELLS
_LAYOUT_STEPS = (layout.without_bars, layout.without_row_numbers, layout.with_whole_numbers)
_BOX_NOUNS = {"plane": "box", "dead": "grid with a dead edge", "torus": "torus"}
_PLAINTEXT_CELLS = {".", "?", "O"}

_FIND_COMMENT = rf"(?m)^\W?[#!]C? ?{FIND_MARK}(?P<json>\{{.*\}})"
_COMMENT_LETTER = r"^[CD]\s"  # as in `#C` and `#D`
_SPACED_RANGE_DOTS = r" *\.\. *"
_RULE_COMMENT = r"(?i)r(?:ule)?[\s:=]+(?P<rule>\S+)"


def parse_search_pattern(text: str, **options: Any) -> LifeSearch:
    """Read a search pattern or a saved find. `options` are those of `LifeSearch`, and add to it."""
    options = _without_none(options)
    if options.pop("input_format", "search") != "search":
        raise OptionError("a search pattern has one format, so it takes no `input_format`")
    saved = saved_search(text)
    if saved is not None:
        text = saved.get("pattern", "")
        if not isinstance(text, str):
            raise InputError("this find does not hold its search pattern: give that file first")
        saved_options = _without_none({key: saved.get(key) for key in OPTIONS})
        options = saved_options | options
        if not text:
            return make_search(**options)
    limits.require_at_most(len(text), _LONGEST_FILE, "characters")
    return layout.read_any_layout(text, partial(_parse, given=options), _LAYOUT_STEPS)


def _without_none(options: Record) -> Record:
    return {key: value for key, value in options.items() if value is not None}


def _parse(source: layout.Layout, given: Record) -> LifeSearch:
    options = dict(given)
    lines = lines_of(source.text)
    generations, title = split_generations(lines, options)
    rows, columns = size_of(generations)
    options.setdefault("size", (rows, columns))
    if tuple(options["size"]) != (rows, columns):
        raise OptionError(f"the file's box is {rows}x{columns}, so it cannot take that `size`")
    notes = [layout.title_note(title)] if title else []
    notes += source.notes
    notes += notes_on_separation(lines, generations)
    notes += _read_comments(lines, options)
    pattern = tuple(map(pattern_cells_of, generations))
    search = make_search(pattern=pattern, title=title.text if title else "", **options)
    return replace(
        search,
        notes=(_summary(search), *notes, *search.notes),
        assumed=_assumptions(search, is_period_given="period" in options),
    )


def _read_comments(lines: list[Line], options: Record) -> list[str]:
    """Take the rule that a comment states, and return notes on others that look like settings."""
    notes = []
    rules = []
    for number, text in lines:
        _, _, comment = text.partition("#")
        comment = re.sub(_COMMENT_LETTER, "", comment).strip('",; ')
        comment = re.sub(_SPACED_RANGE_DOTS, "..", comment)
        key, value = _setting_in(comment)
        if key == "rule" and " " not in value:
            rules.append(parse_rule_range(value, number))
            if rules[-1] != rules[0]:
                raise InputError("this rule differs from the one stated above", number)
            options.setdefault("rule", value)
        elif (
            key in OPTIONS or looks_like_setting(comment) or any(map(is_rule_like, comment.split()))
        ):
            notes.append(f"Line {number} is a comment, so {quoted(comment)} was not used.")
    return notes


def _setting_in(comment: str) -> tuple[str, str]:
    """Its key and value, which may be empty. `R 23/3` sets the rule, but `R pentomino` does not."""
    key, value = setting_of(comment) or ("", "")
    match = re.fullmatch(_RULE_COMMENT, comment)
    if match is None:
        return key, value
    if key == "rule" or "/" in comment:
        return "rule", match["rule"]
    return "", ""


def _summary(search: LifeSearch) -> str:
    """It names the variables, since a typing error reads as one."""
    names = dict.fromkeys(word.name for words in search.pattern for word in words)
    variables = [name for name in names if name not in ("1", "*")]
    summary = f"Read as a search pattern of {plural(len(search.pattern), 'generation')}"
    if variables:
        listed = ", ".join(map(quoted, variables[:_VARIABLES_NAMED]))
        summary += f", with {plural(len(variables), 'variable')}: {listed}"
    if len(variables) > _VARIABLES_NAMED:
        summary += ", ..."
    return f"{summary}."


def _assumptions(search: LifeSearch, *, is_period_given: bool) -> tuple[str, ...]:
    if search.period is None and search.length == 1:
        advice = "give --period, or part generations by blank lines"
        return (f"One generation follows no rule: {advice}.",)
    if search.period and not is_period_given:
        return ("The period was taken to be 1: --period gives another.",)
    return ()


def make_search(*, rule: str | None = None, **options: Any) -> LifeSearch:
    """A search whose rule may have Golly's suffix for a grid, with a note on what it asks."""
    options = _without_none(options)
    rules, grid = parse_rule_range(rule or "B3/S23")
    options.update(rule=rules.least, max_rule=rules.most)
    if grid is not None and grid.edge != "plane":
        options.setdefault("edge", grid.edge)
        options.setdefault("size", (grid.rows, grid.columns))
        if tuple(options["size"]) != (grid.rows, grid.columns):
            cause = f"the rule's grid is {grid.rows}x{grid.columns}, which is not the box"
            raise OptionError(cause)
    if "size" not in options:
        raise OptionError("give the box as `size`, or a search pattern")
    search = LifeSearch(**options)
    return replace(search, notes=(_describe_question(search),))


def _describe_question(search: LifeSearch) -> str:
    demands = []
    if search.period:
        demands.append(f"period {search.period}")
    if search.transform:
        demands.append(f"transform {search.transform}")
    down, right = search.shift
    if down or right:
        demands.append(f"shift {down},{right} (down, right)")
    if search.catalyst:
        generations = " to ".join(map(str, sorted(set(search.catalyst))))
        what = "an eater" if search.eater else "a catalyst"
        demands.append(f"{what} that stands in generation {generations}")
    demands += search.demands_in_words()
    demands.append(f"rule {search.rules}")
    if search.background:
        demands.append("on a background")
    rows, columns = search.size
    if search.strip:
        return f"The strip is {search.strip.width} across, of any length: {', '.join(demands)}."
    return f"The {_BOX_NOUNS[search.edge]} is {rows}x{columns}: {', '.join(demands)}."


def is_search_pattern(text: str) -> bool:
    """Whether a file reads as one and is surely meant so: it has several generations, or a *."""
    if len(text) > limits.BOARD_FILE_CHARACTERS:
        return False
    try:
        generations, _ = split_generations(lines_of(text), {})
        _parse(layout.Layout(text), {})
    except InputError:
        return False
    rows, columns = size_of(generations)
    cells = distinct_cells(generations)
    if columns < 2 or cells & _PLAINTEXT_CELLS:
        return False
    return "*" in cells or (len(generations) > 1 and rows > 1)


def format_search(search: LifeSearch, _suffix: str = "") -> str:
    """The search pattern. A search without one is written as a saved find states it."""
    if not search.pattern:
        return f"#C {FIND_MARK}{json.dumps(search_options(search))}\n"
    _, width = search.size
    return "\n".join(format_generation(words, width) for words in search.pattern)


def _is_set(value: object) -> bool:
    """A limit of 0 is set too."""
    return value is not None and value is not False


def search_options(search: LifeSearch) -> Record:
    """The `OPTIONS` in their JSON form, and in that order."""
    options = {key: getattr(search, key) for key in names_of(SEARCH)}
    for key in names_of(FURTHER_CONDITIONS):
        value = getattr(search, key)
        if _is_set(value):
            options[key] = value
    if search.catalyst:
        options["catalyst"] = list(search.catalyst)
    if search.still:
        options["still"] = list(map(list, search.still))
    if search.background:
        options["background"] = list(map(list, search.background.generations))
    options.update(
        size=list(search.size),
        shift=list(search.shift),
        rule=str(search.rules),
        symmetry=None,
        population=None,
    )
    return options | search.conditions.options()


def find_comment(search: LifeSearch, corner: tuple[int, int], name: Name) -> str:
    """One line that lets `check` verify a find. `corner` is the find's top left in the box."""
    stated = {key: value for key, value in search_options(search).items() if _is_set(value)}
    if search.pattern:
        text = format_search(search)
        stated["pattern"] = text if len(text) <= _LONGEST_COMMENT else None
    stated["at"] = corner
    stated |= _without_none(name._asdict())
    return FIND_MARK + json.dumps(stated)


def saved_search(text: str) -> Record | None:
    """The options in a saved find, whether that is JSON or a pattern. None for any other text."""
    if record := read_record(text):
        options = record.get("options")
        if isinstance(options, dict) and "subperiods" in options:  # Only a search has that option.
            return dict(options)
        return None
    comment = re.search(_FIND_COMMENT, text)
    if comment is None:
        return None
    line = text.count("\n", 0, comment.start()) + 1
    return parse_json(comment["json"], line)
