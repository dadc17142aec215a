"""Engines in child processes.

CaDiCaL and Kissat have no time limit, cannot be interrupted and hold the GIL, and any native solver
can abort. So an engine runs in a worker that the parent can kill.

A worker is a new interpreter that imports only csolve, so it depends on nothing in the caller: not
its threads, its memory, its main module or its start method. A worker that has finished is kept
for the next task, with its modules loaded. The command line has no threads, and forks instead.

Two pipes join a worker to its parent. One carries the job and then the engine's news. The other
carries nothing: the worker ends when the parent's end of it closes.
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
from functools import partial
from multiprocessing import connection, spawn
from typing import Any
from weakref import WeakSet

from csolve.base.errors import CsolveError, GaveUp, SolverError
from csolve.solvers.engine import Engine
from csolve.solvers.reporter import Kind, with_statistics
from csolve.solvers.runtime import machine, parent_death
from csolve.solvers.runtime.pickling import plain_pickle
from csolve.solvers.settings import Settings

_MOST_IDLE_PER_CORE = 2
_MOST_IDLE_BYTES = 250 * 2**20
_TOO_BRIEF_TO_GROW = 0.5  # After so few seconds of work, a worker's memory is not worth measuring.
_START = f"import sys; sys.path[:] = sys.argv[3:]; from {__name__} import main; main()"
_idle: list[Worker] = []
_own_ends: WeakSet[Any] = WeakSet()  # the parent's ends of all pipes


def main() -> None:
    """The start of a new interpreter, whose arguments are the handles of its two pipes."""
    # Only Windows has, and needs, a class of its own for pipes.
    open_end = getattr(connection, "PipeConnection", connection.Connection)
    _serve(pipe=open_end(int(sys.argv[1])), alive=open_end(int(sys.argv[2])))


def _serve(pipe: Any, alive: Any) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    signal.signal(signal.SIGTERM, signal.SIG_DFL)
    parent_death.end_when_closed(alive)
    for stream in (0, 1):  # Whatever a native solver prints must not get into an answer.
        os.dup2(os.open(os.devnull, os.O_RDWR), stream)
    gc.set_threshold(50_000)  # Imports and engines make many objects and few cycles.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # Its threads are slow to start, and unused.
    with suppress(EOFError, OSError):
        while True:
            pipe.send(_work(pipe))
    os._exit(0)


def _work(pipe: Any) -> tuple[Kind, object]:
    """Do the next job, and return the message that tells how it ended."""
    try:
        load, question, settings, scratch = pipe.recv()
        pipe.send(("ready", None))
        if scratch:
            tempfile.tempdir = scratch
            if sys.platform != "win32":
                os.setpgid(0, 0)  # So that the parent can kill this worker's children with it.
        work = partial(load(), question, settings)
        is_exhausted = with_statistics(work, lambda kind, content: pipe.send((kind, content)))
    except GaveUp as limit:
        return "gave up", str(limit)
    except MemoryError:
        return "gave up", "the engine ran out of memory"
    except (CsolveError, OSError) as error:
        return "error", error
    except Exception as error:
        return "error", SolverError(f"the engine failed: {type(error).__name__}: {error}")
    return "done", is_exhausted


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

    def wait(self, options: int = 0) -> int | None:
        if self.returncode is None:
            ended_pid, status = os.waitpid(self.pid, options)
            if ended_pid:
                self.returncode = os.waitstatus_to_exitcode(status)
        return self.returncode

    def kill(self) -> None:
        os.kill(self.pid, signal.SIGKILL)


def _spawned(*ends: Any) -> subprocess.Popen[bytes]:
    handles = [end.fileno() for end in ends]
    python = os.fsdecode(spawn.get_executable())
    command = [python, "-P", "-c", _START, *map(str, handles), *map(str, sys.path)]
    if sys.platform != "win32":
        return subprocess.Popen(command, pass_fds=handles)
    for handle in handles:
        os.set_handle_inheritable(handle, True)
    inherited = subprocess.STARTUPINFO(lpAttributeList={"handle_list": handles})
    return subprocess.Popen(command, startupinfo=inherited)


class Worker:
    """The parent's end of one worker."""

    def __init__(self) -> None:
        self.pipe, far_pipe = connection.Pipe()
        far_alive, self._alive = connection.Pipe(duplex=False)
        _own_ends.update((self.pipe, self._alive))
        start_process = _Forked if machine.may_fork else _spawned
        with far_pipe, far_alive, _interrupts_held():
            self.process = start_process(far_pipe, far_alive)
        self.ready = False  # whether it has loaded its question
        self.engine = ""
        self._started_at = 0.0
        self._reusable = False

    @classmethod
    def start(cls, engine: Engine, question: object, settings: Settings, scratch: str) -> Worker:
        """Set an idle or a new worker to work.

        A job that makes files or processes has a `scratch` folder. It always gets a new worker,
        since an idle one's directory and environment may be out of date. That worker has its own
        process group; the others stay in ours, where Ctrl-Z reaches them.

        An idle worker is also replaced if it already holds over half of the job's memory limit.
        """
        job = plain_pickle((engine.load, question, settings, scratch))
        reusable = not scratch
        worker = _take_idle(engine.name) if reusable else None
        if worker and worker._holds_over_half_of(settings.memory):
            worker.stop()
            worker = None
        if worker is None:
            worker = cls()
        worker.engine = engine.name
        worker._started_at = time.monotonic()
        worker._reusable = reusable
        worker.ready = machine.may_fork  # A fork has no start-up to wait for.
        with suppress(OSError):  # If it has died, `receive` says how.
            worker.pipe.send_bytes(job)
        return worker

    def _holds_over_half_of(self, memory: int | None) -> bool:
        return memory is not None and 2 * machine.resident_bytes(self.process.pid) > memory

    def has_news(self) -> bool:
        """Whether it has sent a message, or has died."""
        return self.pipe.poll() or self.process.poll() is not None

    def receive(self) -> tuple[Kind, Any]:
        with suppress(EOFError, OSError):
            if self.pipe.poll():
                return self.pipe.recv()
        self.stop()
        code = self.process.returncode or 0
        how = f"signal {-code}, {signal.strsignal(-code)}" if code < 0 else f"exit code {code}"
        raise SolverError(f"the {self.engine} engine died ({how}); nothing is proved")

    def release(self) -> None:
        """Keep a worker that is done for the next task, unless it holds much memory."""
        if self._reusable and _has_room_for_idle() and self._is_small():
            _idle.append(self)
        else:
            self.stop()

    def _is_small(self) -> bool:
        if time.monotonic() - self._started_at < _TOO_BRIEF_TO_GROW:
            return True
        return machine.resident_bytes(self.process.pid) <= _MOST_IDLE_BYTES

    def stop(self) -> None:
        with _interrupts_held(), self.pipe, self._alive:
            if sys.platform != "win32" and not self._reusable:
                with suppress(ProcessLookupError, PermissionError):
                    os.killpg(self.process.pid, signal.SIGKILL)
            if self.process.poll() is None:
                self.process.kill()
                self.process.wait()


def _has_room_for_idle() -> bool:
    # Counting the cores reads several files, and the first test mostly saves that.
    return len(_idle) < _MOST_IDLE_PER_CORE or len(_idle) < _MOST_IDLE_PER_CORE * machine.cores()


def _take_idle(engine: str = "") -> Worker | None:
    """An idle worker, and if possible one that ran this engine and so has its modules loaded."""
    for worker in sorted(_idle, key=lambda worker: worker.engine != engine):
        with suppress(ValueError):  # Another thread has taken it.
            _idle.remove(worker)
            if not worker.has_news():
                return worker
            worker.stop()
    return None


def start_idle() -> None:
    """Have a worker ready for a task that is still being prepared."""
    if not _idle and not machine.may_fork:
        _idle.append(Worker())


@atexit.register
def stop_idle() -> None:
    while worker := _take_idle():
        worker.stop()


def _forget_workers() -> None:
    """A forked copy of this process must not use our workers, or keep them alive."""
    _idle.clear()
    for end in list(_own_ends):
        end.close()


if sys.platform != "win32":
    os.register_at_fork(after_in_child=_forget_workers)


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
