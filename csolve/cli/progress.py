"""The engines' news on standard error: a log for --verbose, and a live display at a terminal."""

from __future__ import annotations

import sys
import time
from collections.abc import Callable, Iterable
from dataclasses import replace
from typing import TYPE_CHECKING, Any

from csolve.base.text import printable
from csolve.cli.console import Screen, terminal_of
from csolve.render.terminal import Block, Terminal
from csolve.solvers.settings import Progress

if TYPE_CHECKING:
    from rich.table import Table

_QUIET_START = 0.5  # seconds before progress is worth showing
_SECONDS_BETWEEN_FRAMES, _SECONDS_A_MOVE = 0.1, 0.15
_BAR = 24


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
        self._quiet = quiet
        self.screen, self._verbose, self._watch = Screen(sys.stderr), verbose, watch
        self.painter: Callable[[Terminal, Any], Block] = lambda *_: []  # It draws previews.
        self._latest: dict[str, Progress] = {}
        self._first_shares: dict[str, Progress] = {}
        self._preview: object = None
        self._drawn, self._standing = 0.0, ""

    def say(self, line: str) -> None:
        self.screen.clear()
        print(line, file=sys.stderr, flush=True)

    def __call__(self, news: Progress) -> None:
        if news.warning:
            self.say(f"csolve: {printable(news.text)}")
        if self._quiet:
            return
        if news.standing:
            self._standing = news.standing
        elif news.text or news.engine not in self._latest:
            self._latest[news.engine] = news
        if news.share is not None and news.share < (
            self._first_shares.get(news.engine, news).share or 0
        ):
            del self._first_shares[news.engine]  # Another stage has begun.
        if news.share is not None:
            self._first_shares.setdefault(news.engine, news)
        if 0 < news.detail <= self._verbose:
            left = self._time_left(news)
            self.say(f"[{news.seconds:7.2f} s] {news.engine}: {news.text}{left and f', {left}'}")
        self._preview = news.preview or self._preview
        due = max(self._drawn + _SECONDS_BETWEEN_FRAMES, 0 if self._watch else _QUIET_START)
        if self.screen.live and news.seconds >= due:
            self._drawn, terminal = news.seconds, terminal_of(sys.stderr)
            above = replace(terminal, height=terminal.height - len(self._latest))
            picture = self.painter(above, self._preview) if self._watch and self._preview else []
            heading = terminal.bold(f"{news.seconds:.1f} s  {self._standing}".strip())
            self.screen.draw([*picture, heading], self._rows(terminal))

    def _time_left(self, news: Progress) -> str:
        """By the pace of this run, which may have resumed earlier work."""
        first = self._first_shares.get(news.engine)
        if news.share is None or not first or (gained := news.share - (first.share or 0)) <= 0:
            return ""
        return f"about {duration((news.seconds - first.seconds) * (1 - news.share) / gained)} left"

    def _rows(self, terminal: Terminal) -> Table:
        from rich.progress_bar import ProgressBar
        from rich.table import Table
        from rich.text import Text

        table = Table.grid(padding=(0, 1))
        for engine, news in self._latest.items():
            share = "" if news.share is None else f"{news.share:.0%}"
            words = ", ".join(filter(None, (share, self._time_left(news), news.text or "working")))
            bar = ProgressBar(1, news.share or 0, min(_BAR, terminal.width // 4))
            cells = [bar] if share and terminal.unicode else []
            row = Table.grid(padding=(0, 1))
            row.add_row(*cells, Text(printable(words), no_wrap=True, overflow="crop"))
            table.add_row(Text(engine), row)
        return table

    def play(self, frames: Callable[[Terminal], Iterable[Block]]) -> None:
        for frame in frames(terminal_of(sys.stderr)) if self.screen.live else ():
            self.screen.draw(frame)
            time.sleep(_SECONDS_A_MOVE)
