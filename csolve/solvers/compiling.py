"""Compiles the numba kernels once, and keeps them for later runs.

A worker may be killed at any moment, and would then have to start again. So compiling is done by a
process of its own, which outlives the worker. `python -m csolve.solvers.compiling` is that process.
Each family of puzzles is compiled apart, when it is first needed.
"""

import os
import shutil
import subprocess
import sys
import tempfile
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from functools import cache
from hashlib import sha256
from pathlib import Path
from typing import Any, TypeVar

import numba

from csolve import catalog
from csolve.base.errors import GaveUp, SolverError
from csolve.solvers.reporter import Reporter

F = TypeVar("F", bound=Callable[..., Any])
_HERE = Path(__file__).parent
_START = (
    "import sys; sys.path[:] = sys.argv[2:]; "
    "import csolve.solvers.compiling as c; c.main(sys.argv[1])"
)


@cache
def cache_folder() -> Path:
    """The first of these places that this user owns or can make, and may write to."""
    name = f"csolve-{sha256(f'{_HERE} {sys.version}'.encode()).hexdigest()[:12]}"
    user = os.getuid() if sys.platform != "win32" else 0
    chosen = os.environ.get("NUMBA_CACHE_DIR")
    usual = os.environ.get("XDG_CACHE_HOME") or os.path.expanduser("~/.cache")
    for place in (chosen or _HERE / "__pycache__", usual, tempfile.gettempdir()):
        with suppress(OSError):
            (folder := Path(place, f"{name}-{user}")).mkdir(0o700, parents=True, exist_ok=True)
            if folder.stat().st_uid == user and os.access(folder, os.W_OK):
                return folder
    raise SolverError("there is no folder for the compiled search: set NUMBA_CACHE_DIR")


def kernel(function: F) -> F:
    """A kernel makes no arrays, so it needs no reference counts. Those would double its time."""
    numba.config.CACHE_DIR = str(cache_folder() / function.__module__.split(".")[-2])
    compiled = numba.njit(cache=True, error_model="numpy", _nrt=False)(function)
    # Before it loads anything, numba sets up its whole compiler, which is half of a short search.
    # Code without reference counts needs none of that.
    with suppress(AttributeError):
        compiled._cache.load_overload = compiled._cache._load_overload
    return compiled


def inlined(function: F) -> F:
    """A small part of kernels, to which passing arrays would cost more than its work."""
    return numba.njit(error_model="numpy", _nrt=False, forceinline=True)(function)


@cache
def _version(family: str) -> str:
    """numba notices a change only in a kernel's own file, and not in those that it calls."""
    files = sorted((_HERE / family).glob("*.py"))
    return repr([numba.__version__, *((file.name, file.stat().st_mtime) for file in files)])


def _is_compiled(family: str) -> bool:
    stamp = cache_folder() / f"{family}.version"
    return stamp.exists() and stamp.read_text() == _version(family)


def require_compiled(family: str, report: Reporter) -> None:
    if _is_compiled(family):
        return
    report.warn("compiling the search, which is needed only once")
    quiet: dict[str, Any] = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.DEVNULL)
    command = [sys.executable, "-P", "-c", _START, family, *sys.path]
    compiler = subprocess.Popen(command, start_new_session=True, **quiet)
    while compiler.poll() is None:
        if reason := report.limit():
            threading.Thread(target=compiler.wait, daemon=True).start()
            raise GaveUp(reason)
        time.sleep(0.05)
    if compiler.returncode:
        raise SolverError("compiling failed: to see why, run python -m csolve.solvers.compiling")


def main(*families: str) -> None:
    for family in families:
        with open(cache_folder() / f"{family}.lock", "w") as lock:
            if sys.platform != "win32":
                import fcntl

                fcntl.flock(lock, fcntl.LOCK_EX)
            if not _is_compiled(family):
                shutil.rmtree(cache_folder() / family, ignore_errors=True)
                for name in catalog.WARM_UPS[family]:
                    catalog.load(name)()
                (cache_folder() / f"{family}.version").write_text(_version(family))


if __name__ == "__main__":
    main(*catalog.WARM_UPS)
