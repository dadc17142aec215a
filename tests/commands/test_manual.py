"""Runs the examples of the README and the manual, each page in a folder of its own."""

import doctest
import os
import re
import subprocess
import sys
from pathlib import Path

import pytest
from helpers import TESTS, run, write

import csolve
from csolve.solvers.backends.python_sat import INCREMENTAL, ONE_SHOT

PAGES = [TESTS.parent / "README.md", *sorted((TESTS.parent / "docs").glob("*.md"))]
BLOCK = re.compile(r"(?:<!-- file: (\S+) -->\n)?```(\w+)\n(.*?)```", re.DOTALL)


def text_of(name):
    return (TESTS.parent / "docs" / name).read_text("utf-8")


@pytest.mark.slow
@pytest.mark.parametrize(
    "page",
    [p for p in PAGES if re.search("```(console|pycon)", p.read_text("utf-8"))],
    ids=lambda p: p.name,
)
def test_the_examples_do_what_the_page_shows(page, program):
    path = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
    session = ""
    for name, language, body in BLOCK.findall(page.read_text("utf-8")):
        if name:
            write(name, body)
        session += f"{body}\n" * (language == "pycon")
        for example in body.split("$ ")[1:] if language == "console" else ():
            command, *shown = example.splitlines()
            if "cadical" in command:
                program("cadical")
            own = os.environ | {"PATH": path, "COLUMNS": "80"}
            done = subprocess.run(
                command, shell=True, env=own, capture_output=True, text=True, check=False
            )
            assert done.returncode in (0, 1, 10), f"{command}\n{done.stderr}"
            assert done.returncode != 1 or shown, command
            assert set(shown) - {"..."} <= set(done.stdout.splitlines()), (
                f"{command}\n{done.stdout}"
            )
    test = doctest.DocTestParser().get_doctest(session, {}, page.name, None, 0)
    assert not doctest.DocTestRunner().run(test).failed


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    for target, anchor in re.findall(r"\]\(([^)#]+)#?([^)]*)\)", page.read_text("utf-8")):
        assert (page.parent / target).exists(), target
        if anchor:
            headings = re.findall(
                "^#+ (.*)", (page.parent / target).read_text("utf-8"), re.MULTILINE
            )
            assert anchor in [heading.lower().replace(" ", "-") for heading in headings]


@pytest.mark.slow
def test_the_readmes_line_for_each_kind_of_user_works():
    readme = PAGES[0].read_text("utf-8")
    commands = re.findall(r"(?m)^\| [a-zA-Z ]+ \| `csolve ([^`]+)`", readme)
    assert len(commands) == 8
    Path("sums.csv").write_text(re.search(r"sums.csv -->\n```text\n([^`]+)", readme)[1])
    assert [run(*command.split()).returncode for command in commands] == [0] * 8


def test_every_public_name_and_back_end_is_documented():
    assert [
        name for name in csolve.__all__ if name not in text_of("python.md") + text_of("life.md")
    ] == []
    assert [
        name for name in INCREMENTAL + ONE_SHOT if f"`{name}`" not in text_of("engines.md")
    ] == []
