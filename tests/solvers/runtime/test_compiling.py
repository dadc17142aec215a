"""Compiled kernels: where they are kept, their bounds checks, and a damaged cache."""

import json
import os
import shutil
import signal
import subprocess
import sys
from pathlib import Path

import pytest
from helpers import eventually, run, start, write

from csolve.solvers.reporter import Reporter
from csolve.solvers.runtime import compiling, machine

SHOW_FOLDER = "from csolve.solvers.runtime.compiling import cache_folder; print(cache_folder())"


@pytest.mark.slow
def test_compiling_is_announced_and_outlives_the_run():
    """A file stands where the cache should go, which has the effect of a read-only install."""
    own = os.environ | {"NUMBA_CACHE_DIR": write("blocked", ""), "XDG_CACHE_HOME": os.getcwd()}
    words = "klotski", "moving-day", "--engine", "search"
    first = start(*words, env=own)
    assert any("compiling the search" in line for line in first.stderr)
    first.send_signal(signal.SIGINT)
    first.communicate(timeout=60)
    eventually(lambda: list(Path().glob("csolve-*/klotski.version")))
    second = run(*words, env=own | {"NUMBA_DEBUG_CACHE": "1"})
    assert (second.returncode, second.stderr) == (0, "")
    warm = "import csolve.solvers.klotski.compiled_search as s; s.warm_up()"
    log = subprocess.check_output(
        [sys.executable, "-c", warm], env=own | {"NUMBA_DEBUG_CACHE": "1"}, text=True
    )
    assert "loaded" in log
    assert "saved" not in log


def test_a_part_of_a_kernel_is_compiled_once_for_all_constants():
    @compiling.inlined
    def doubled(number):
        return 2 * number

    @compiling.inlined
    def total(number):
        return doubled(1) + doubled(10) + doubled(number)

    assert total(100) == 222
    assert len(doubled.signatures) == 1


def test_the_compiler_does_not_count_against_the_memory_limit():
    code = "import time; held = b'x' * 10**8; print(flush=True); time.sleep(60)"
    before = machine.resident_bytes(os.getpid())
    for own_session, is_counted in [(True, False), (False, True)]:
        command = [sys.executable, "-c", code]
        with subprocess.Popen(
            command, stdout=subprocess.PIPE, start_new_session=own_session
        ) as child:
            child.stdout.readline()
            grown = machine.resident_bytes(os.getpid()) - before
            child.kill()
        assert (grown > 5 * 10**7) == is_counted


KERNELS = """
from csolve.solvers.runtime.compiling import inlined, kernel

@inlined
def part(array, index):
    return array[index]

@kernel
def direct(array, index):
    return array[index]

@kernel
def through_inlined(array, index):
    return part(array, index)

@kernel
def through_kernel(array, index):
    return direct(array, index)
"""


READ_PAST_THE_END = """
import numpy
from toy import kernels
for kernel in kernels.direct, kernels.through_inlined, kernels.through_kernel:
    try:
        print(kernel(numpy.arange(9)[:3], 5))
    except IndexError:
        print("IndexError")
"""


def python(program, **variables):
    own = os.environ | {"NUMBA_CACHE_DIR": os.path.abspath("cache")} | variables
    return subprocess.check_output([sys.executable, "-c", program], env=own, text=True).split()


@pytest.fixture
def toy_kernels():
    Path("toy").mkdir()
    write("toy/kernels.py", KERNELS)


@pytest.mark.slow
def test_checked_kernels_raise_and_are_kept_apart_from_unchecked_ones(toy_kernels):
    for _ in "compiled", "loaded":
        assert python(READ_PAST_THE_END, NUMBA_BOUNDSCHECK="0") == ["5"] * 3
        assert python(READ_PAST_THE_END, NUMBA_BOUNDSCHECK="1") == ["IndexError"] * 3


@pytest.mark.slow
def test_each_processor_has_its_own_folder():
    assert python(SHOW_FOLDER) == python(SHOW_FOLDER)
    assert python(SHOW_FOLDER) != python(SHOW_FOLDER, NUMBA_CPU_NAME="generic")


def test_the_callers_numba_settings_stay(toy_kernels):
    program = "import numba; numba.config.CACHE_DIR = 'mine'; import toy.kernels"
    assert python(f"{program}; print(numba.config.CACHE_DIR)") == ["mine"]
    assert not Path("mine").exists()


def empty(file):
    file.write_bytes(b"")


def cut(file):
    file.write_bytes(file.read_bytes()[:-100])


def zero_the_middle(file):
    data = file.read_bytes()
    middle = len(data) // 2
    file.write_bytes(data[:middle] + bytes(64) + data[middle + 64 :])


@pytest.mark.slow
@pytest.mark.parametrize(("files", "damage"), [("*.nbi", empty), ("*.nbc", cut)])
def test_a_kernel_that_no_stamp_lists_is_compiled_again(toy_kernels, files, damage):
    python(READ_PAST_THE_END, NUMBA_BOUNDSCHECK="0")
    for file in Path("cache").rglob(files):
        damage(file)
    assert python(READ_PAST_THE_END, NUMBA_BOUNDSCHECK="0") == ["5"] * 3
    log = python(READ_PAST_THE_END, NUMBA_BOUNDSCHECK="0", NUMBA_DEBUG_CACHE="1")
    assert "saved" not in log


@pytest.fixture
def copied_cache(monkeypatch):
    """Copies a family's compiled kernels, and makes the command and this process use the copy."""

    def copy(family):
        compiling.require_compiled(family, Reporter())
        source = compiling.cache_folder()
        folder = Path("cache", source.name).absolute()
        shutil.copytree(source / family, folder / family)
        shutil.copy(compiling._stamp(family), folder)
        monkeypatch.setenv("NUMBA_CACHE_DIR", str(folder.parent))
        monkeypatch.setattr(compiling, "cache_folder", lambda: folder)
        assert compiling._is_compiled(family)
        return folder

    return copy


@pytest.mark.parametrize("damage", [empty, cut, zero_the_middle, Path.unlink])
@pytest.mark.parametrize("files", ["*.nbi", "*.nbc", "*.version"])
def test_damage_is_noticed(copied_cache, files, damage):
    damage(min(copied_cache("life/forwards").rglob(files)))
    assert not compiling._is_compiled("life/forwards")


@pytest.mark.slow
@pytest.mark.parametrize(
    ("family", "words", "field", "value"),
    [
        ("life/forwards", "life run glider --steps 400 --engine hashlife", "population", 5),
        ("tiles", "tiles tetravex-4x4 --engine search", "status", "solved"),
    ],
    ids=["inline", "in a worker"],
)
def test_a_damaged_cache_is_rebuilt(copied_cache, family, words, field, value):
    folder = copied_cache(family)
    empty(min(folder.rglob("*.nbi")))
    cut(max(folder.rglob("*.nbc")))
    first = run(*words.split(), "--json")
    assert "compiling the search" in first.stderr
    assert json.loads(first.stdout)[field] == value
    second = run(*words.split(), "--json")
    assert (second.returncode, second.stderr) == (0, "")
