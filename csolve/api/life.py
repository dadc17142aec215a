"""Life forwards: run a pattern, or make a soup."""

from __future__ import annotations

from collections.abc import Callable
from random import Random

import numpy as np

from csolve.answers import GeneratedAnswer, LifeRunAnswer
from csolve.api.arguments import require_at_least
from csolve.base import limits
from csolve.base.errors import InputError
from csolve.formats.life.parsed import ParsedPattern, require_population
from csolve.formats.life.rules import parse_rule
from csolve.formats.life.table import laid_out
from csolve.puzzles.life.rules import LifePattern, cells_of
from csolve.solvers.life.evolve import evolve
from csolve.solvers.race import Run
from csolve.solvers.settings import Settings


def life_options(pattern: LifePattern) -> dict[str, object]:
    grid = pattern.grid
    size = None if grid.edge == "plane" else [grid.rows, grid.columns]
    return {"rule": str(pattern.rule), "edge": grid.edge, "size": size}


def run_life(
    pattern: LifePattern,
    settings: Settings | None = None,
    *,
    steps: int | None = None,
    on_generation: Callable[[int, LifePattern], None] | None = None,
) -> LifeRunAnswer:
    """Generation `steps` exactly; or, without it, run until the pattern dies or repeats."""
    require_at_least(0, steps=steps)
    limits.require_at_most(steps or 0, limits.LIFE_STEPS, "generations")
    if len(pattern.unknown):
        raise InputError("a pattern with '?' cells cannot be run; they are for parent and eden")
    run = Run(settings or Settings())
    ending = evolve(pattern, steps, run, on_generation)
    return LifeRunAnswer(
        puzzle=pattern,
        status="unknown" if ending.reason else "solved",
        engine="numpy",
        seconds=run.seconds,
        options=life_options(pattern) | {"steps": steps},
        **ending._asdict(),
    )


def generate_life(
    size: tuple[int, int] = (16, 16),
    density: float = 0.5,
    settings: Settings | None = None,
    *,
    rule: str = "B3/S23",
    edge: str | None = None,
) -> GeneratedAnswer:
    """A random soup, the same for the same `settings.seed`. With an edge, it fills its grid."""
    require_at_least(1, size=min(size))
    if not 0 <= density <= 1:
        raise InputError("--density must be between 0 and 1")
    limits.require_at_most(size[0] * size[1], limits.LIFE_GRID_CELLS, "cells")
    require_population(int(size[0] * size[1] * density))
    run = Run(settings or Settings())
    # Python's generator, unlike numpy's, gives the same stream in every version.
    rng = Random(run.settings.seed)
    noise = b"".join(rng.randbytes(2 * size[1]) for _ in range(size[0]))
    soup = np.frombuffer(noise, "<u2").reshape(size) < round(density * 2**16)
    pattern = laid_out(
        ParsedPattern(cells_of(soup), size=size), *parse_rule(rule), edge, None, "A soup", []
    )
    options = life_options(pattern) | {"size": list(size), "density": density}
    return GeneratedAnswer(
        puzzle=pattern, status="solved", engine="random", seconds=run.seconds, options=options
    )
