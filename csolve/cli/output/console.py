"""The real terminal: what it can do, and the part of it that is redrawn while work goes on."""

from __future__ import annotations

import os
import shutil
from collections.abc import Sequence
from contextlib import suppress
from typing import TYPE_CHECKING, Any, TextIO

from csolve.render.terminal import Terminal

if TYPE_CHECKING:
    from rich.console import RenderableType
    from rich.live import Live


def is_live(stream: TextIO) -> bool:
    return stream.isatty() and os.environ.get("TERM") != "dumb"


def _size_of(stream: TextIO) -> os.terminal_size:
    size = shutil.get_terminal_size()
    if stream.isatty() and "COLUMNS" not in os.environ:
        with suppress(OSError):
            own = os.get_terminal_size(stream.fileno())
            size = own if own.columns and own.lines else size
    return size


def terminal_of(stream: TextIO) -> Terminal:
    size = _size_of(stream)
    wants_colour = is_live(stream) or bool(os.environ.get("FORCE_COLOR"))
    return Terminal(
        width=max(10, size.columns),
        height=max(4, size.lines),
        colour=wants_colour and not os.environ.get("NO_COLOR"),
        unicode="utf" in (stream.encoding or "").lower() and not _plain_locale(),
        true_colour=os.environ.get("COLORTERM") in ("truecolor", "24bit"),
    )


def _plain_locale() -> bool:
    """Python writes UTF-8 in the C locale, which such a console may not show."""
    return os.environ.get("LC_ALL") in ("C", "POSIX")


class Screen:
    """Lines that each drawing replaces. It draws nothing unless the stream is a terminal."""

    def __init__(self, stream: TextIO) -> None:
        self.stream = stream
        self.live = is_live(stream)
        self._display: Live | None = None

    def draw(self, lines: Sequence[str], *below: RenderableType) -> None:
        if not self.live:
            return
        from rich.console import Group
        from rich.text import Text

        terminal = terminal_of(self.stream)
        if self._display is None:
            self._display = self._start(terminal)
        self._display.console.size = terminal.width, terminal.height - 1
        texts = (Text.from_ansi(line, no_wrap=True, overflow="crop") for line in lines)
        self._display.update(Group(*texts, *below), refresh=True)

    def _start(self, terminal: Terminal) -> Live:
        from rich.console import Console
        from rich.live import Live

        colours: Any = "truecolor" if terminal.true_colour else "256"
        console = Console(file=self.stream, color_system=colours if terminal.colour else None)
        display = Live(
            console=console,
            auto_refresh=False,
            transient=True,
            vertical_overflow="crop",
            redirect_stdout=False,
            redirect_stderr=False,
        )
        display.start()
        console.show_cursor()  # Ctrl-Z or a kill would otherwise leave it hidden in the shell.
        return display

    def clear(self) -> None:
        display = self._display
        self._display = None
        if display is not None:
            display.stop()
