"""A Life run, played in the terminal."""

import math
import sys
import time
from itertools import islice

import csolve
from csolve.cli.console import Screen, terminal_of
from csolve.cli.output import EXIT_CODES, Output
from csolve.puzzles.life.cells import Box
from csolve.render.life.text import window
from csolve.render.terminal import width_of
from csolve.solvers.life.evolve import MOST_GENERATIONS, generations

_LIFE_DELAY = 0.05
_MOST_CELLS_ANIMATED = 100_000
_FRAMES_AT_FULL_DELAY = 400  # A longer run with a fixed end speeds up, unless --delay is given.


class _LifeView:
    """A window on the pattern, which moves only when the pattern leaves it."""

    def __init__(self, screen: Screen, delay: float, symbol: str | None, deadline: float) -> None:
        self._screen, self._delay, self._symbol, self._deadline = screen, delay, symbol, deadline
        self._box: Box | None = None
        self._drawn = 0.0
        self.hurry = math.inf  # From then on it does not pause, so that the run can end in time.
        self.caption = "Ctrl-C stops it."

    def __call__(self, generation: int, pattern: csolve.LifePattern) -> None:
        delay = self._delay if time.monotonic() < self.hurry else 0
        if (
            time.monotonic() - self._drawn > (1 / 60 if delay == self._delay else 1 / 4)
            or delay > 1 / 60
        ):
            terminal, self._drawn = terminal_of(self._screen.stream, self._symbol), time.monotonic()
            box = self._aim(
                pattern, terminal.height - 4, terminal.width // max(2, width_of(self._symbol or ""))
            )
            status = f"Generation {generation:,}, population {pattern.population:,}"
            self._screen.draw([*window(terminal, pattern, box), status, self.caption])
        time.sleep(max(0, min(delay, self._deadline - time.monotonic())))

    def _aim(self, pattern: csolve.LifePattern, rows: int, columns: int) -> Box:
        grid, own, old = pattern.grid, pattern.box, self._box
        rows, columns = min(max(1, rows), grid.rows or rows), min(columns, grid.columns or columns)
        if old is not None and old[2:] == (rows, columns):
            offsets = pattern.cells - old[:2]
            if not pattern.population or ((offsets >= 0) & (offsets < old[2:])).all(axis=1).any():
                return old
        corner = []
        for start, length, room, (first, size) in zip(
            own[:2], own[2:], (rows, columns), grid.axes, strict=True
        ):
            middle = start + (length - room) // 2
            corner.append(min(max(middle, first), first + size - room) if size else middle)
        self._box = Box(corner[0], corner[1], rows, columns)
        return self._box


def run_animated(
    out: Output, pattern: csolve.LifePattern, steps: int | None, delay: float | None, watch: bool
) -> csolve.LifeRunAnswer:
    """Animate on standard output if it is a terminal, or on standard error for --watch."""
    screen, settings = Screen(sys.stdout), out.settings()
    long = (steps or 0) > MOST_GENERATIONS or pattern.population > _MOST_CELLS_ANIMATED
    if (long or settings.engine == "hashlife") and not (watch or delay is not None):
        return csolve.run_life(pattern, settings, steps=steps)
    if not (screen.live and out.pretty):
        screen = Screen(sys.stderr)
        if not (watch and screen.live):
            return csolve.run_life(pattern, settings, steps=steps)
    hurry = time.monotonic() + (settings.timeout or math.inf) / 4 if delay is None else math.inf
    if delay is None:
        delay = _LIFE_DELAY * min(1, _FRAMES_AT_FULL_DELAY / (steps or 1))
    deadline = time.monotonic() + (settings.timeout or math.inf)
    view = _LifeView(screen, delay, out.terminal.symbol, deadline)
    view.hurry = hurry
    try:
        answer = csolve.run_life(pattern, settings, steps=steps, on_generation=view)
    finally:
        screen.clear()
    out.deliver(answer)
    if answer.stopped in ("oscillator", "spaceship") and out.pretty:
        view.caption += f" {answer.verdict().partition('. ')[2]}"
        view.hurry = math.inf
        shown = islice(generations(answer.pattern), max(0, MOST_GENERATIONS - answer.generation))
        try:
            for generation, later in enumerate(shown, answer.generation):
                if time.monotonic() >= deadline:
                    break
                view(generation, later)
        finally:
            screen.clear()
    sys.exit(EXIT_CODES[answer.status])
