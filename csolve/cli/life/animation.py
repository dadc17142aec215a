"""A Life run, played in the terminal."""

import math
import sys
import time
from dataclasses import replace
from itertools import islice

import csolve
from csolve.cli.given import Given
from csolve.cli.invocation import Invocation, exit_code
from csolve.cli.output.console import Screen, terminal_of
from csolve.cli.output.printing import Style
from csolve.puzzles.life.cells import Box
from csolve.render.life.text import window
from csolve.render.terminal import width_of
from csolve.solvers.life.forwards.evolve import MOST_GENERATIONS, generations

_USUAL_DELAY = 0.05
_MOST_CELLS_ANIMATED = 100_000
_FRAMES_AT_FULL_DELAY = 400  # A longer run with a fixed end speeds up, unless --delay is given.
_SECONDS_A_FRAME = 1 / 60
_SECONDS_A_HURRIED_FRAME = 1 / 4
_SHARE_OF_TIMEOUT_FOR_PAUSES = 1 / 4
_LINES_OF_TEXT = 4


class _LifeView:
    """A window on the pattern, which moves only when the pattern leaves it."""

    def __init__(self, screen: Screen, given: Given, timeout: float) -> None:
        now = time.monotonic()
        self._screen = screen
        self._symbol = given["symbol"]
        self._delay = given["delay"]
        self._box: Box | None = None
        self._drawn_at = 0.0
        self.deadline = now + timeout
        self.hurry_at = math.inf  # From then on it does not pause, so that the run can end in time.
        self.caption = "Ctrl-C stops it."
        if self._delay is None:
            self._delay = _USUAL_DELAY * min(1, _FRAMES_AT_FULL_DELAY / (given["steps"] or 1))
            self.hurry_at = now + _SHARE_OF_TIMEOUT_FOR_PAUSES * timeout

    def __call__(self, generation: int, pattern: csolve.LifePattern) -> None:
        now = time.monotonic()
        is_hurried = now >= self.hurry_at
        delay = 0 if is_hurried else self._delay
        between_frames = _SECONDS_A_HURRIED_FRAME if is_hurried else _SECONDS_A_FRAME
        if now - self._drawn_at > between_frames or delay > _SECONDS_A_FRAME:
            self._drawn_at = now
            self._draw(generation, pattern)
        time.sleep(max(0, min(delay, self.deadline - time.monotonic())))

    def _draw(self, generation: int, pattern: csolve.LifePattern) -> None:
        terminal = replace(terminal_of(self._screen.stream), symbol=self._symbol)
        rows = max(1, terminal.height - _LINES_OF_TEXT)
        columns = terminal.width // max(2, width_of(self._symbol or ""))
        rows = min(rows, pattern.grid.rows or rows)
        columns = min(columns, pattern.grid.columns or columns)
        box = self._box
        if box is None or (box.rows, box.columns) != (rows, columns) or _has_left(pattern, box):
            box = _centred_on(pattern, rows, columns)
            self._box = box
        status = f"Generation {generation:,}, population {pattern.population:,}"
        self._screen.draw([*window(terminal, pattern, box), status, self.caption])


def _has_left(pattern: csolve.LifePattern, box: Box) -> bool:
    offsets = pattern.cells - (box.top, box.left)
    is_inside = ((offsets >= 0) & (offsets < (box.rows, box.columns))).all(axis=1)
    return pattern.population > 0 and not is_inside.any()


def _centred_on(pattern: csolve.LifePattern, rows: int, columns: int) -> Box:
    """A box of this size round the pattern's middle, moved onto the grid if it would leave it."""
    own = pattern.box
    corner = [own.top + (own.rows - rows) // 2, own.left + (own.columns - columns) // 2]
    for axis, length in enumerate((rows, columns)):
        first, size = pattern.grid.axes[axis]
        if size:
            corner[axis] = min(max(corner[axis], first), first + size - length)
    top, left = corner
    return Box(top, left, rows, columns)


def run_animated(run: Invocation, pattern: csolve.LifePattern) -> csolve.LifeRunAnswer:
    """Returns the answer only if there is no animation. Otherwise it delivers it, and exits."""
    run.printer.terminal = replace(run.printer.terminal, symbol=run.given["symbol"])
    settings = run.settings()
    steps = run.given["steps"]
    screen = _screen_for(run, pattern)
    if screen is None:
        return csolve.run_life(pattern, settings, steps=steps)
    view = _LifeView(screen, run.given, settings.timeout or math.inf)
    try:
        answer = csolve.run_life(pattern, settings, steps=steps, on_generation=view)
        screen.clear()
        run.deliver(answer)
        if answer.stopped in ("oscillator", "spaceship") and run.printer.style is Style.PRETTY:
            _keep_playing(view, answer)
    finally:
        screen.clear()
    sys.exit(exit_code(answer))


def _screen_for(run: Invocation, pattern: csolve.LifePattern) -> Screen | None:
    """Standard output if it is a terminal, or standard error for --watch. None for no animation."""
    given = run.given
    is_asked_for = given["watch"] or given["delay"] is not None
    is_long = (given["steps"] or 0) > MOST_GENERATIONS or pattern.population > _MOST_CELLS_ANIMATED
    if (is_long or given["engine"] == "hashlife") and not is_asked_for:
        return None
    screen = Screen(sys.stdout)
    if screen.live and run.printer.style is Style.PRETTY:
        return screen
    screen = Screen(sys.stderr)
    return screen if given["watch"] and screen.live else None


def _keep_playing(view: _LifeView, answer: csolve.LifeRunAnswer) -> None:
    """A pattern that repeats stays on show after its answer."""
    _, _, what_it_is = answer.verdict().partition(". ")
    view.caption += f" {what_it_is}"
    view.hurry_at = math.inf
    patterns = islice(generations(answer.pattern), max(0, MOST_GENERATIONS - answer.generation))
    for generation, pattern in enumerate(patterns, answer.generation):
        if time.monotonic() >= view.deadline:
            break
        view(generation, pattern)
