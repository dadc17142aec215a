"""Engines in child processes.

CaDiCaL and Kissat have no time limit, cannot be interrupted and hold the GIL, and any native solver
can abort. So an engine runs in a worker that the parent can kill.

A worker is a new interpreter that imports only csolve, so it depends on nothing in the caller: not
its threads, its memory, its main module or its start method. A worker that has finished is kept
for the next task, with its modules loaded. The command line has no threads, and forks instead.
"""

from __future__ import annotations

import atexit
import gc
import os
import signal
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from multiprocessing import connection, spawn
from typing import Any
from weakref import WeakSet

from csolve import catalog
from csolve.base.errors import CsolveError, GaveUp, SolverError
from csolve.solvers.reporter import Kind, Reporter
from csolve.solvers.runtime import lifeline, machine
from csolve.solvers.runtime.pickling import plain_pickle
from csolve.solvers.settings import Settings

_MOST_IDLE, _MOST_IDLE_BYTES = 2, 250 * 2**20
_TOO_BRIEF_TO_GROW = 0.5  # seconds
_START = f"import sys; sys.path[:] = sys.argv[3:]; from {__name__} import main; main()"
_idle: list[Worker] = []
_own_ends: WeakSet[Any] = WeakSet()


def main() -> None:
    end = getattr(connection, "PipeConnection", connection.Connection)
    _serve(end(int(sys.argv[1])), end(int(sys.argv[2])))


def _serve(line: Any, alive: Any) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    signal.signal(signal.SIGTERM, signal.SIG_DFL)
    lifeline.end_when_closed(alive)
    for stream in (0, 1):  # Whatever a native solver prints must not get into an answer.
        os.dup2(os.open(os.devnull, os.O_RDWR), stream)
    gc.set_threshold(50_000)  # Imports and engines make many objects and few cycles.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # Unused, and slow to start.
    with suppress(EOFError, OSError):
        while True:
            line.send(_work(line))
    os._exit(0)


def _work(line: Any) -> tuple[Kind, object]:
    try:
        entry, question, settings, scratch = line.recv()
        line.send(("ready", None))
        if scratch:
            tempfile.tempdir = scratch
            if sys.platform != "win32":
                os.setpgid(0, 0)  # So that the parent can kill this worker's children with it.
        report = Reporter(lambda *event: line.send(event))
        catalog.load(entry)(question, settings, report)
    except GaveUp as limit:
        return "gave up", str(limit)
    except MemoryError:
        return "gave up", "the engine ran out of memory"
    except (CsolveError, OSError) as error:
        return "error", error
    except Exception as error:
        return "error", SolverError(f"the engine failed: {type(error).__name__}: {error}")
    return "done", report.is_exhausted


class _Forked:
    """A forked worker, with the part of `subprocess.Popen` that is used here."""

    def __init__(self, *ends: Any) -> None:
        self.returncode: int | None = None
        self.pid = os.fork()
        if not self.pid:
            try:
                _serve(*ends)
            finally:
                os._exit(1)

    def poll(self) -> int | None:
        return self.wait(os.WNOHANG)

    def wait(self, how: int = 0) -> int | None:
        if self.returncode is None and (ended := os.waitpid(self.pid, how))[0]:
            self.returncode = os.waitstatus_to_exitcode(ended[1])
        return self.returncode

    def kill(self) -> None:
        os.kill(self.pid, signal.SIGKILL)


def _spawned(*ends: Any) -> subprocess.Popen[bytes]:
    handles = [end.fileno() for end in ends]
    command = [os.fsdecode(spawn.get_executable()), "-P", "-c", _START, *map(str, handles)]
    command += map(str, sys.path)
    if sys.platform != "win32":
        return subprocess.Popen(command, pass_fds=handles)
    for handle in handles:
        os.set_handle_inheritable(handle, True)
    inherited = subprocess.STARTUPINFO(lpAttributeList={"handle_list": handles})
    return subprocess.Popen(command, startupinfo=inherited)


class Worker:
    """The parent's end of one worker."""

    def __init__(self) -> None:
        self.line, far_line = connection.Pipe()
        far_alive, self._alive = connection.Pipe(duplex=False)
        _own_ends.update((self.line, self._alive))
        with far_line, far_alive, _interrupts_held():
            self.process = (_Forked if machine.may_fork else _spawned)(far_line, far_alive)
        self.ready = False  # whether it has loaded its question
        self.engine, self._since, self._reusable = "", 0.0, False

    @classmethod
    def start(
        cls, engine: catalog.Engine, question: object, settings: Settings, scratch: str
    ) -> Worker:
        """Set an idle or a new worker to work.

        One that makes files or processes gets a `scratch` folder and a process group. The others
        stay in ours, where Ctrl-Z reaches them. An idle worker's directory and environment are
        out of date, so such work gets a new one. So does work whose memory it would eat into.
        """
        job = plain_pickle((engine.entry, question, settings, scratch))
        reusable = not scratch
        worker = _take_idle(engine.name) if reusable else None
        if (
            worker
            and settings.memory
            and 2 * machine.resident_bytes(worker.process.pid) > settings.memory
        ):
            worker.stop()
            worker = None
        worker = worker or cls()
        worker.engine, worker._since, worker._reusable = engine.name, time.monotonic(), reusable
        worker.ready = machine.may_fork
        with suppress(OSError):  # If it has died, `receive` says how.
            worker.line.send_bytes(job)
        return worker

    def has_news(self) -> bool:
        return self.line.poll() or self.process.poll() is not None

    def receive(self) -> tuple[Kind, Any]:
        with suppress(EOFError, OSError):
            if self.line.poll():
                return self.line.recv()
        self.stop()
        code = self.process.returncode or 0
        how = f"signal {-code}, {signal.strsignal(-code)}" if code < 0 else f"exit code {code}"
        raise SolverError(f"the {self.engine} engine died ({how}); nothing is proved")

    def release(self) -> None:
        """Keep a worker that is done for the next task, unless it holds much memory."""
        brief = time.monotonic() - self._since < _TOO_BRIEF_TO_GROW
        wanted = self._reusable and (
            len(_idle) < _MOST_IDLE or len(_idle) < _MOST_IDLE * machine.cores()
        )
        if wanted and (brief or machine.resident_bytes(self.process.pid) <= _MOST_IDLE_BYTES):
            _idle.append(self)
        else:
            self.stop()

    def stop(self) -> None:
        with _interrupts_held(), self.line, self._alive:
            if sys.platform != "win32" and not self._reusable:
                with suppress(ProcessLookupError, PermissionError):
                    os.killpg(self.process.pid, signal.SIGKILL)
            if self.process.poll() is None:
                self.process.kill()
                self.process.wait()


def _take_idle(engine: str = "") -> Worker | None:
    """If possible one that ran this engine, and so has its modules loaded."""
    for worker in sorted(_idle, key=lambda worker: worker.engine != engine):
        with suppress(ValueError):  # Another thread has taken it.
            _idle.remove(worker)
            if not worker.has_news():
                return worker
            worker.stop()
    return None


@atexit.register
def stop_idle() -> None:
    while worker := _take_idle():
        worker.stop()


def _disown() -> None:
    """A forked copy of this process must not use our workers, or keep them alive."""
    _idle.clear()
    for end in list(_own_ends):
        end.close()


if sys.platform != "win32":
    os.register_at_fork(after_in_child=_disown)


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
