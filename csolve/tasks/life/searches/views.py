"""The find of a search as patterns, pictures and a film."""

from math import ceil

from csolve.puzzles.life.cells import as_cells
from csolve.puzzles.life.pattern import Grid, LifePattern
from csolve.puzzles.life.searches.finds import in_rule_of
from csolve.puzzles.life.searches.life_search import Find, LifeSearch
from csolve.render.views import Views

_MOST_PHASES_SHOWN = 24
_LEAST_FILMED = 24
_BORDER = 3  # lines of the background that are shown round the box


def phases_of(search: LifeSearch, find: Find) -> tuple[LifePattern, ...]:
    """Each generation as a pattern, under the find's own rule."""
    empty = in_rule_of(search, find).empty_pattern
    return tuple(empty.with_cells(sorted(cells)) for cells in find)


def shown_phases(search: LifeSearch, find: Find) -> tuple[LifePattern, ...]:
    """A find on a background is shown on a torus of that, where it can be run."""
    if search.background is None:
        return phases_of(search, find)
    rows = _whole_tiles(search.size[0], search.background.size[0])
    columns = _whole_tiles(search.size[1], search.background.size[1])
    torus = Grid("torus", rows, columns, -_BORDER, -_BORDER)
    centred = _BORDER - rows // 2, _BORDER - columns // 2  # as Golly places a torus
    empty = LifePattern(as_cells(()), in_rule_of(search, find).rule, torus, offset=centred)
    cells = torus.cells_in(torus.box)
    return tuple(
        empty.with_cells(sorted(differing ^ search.background.live_among(generation, cells)))
        for generation, differing in enumerate(search.differences(find))
    )


def _whole_tiles(side: int, tile: int) -> int:
    """A side of the torus: that of the box and its border, rounded up to whole tiles."""
    return tile * ceil((side + 2 * _BORDER) / tile)


def named_phases(phases: tuple[LifePattern, ...]) -> dict[str, LifePattern]:
    return {f"Generation {n}": phase for n, phase in enumerate(phases[:_MOST_PHASES_SHOWN])}


def find_views(search: LifeSearch, headline: str | None, find: Find | None = None) -> Views:
    from csolve.render.life.scene import film_of, still
    from csolve.render.life.views import views

    if find is None:
        first = _as_asked(search)
        named = {"Generation 0": first}
        drawn = views(named, headline or "", first)
        return drawn._replace(still=lambda: still(named, boxes=[search.box]))
    search = in_rule_of(search, find)
    phases = shown_phases(search, find)
    cycle, _ = search.whole_cycle
    filmed = cycle * ceil(_LEAST_FILMED / cycle)  # Whole cycles, so that the film loops.
    if search.catalyst:
        filmed = len(find) - 1
    script = phases if find != search.evolved(find[0]) else ()
    drawn = views(named_phases(phases), headline or "", phases[0], filmed, script=script)
    if search.period is None or script:
        return drawn._replace(film=lambda: film_of(phases))
    return drawn


def _as_asked(search: LifeSearch) -> LifePattern:
    """Generation 0 as far as the search fixes it, with all other cells unknown."""
    fixed = {cell: not word.negated for cell, word in search.words(0) if word.name == "1"}
    live = [cell for cell, is_live in fixed.items() if is_live]
    unknown = [cell for cell in search.empty_pattern.grid.cells_in(search.box) if cell not in fixed]
    return search.empty_pattern.with_cells(live, unknown)
