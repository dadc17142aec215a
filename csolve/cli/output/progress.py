"""The engines' news on standard error: a log for --verbose, and a live display at a terminal."""

from __future__ import annotations

import sys
import time
from collections.abc import Callable, Iterable, Mapping
from dataclasses import replace
from typing import TYPE_CHECKING, Any

from csolve.base.text import plural, printable
from csolve.cli.output.console import Screen, terminal_of
from csolve.render.terminal import Block, Terminal
from csolve.solvers.settings import Progress

if TYPE_CHECKING:
    from rich.table import Table

_QUIET_START = 0.5  # seconds before progress is worth showing
_SECONDS_BETWEEN_FRAMES = 0.1
_SECONDS_A_MOVE = 0.15
_BAR_WIDTH = 24


def duration(seconds: float) -> str:
    """
    >>> duration(100), duration(7300)
    ('100 s', '2 h')
    """
    for unit, size in (("years", 31_557_600), ("days", 86_400), ("h", 3_600), ("min", 60)):
        if seconds >= 2 * size:
            return f"{seconds / size:,.0f} {unit}"
    return f"{max(0, seconds):.0f} s"


class ProgressView:
    def __init__(self, verbose: int, watch: bool, quiet: bool) -> None:
        self.screen = Screen(sys.stderr)
        self.painter: Callable[[Terminal, Any], Block] = lambda *_: []  # It draws previews.
        self._verbose = verbose
        self._watch = watch
        self._quiet = quiet
        self._latest: dict[str, Progress] = {}  # by engine
        self._stage_starts: dict[str, Progress] = {}  # by engine: its first news with a share
        self._preview: object = None
        self._bounds = ""
        self._drawn_at = 0.0
        self._advice: tuple[float, str] | None = None

    def advise(self, seconds: float, text: str) -> None:
        """Say this once, if the work lasts so long."""
        self._advice = None if self._quiet else (seconds, text)

    def say(self, line: str) -> None:
        self.screen.clear()
        print(line, file=sys.stderr, flush=True)

    def list_rules(self, clauses_by_rule: Mapping[str, int]) -> None:
        if self._verbose and not self._quiet:
            for name, clauses in clauses_by_rule.items():
                self.say(f"{plural(clauses, 'clause'):>20}: {printable(name)}")

    def __call__(self, news: Progress) -> None:
        if news.warning:
            self.say(f"csolve: {printable(news.text)}")
        if self._quiet:
            return
        self._remember(news)
        if self._advice and news.seconds >= self._advice[0]:
            self.say(f"csolve: {self._advice[1]}")
            self._advice = None
        if 0 < news.detail <= self._verbose:
            line = f"[{news.seconds:7.2f} s] {news.engine}: {news.text}"
            time_left = self._time_left(news)
            self.say(f"{line}, {time_left}" if time_left else line)
        first_frame_at = 0 if self._watch else _QUIET_START
        next_frame_at = max(first_frame_at, self._drawn_at + _SECONDS_BETWEEN_FRAMES)
        if self.screen.live and news.seconds >= next_frame_at:
            self._draw(news.seconds)

    def _remember(self, news: Progress) -> None:
        if news.standing:
            self._bounds = news.standing
        elif news.text or news.engine not in self._latest:
            self._latest[news.engine] = news
        self._preview = news.preview or self._preview
        if news.share is not None:
            start = self._stage_starts.get(news.engine)
            if start is None or news.share < (start.share or 0):  # Another stage has begun.
                self._stage_starts[news.engine] = news

    def _draw(self, seconds: float) -> None:
        self._drawn_at = seconds
        terminal = terminal_of(sys.stderr)
        above = replace(terminal, height=terminal.height - len(self._latest))
        picture = self.painter(above, self._preview) if self._watch and self._preview else []
        heading = terminal.bold(f"{seconds:.1f} s  {self._bounds}".strip())
        self.screen.draw([*picture, heading], self._rows(terminal))

    def _time_left(self, news: Progress) -> str:
        """An estimate in words. It leaves out any share that was resumed from a checkpoint."""
        start = self._stage_starts.get(news.engine)
        if news.share is None or start is None:
            return ""
        gained = news.share - (start.share or 0)
        if gained <= 0:
            return ""
        elapsed = news.seconds - start.seconds
        seconds_left = elapsed * (1 - news.share) / gained
        return f"about {duration(seconds_left)} left"

    def _rows(self, terminal: Terminal) -> Table:
        from rich.progress_bar import ProgressBar
        from rich.table import Table
        from rich.text import Text

        table = Table.grid(padding=(0, 1))
        for engine, news in self._latest.items():
            share = "" if news.share is None else f"{news.share:.0%}"
            words = ", ".join(filter(None, (share, self._time_left(news), news.text or "working")))
            bar = ProgressBar(1, news.share or 0, min(_BAR_WIDTH, terminal.width // 4))
            cells = [bar] if share and terminal.unicode else []
            row = Table.grid(padding=(0, 1))
            row.add_row(*cells, Text(printable(words), no_wrap=True, overflow="crop"))
            table.add_row(Text(engine), row)
        return table

    def play(self, frames: Callable[[Terminal], Iterable[Block]]) -> None:
        if not self.screen.live:
            return
        for frame in frames(terminal_of(sys.stderr)):
            self.screen.draw(frame)
            time.sleep(_SECONDS_A_MOVE)
