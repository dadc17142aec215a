"""Compiles the numba kernels once, and keeps them for later runs.

A worker may be killed at any moment, and would then have to start again. So compiling is done by a
process of its own, which outlives the worker.

The kernels of one package, such as `life/forwards`, are compiled together when first needed. A
stamp file then records the version of its source, and the size and checksum of each file that was
made. They are compiled again if the source has changed, or if one of those files is damaged.

This module uses private parts of numba, which is why pyproject.toml bounds numba's version.
"""

import json
import os
import shutil
import subprocess
import sys
import tempfile
import threading
import time
import zlib
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from functools import cache
from hashlib import sha256
from pathlib import Path
from typing import Any, TypeVar

import numba
from numba.core.caching import FunctionCache
from numba.core.registry import cpu_target

from csolve.base.errors import GaveUp, SolverError
from csolve.solvers.reporter import Reporter
from csolve.solvers.runtime import memory_limit

F = TypeVar("F", bound=Callable[..., Any])
_SOLVERS = Path(__file__).parent.parent
_START = (
    "import sys; sys.path[:] = sys.argv[2:]; "
    "from csolve.solvers.compiling import main; main(sys.argv[1])"
)
_CODE_SETTINGS = "BOUNDSCHECK", "CPU_NAME", "CPU_FEATURES"  # These change what numba makes.
_INDEX, _CODE = ".nbi", ".nbc"  # the suffixes of the two files that numba keeps for a kernel
_POLL_SECONDS = 0.05
_verified: set[str] = set()  # The checksums are read once a process, and not for each puzzle.


def _cache_key() -> str:
    """Kernels are kept apart by installation, interpreter, processor and bounds checking."""
    processor = cpu_target.target_context.codegen().magic_tuple()
    checks_bounds = bool(numba.config.BOUNDSCHECK)
    key = f"{_SOLVERS} {sys.version} {processor} {checks_bounds}"
    return sha256(key.encode()).hexdigest()[:12]


@cache
def cache_folder() -> Path:
    """The first of these places that this user owns or can make, and may write to."""
    name = f"csolve-{_cache_key()}"
    user = os.getuid() if sys.platform != "win32" else 0
    chosen = os.environ.get("NUMBA_CACHE_DIR")
    usual = os.environ.get("XDG_CACHE_HOME") or os.path.expanduser("~/.cache")
    for place in (chosen or _SOLVERS / "__pycache__", usual, tempfile.gettempdir()):
        with suppress(OSError):
            folder = Path(place, f"{name}-{user}")
            folder.mkdir(mode=0o700, parents=True, exist_ok=True)
            if folder.stat().st_uid == user and os.access(folder, os.W_OK):
                return folder
    raise SolverError("there is no folder for the compiled search: set NUMBA_CACHE_DIR")


class _KernelCache(FunctionCache):  # type: ignore[misc]
    """numba's cache of one function, in the folder of its package."""

    def __init__(self, function: Callable[..., Any]) -> None:
        *folders, _module = function.__module__.removeprefix("csolve.solvers.").split(".")
        callers_folder = numba.config.CACHE_DIR
        numba.config.CACHE_DIR = str(cache_folder().joinpath(*folders))
        try:
            super().__init__(function)
        finally:
            numba.config.CACHE_DIR = callers_folder

    def load_overload(self, signature: object, context: object) -> object:
        """numba's own method first sets up the whole compiler, which is half of a short search.

        Code without reference counts needs none of that.
        """
        try:
            return self._load_overload(signature, context)
        except Exception:
            # The stamp missed this damage. With its index emptied, the kernel is compiled again.
            self.flush()
            return None


def _once_for_all_constants(compiled: Any) -> Any:
    """numba would compile a function, and all that it calls, anew for each constant argument."""
    find_or_compile = compiled.get_call_template

    def as_variables(arguments: tuple[Any, ...], keywords: dict[str, Any]) -> Any:
        return find_or_compile(tuple(map(numba.types.unliteral, arguments)), keywords)

    compiled.get_call_template = as_variables
    return compiled


def _dispatcher(function: Callable[..., Any], **options: bool) -> Any:
    """Kernels use machine instructions, and so cannot run as Python under NUMBA_DISABLE_JIT."""
    callers_choice = numba.config.DISABLE_JIT
    numba.config.DISABLE_JIT = False
    try:
        return numba.njit(error_model="numpy", _nrt=False, **options)(function)
    finally:
        numba.config.DISABLE_JIT = callers_choice


def kernel(function: F) -> F:
    """A kernel makes no arrays, so it needs no reference counts. Those would double its time.

    It lets go of Python's lock, so several threads can run kernels at once.
    """
    compiled = _dispatcher(function, nogil=True)
    compiled._cache = _KernelCache(function)
    return _once_for_all_constants(compiled)


def inlined(function: F) -> F:
    """A small part of kernels, to which passing arrays would cost more than its work."""
    return _once_for_all_constants(_dispatcher(function, forceinline=True))


@cache
def _version(package: str) -> str:
    """numba notices a change only in a kernel's own file, and not in those that it calls."""
    files = sorted((_SOLVERS / package).rglob("*.py"))
    changes = [(file.name, file.stat().st_mtime) for file in files]
    return repr([numba.__version__, *changes])


def _stamp(package: str) -> Path:
    return cache_folder() / f"{package.replace('/', '-')}.version"


def _write_stamp(package: str) -> None:
    folder = cache_folder() / package
    files = {}
    for file in folder.rglob("*"):
        if file.suffix in (_INDEX, _CODE):
            content = file.read_bytes()
            files[str(file.relative_to(folder))] = len(content), zlib.crc32(content)
    _stamp(package).write_text(json.dumps([_version(package), files]))


def _is_intact(file: Path, size: int, checksum: int) -> bool:
    """An index grows when its kernel meets new types of arguments. Compiled code never changes."""
    if file.suffix == _INDEX and file.stat().st_size > size:
        return True
    return zlib.crc32(file.read_bytes()) == checksum


def _is_compiled(package: str) -> bool:
    folder = cache_folder() / package
    try:
        version, files = json.loads(_stamp(package).read_text())
        return version == _version(package) and all(
            _is_intact(folder / name, size, checksum) for name, (size, checksum) in files.items()
        )
    except (OSError, ValueError):
        return False


def _compiler_environment() -> dict[str, str]:
    """The compiler must make what this process will load, even if `numba.config` was changed."""
    environment = dict(os.environ, NUMBA_DISABLE_JIT="0")
    for name in _CODE_SETTINGS:
        value = getattr(numba.config, name)
        if isinstance(value, bool):
            value = int(value)
        if value is not None:
            environment[f"NUMBA_{name}"] = str(value)
    return environment


def _start_compiler(package: str) -> subprocess.Popen[bytes]:
    """It has its own session, so neither Ctrl-C nor the end of a worker's group reaches it."""
    environment = _compiler_environment()
    with memory_limit.lifted():
        return subprocess.Popen(
            [sys.executable, "-P", "-c", _START, package, *sys.path],
            env=environment,
            start_new_session=True,
            stdin=subprocess.DEVNULL,
            stdout=subprocess.DEVNULL,
            stderr=subprocess.DEVNULL,
        )


def require_compiled(package: str, report: Reporter) -> None:
    """Wait until the package's kernels are compiled. At a limit, the compiler goes on alone."""
    if package in _verified:
        return
    if _is_compiled(package):
        _verified.add(package)
        return
    compiler = _start_compiler(package)  # First, so that a Ctrl-C at the notice leaves it running.
    report.warn("compiling the search, which is needed only once")
    while compiler.poll() is None:
        if reason := report.limit():
            threading.Thread(target=compiler.wait, daemon=True).start()
            raise GaveUp(reason)
        time.sleep(_POLL_SECONDS)
    if compiler.returncode:
        raise SolverError("compiling failed: to see why, run python -m csolve.solvers.compiling")


@contextmanager
def _locked(package: str) -> Iterator[None]:
    with open(_stamp(package).with_suffix(".lock"), "w") as lock:
        if sys.platform != "win32":
            import fcntl

            fcntl.flock(lock, fcntl.LOCK_EX)
        yield


def compile_once(package: str, warm_up: Callable[[], None]) -> None:
    """`warm_up` must call every kernel of the package."""
    with _locked(package):
        if not _is_compiled(package):
            _stamp(package).unlink(missing_ok=True)
            shutil.rmtree(cache_folder() / package, ignore_errors=True)
            warm_up()
            _write_stamp(package)
