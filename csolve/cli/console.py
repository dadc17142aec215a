"""The real terminal: what it can do, and the part of it that is redrawn while work goes on."""

from __future__ import annotations

import os
import shutil
import sys
import time
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from typing import TYPE_CHECKING, Any, TextIO

from csolve.base.text import printable
from csolve.render.terminal import Block, Terminal

if TYPE_CHECKING:
    from csolve.solvers.settings import Progress

_QUIET_START = 0.5  # seconds before a status line is worth showing
_SECONDS_BETWEEN_FRAMES, _SECONDS_A_MOVE = 0.05, 0.15


def is_live(stream: TextIO) -> bool:
    return stream.isatty() and os.environ.get("TERM") != "dumb"


def terminal_of(stream: TextIO, symbol: str | None = None) -> Terminal:
    size = shutil.get_terminal_size()
    if stream.isatty() and "COLUMNS" not in os.environ:
        with suppress(OSError):
            own = os.get_terminal_size(stream.fileno())
            size = own if own.columns and own.lines else size
    colour = (is_live(stream) or bool(os.environ.get("FORCE_COLOR"))) and not os.environ.get(
        "NO_COLOR"
    )
    unicode = "utf" in (stream.encoding or "").lower() and not _plain_locale()
    return Terminal(max(10, size.columns), max(4, size.lines), colour, unicode, symbol)


def _plain_locale() -> bool:
    """Python writes UTF-8 in the C locale, which such a console may not show."""
    return os.environ.get("LC_ALL") in ("C", "POSIX")


class Screen:
    """Lines that each drawing replaces. It draws nothing unless the stream is a terminal."""

    def __init__(self, stream: TextIO) -> None:
        self.stream, self.live = stream, is_live(stream)
        self._height = 0

    def draw(self, lines: Sequence[str]) -> None:
        if self.live and (lines or self._height):
            lines = lines[-(terminal_of(self.stream).height - 1) :]
            back = f"\x1b[{self._height}F" if self._height else ""
            text = "".join(f"{line}\x1b[K\n" for line in lines)
            # With wrapping off, a long line cannot spoil the count of lines.
            self.stream.write(f"{back}\x1b[?7l{text}\x1b[?7h\x1b[J")
            self.stream.flush()
            self._height = len(lines)

    def clear(self) -> None:
        self.draw([])


class ProgressView:
    """Shows the engines' news on standard error: a log for --verbose, and a status line."""

    def __init__(self, verbose: int, watch: bool, quiet: bool) -> None:
        self._quiet = quiet
        self.screen, self._verbose, self._watch = Screen(sys.stderr), verbose, watch
        self.painter: Callable[[Terminal, Any], Block] = lambda *_: []  # It draws previews.
        self._latest: dict[str, str] = {}
        self._preview: object = None
        self._drawn = 0.0
        self.best = ""  # the best solution so far, in words

    def say(self, line: str) -> None:
        self.screen.clear()
        print(line, file=sys.stderr, flush=True)

    def __call__(self, news: Progress) -> None:
        if news.warning:
            self.say(f"csolve: {printable(news.text)}")
        if self._quiet:
            return
        if 0 < news.detail <= self._verbose:
            self.say(f"[{news.seconds:7.2f} s] {news.engine}: {news.text}")
        self._latest[news.engine] = news.text or self._latest.get(news.engine, "working")
        self._preview = news.preview or self._preview
        due = max(self._drawn + _SECONDS_BETWEEN_FRAMES, 0 if self._watch else _QUIET_START)
        if self.screen.live and news.seconds >= due:
            self._drawn = news.seconds
            status = " | ".join(f"{engine}: {text}" for engine, text in self._latest.items())
            status = f"{self.best} | {status}" if self.best else status
            watching = self._watch and self._preview
            picture = self.painter(terminal_of(sys.stderr), self._preview) if watching else []
            self.screen.draw([*picture, f"{news.seconds:.1f} s | {status}"])

    def play(self, frames: Callable[[Terminal], Iterable[Block]]) -> None:
        for frame in frames(terminal_of(sys.stderr)) if self.screen.live else ():
            self.screen.draw(frame)
            time.sleep(_SECONDS_A_MOVE)
