"""What the find of a search is, in a sentence and in the fields of a JSON answer."""

from dataclasses import replace

from csolve.base.text import plural
from csolve.formats.records import Record
from csolve.puzzles.grid import Cell
from csolve.puzzles.life.naming import Name, name_of
from csolve.puzzles.life.searches.finds import in_rule_of
from csolve.puzzles.life.searches.life_search import Find, LifeSearch
from csolve.puzzles.life.searches.periods import repeat_of
from csolve.tasks.life.loading import shift_in_words

_ON_GRID = {"plane": "", "dead": " on this grid", "torus": " on this torus"}


def repeat_fields(search: LifeSearch, find: Find | None) -> Record:
    """When and where a find comes back, as a JSON answer says it."""
    repeat = repeat_of(search, find) if find else None
    if repeat is None:
        return {"period": None, "displacement": None}
    period, shift = repeat
    return {"period": period, "displacement": list(shift)}


def name_of_find(search: LifeSearch, find: Find) -> Name:
    """A catalyst is named for its still life, and its rules are those of the whole reaction."""
    if search.background or search.frees_cells or not (search.period or search.catalyst):
        return Name()
    pattern = in_rule_of(search, find).empty_pattern.with_cells(sorted(search.counted(find)))
    cycle, _ = search.whole_cycle
    return name_of(pattern, cycle, also=find[:-1] if search.catalyst else ())


def description(search: LifeSearch, find: Find) -> str:
    """What a find is, in the words of the field."""
    if search.max_rule is not None:
        settled = in_rule_of(search, find)
        return f"{description(settled, find)}, in the rule {settled.rule}"
    size = plural(len(search.counted(find)), "cell")
    if search.catalyst:
        return f"{'an eater' if search.eater else 'a catalyst'} of {size}"
    repeat = repeat_of(search, find)
    if repeat is None:
        return f"a pattern of {size} that fits the file"
    period, shift = repeat
    if search.frees_cells:
        return f"a pattern of {size} that fits the file and repeats in generation {period}"
    glide = ""
    if search.transform and period == search.period:
        glide = f"; generation {period} is generation 0 after {search.transform}"
        period, shift = _true_repeat(search, find) or repeat
    where = " on this background" if search.background else _ON_GRID[search.edge]
    first, *_ = search.differences(find)
    if first != {search.shifted_cell(cell, shift) for cell in first}:
        moving = f", moving {shift_in_words(*shift)}"
        return f"a spaceship{where} of {size} and period {period}{moving}{glide}"
    if period == 1:
        return f"a still life{where} of {size}{glide}"
    return f"an oscillator{where} of {size} and period {period}{glide}"


def _true_repeat(search: LifeSearch, find: Find) -> tuple[int, Cell] | None:
    """When and where a find comes back as it was, and not as a turned or flipped copy."""
    cycle, shift = search.whole_cycle
    whole = replace(search, period=cycle, shift=shift, transform=None, pattern=())
    return repeat_of(whole, whole.evolved(find[0]))
