"""One engine in a child process.

CaDiCaL and Kissat have no time limit, cannot be interrupted and hold the GIL, and any native solver
can abort. So engines run in a child that the parent can kill. The child gets the puzzle and builds
its own formula, because solvers do not pickle and macOS and Windows spawn.
"""

from __future__ import annotations

import multiprocessing
import os
import signal
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from functools import partial
from importlib import import_module
from multiprocessing.connection import Connection
from typing import Any, Literal

from csolve.base.errors import CsolveError, SolverError
from csolve.solvers.settings import Progress

Kind = Literal["progress", "found", "result", "gave up", "error"]
_SECONDS_BETWEEN_NEWS = 0.1
_PR_SET_PDEATHSIG = 1


class GaveUp(Exception):
    """An engine met a limit. The message says which; the status becomes `unknown`."""


class Reporter:
    """An engine's line to the parent. Without `send`, the news goes nowhere."""

    def __init__(self, send: Callable[[tuple[Kind, Any]], None] = lambda _: None) -> None:
        self._send = send
        self._last = time.monotonic()

    def due(self) -> bool:
        """Whether it is time for more passing news."""
        return time.monotonic() - self._last >= _SECONDS_BETWEEN_NEWS

    def progress(
        self, text: str, *, detail: int = 0, bound: int | None = None, preview: object = None
    ) -> None:
        self._last = time.monotonic()
        self._send(("progress", Progress(text=text, detail=detail, bound=bound, preview=preview)))

    def found(self, solution: object) -> None:
        self._send(("found", solution))


def on_use(module: str, function: str, *arguments: object) -> Callable[[Reporter], Any]:
    """An engine that only the child imports: the parent never pays for numpy or a solver."""
    return partial(_call, module, function, arguments)


def _call(module: str, function: str, arguments: tuple[object, ...], report: Reporter) -> Any:
    return getattr(import_module(module), function)(*arguments, report)


def process_context() -> Any:
    """The start method that the program chose; else fork on Linux, which is 40 times faster."""
    chosen = multiprocessing.get_start_method(allow_none=True)
    if chosen == "forkserver":  # Its children are not ours, so they would not die with us.
        chosen = "spawn"
    return multiprocessing.get_context(chosen or ("fork" if sys.platform == "linux" else "spawn"))


def die_with_parent(parent: int) -> None:
    """End this process when `parent` does, even if that is killed outright."""
    if sys.platform == "linux":
        import ctypes

        ctypes.CDLL(None).prctl(_PR_SET_PDEATHSIG, signal.SIGKILL)
        if os.getppid() != parent:
            os._exit(1)
    elif (process := multiprocessing.parent_process()) is not None:
        import threading

        def watch() -> None:
            process.join()
            os._exit(1)

        threading.Thread(target=watch, daemon=True).start()


@contextmanager
def _interrupts_held() -> Iterator[None]:
    """A child inherits the blocked signal, so Ctrl-C only ever reaches the parent."""
    if sys.platform == "win32":
        yield
        return
    before = signal.pthread_sigmask(signal.SIG_BLOCK, {signal.SIGINT})
    try:
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, before)


def _serve(work: Callable[[Reporter], object], line: Connection, parent: int, scratch: str) -> None:
    if scratch:
        import tempfile

        tempfile.tempdir = scratch
        if sys.platform != "win32":
            os.setpgid(0, 0)  # So that the parent can kill this worker's children with it.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    signal.signal(signal.SIGTERM, signal.SIG_DFL)
    die_with_parent(parent)
    os.dup2(2, 1)  # Whatever a native solver prints must not get into an answer.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # Unused, and slow to start.
    message: tuple[Kind, object]
    try:
        message = ("result", work(Reporter(line.send)))
    except GaveUp as limit:
        message = ("gave up", str(limit))
    except MemoryError:
        message = ("gave up", "the engine ran out of memory")
    except (CsolveError, OSError) as error:
        message = ("error", error)
    except Exception as error:
        message = ("error", SolverError(f"the engine failed: {type(error).__name__}: {error}"))
    with suppress(OSError):
        line.send(message)
    os._exit(0)


class Worker:
    """The parent's end.

    A worker that makes files or processes of its own gets a `scratch` folder, which the parent
    removes, and a process group. The others stay in ours, where Ctrl-Z reaches them.
    """

    def __init__(self, engine: str, work: Callable[[Reporter], object], scratch: str) -> None:
        context = process_context()
        if context.get_start_method() == "spawn" and sys.platform != "win32":
            from multiprocessing import resource_tracker

            resource_tracker.ensure_running()  # Now, because starting it unblocks Ctrl-C.
        self.engine = engine
        self.line, self._far_end = context.Pipe(duplex=False)
        arguments = (work, self._far_end, os.getpid(), scratch)
        self.process = context.Process(target=_serve, args=arguments)

    def start(self) -> None:
        with _interrupts_held():
            self.process.start()
            self._far_end.close()

    def receive(self) -> tuple[Kind, Any]:
        """The next message. Call it when the line is ready or the process has ended."""
        with suppress(EOFError, OSError):
            if self.line.poll():
                message: tuple[Kind, Any] = self.line.recv()
                return message
        self.process.join(1)
        code = self.process.exitcode or 0
        how = f"signal {-code}, {signal.strsignal(-code)}" if code < 0 else f"exit code {code}"
        raise SolverError(f"the {self.engine} engine died ({how}); nothing is proved")

    def memory(self) -> int:
        """Resident bytes, with those of its own children."""
        import psutil

        total = 0
        with suppress(psutil.Error):
            process = psutil.Process(self.process.pid)
            for member in (process, *process.children(recursive=True)):
                total += member.memory_info().rss
        return total

    def stop(self) -> None:
        with _interrupts_held():
            if self.process.pid is not None:
                if sys.platform != "win32":
                    with suppress(ProcessLookupError, PermissionError):
                        os.killpg(self.process.pid, signal.SIGKILL)
                self.process.kill()
                self.process.join()
            self.line.close()
