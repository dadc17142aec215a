"""Help, the version, completion and the public names, and how little they import."""

import os
import subprocess
import sys

import pytest
from helpers import run

import csolve
from csolve.cli.main import cli


def commands(group=cli, path=()):
    yield path
    for name, command in getattr(group, "commands", {}).items():
        yield from commands(command, (*path, name))


@pytest.mark.slow
@pytest.mark.parametrize("path", list(commands()), ids=" ".join)
def test_every_help_has_an_example(path):
    done = run(*path, "-h")
    assert done.returncode == 0
    assert " ".join(["  csolve", *path]) in done.stdout.partition("Examples:")[2]


def test_bare_version_and_completion():
    assert run().stdout == run("-h").stdout
    assert f"csolve {csolve.__version__}\nCopyright" in run("-v").stdout
    asked = {"_CSOLVE_COMPLETE": "bash_complete", "COMP_WORDS": "csolve kl", "COMP_CWORD": "1"}
    assert "klotski" in run(env=os.environ | asked).stdout


def test_help_imports_no_solver_and_no_numpy():
    command = [sys.executable, "-X", "importtime", "-m", "csolve", "-h"]
    imported = subprocess.run(command, capture_output=True, text=True, check=True).stderr
    assert "csolve.cli" in imported
    assert not [
        name for name in ("numpy", "pysat", "ortools", "PIL", "multiprocessing") if name in imported
    ]


def test_rich_is_loaded_only_at_a_terminal():
    command = [sys.executable, "-X", "importtime", "-m", "csolve", "life", "run", "glider"]
    assert " rich" not in subprocess.run(command, capture_output=True, text=True, check=True).stderr


def test_help_has_sections_with_the_common_options_first():
    text = run("tiles", "-h").stdout
    order = "Common options:", "--count", "--picture", "Reading the puzzle:", "--sides", "--dimacs"
    assert sorted(order, key=text.index) == list(order)
