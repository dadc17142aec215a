"""A result is not lost to a later run, a full disk, a short timeout or the wrong ending."""

import json
import os
from pathlib import Path

import pytest
from helpers import CLASSIC, ask, eventually, hard_tiles, refusal, run, start, write

import csolve

pytestmark = pytest.mark.slow
AT_ONCE = "--timeout", 0.001


@pytest.mark.parametrize("option", ["-o good.json", "-o good.json.gz", "--picture good.svg"])
def test_an_answer_with_nothing_in_it_replaces_no_result(option):
    flag, name = option.split()
    ask("klotski", "moving-day", flag, name)
    good = Path(name).read_bytes()
    done = run("tiles", hard_tiles(), flag, name, "--timeout", 1)
    assert (done.returncode, Path(name).read_bytes()) == (3, good)
    assert "left as it is" in done.stdout + done.stderr


def test_a_verdict_replaces_an_earlier_answer():
    ask("klotski", "moving-day", "-o", "answer.json")
    ask("klotski", "moving-day", "--max-moves", 3, "-o", "answer.json", code=1)
    assert json.loads(Path("answer.json").read_text())["status"] == "none_within_bound"


@pytest.mark.parametrize(
    "words",
    [
        "tiles mismatch-3x3 --best",
        "life parent eden-eker --closest",
        "life parent glider --smallest",
        "life search --size 5x5 --largest",
        "klotski qian-hu-hou-yong --any",
    ],
)
def test_the_work_goes_on_after_a_failed_save(words):
    done = run(*words.split(), "-o", "missing/../full", "--json", preexec_fn=_with_full_file)
    whole = json.loads(run(*words.split(), "--json").stdout)
    assert (done.returncode, json.loads(done.stdout)["status"]) == (2, whole["status"])
    assert done.stderr.endswith("No space left on device\n")


def _with_full_file():
    os.mkdir("missing")
    os.symlink("/dev/full", "full")


def test_a_resumed_plan_needs_no_time():
    words = "klotski", "qian-hu-hou-yong", "--checkpoint", "layers"
    Path("layers").write_bytes(
        (Path(__file__).parents[1] / "stored/layers-checkpoint-1.bin").read_bytes()
    )
    resumed = ask(*words, *AT_ONCE, code=3)
    assert resumed["length"] <= 33
    assert resumed["lower_bound"] >= 19


def test_a_resumed_best_board_needs_no_time():
    words = "tiles", hard_tiles(), "--best", "--checkpoint", "boards"
    process = start(*words, "--json")
    eventually(lambda: Path("boards").exists() and '"best":[' in Path("boards").read_text())
    process.kill()
    process.communicate()
    assert ask(*words, *AT_ONCE, code=3)["matched"] > 0


def test_a_finished_count_needs_no_time():
    words = "life", "search", "--size", "4x4", "--count", "--checkpoint", "cubes"
    assert ask(*words)["count"] == ask(*words, *AT_ONCE)["count"] == 82


@pytest.mark.parametrize(
    "words",
    [
        "life eden eden-eker --proof x.lrat",
        "life eden eden-eker --dimacs x.opb.gz",
        "life eden eden-eker --icnf x.cnf",
        "life parent glider --smallest --margin 1 --wcnf x.cnf",
        "life run glider -o x.apgcode",
        "life run glider -o x.png",
        "klotski pennant -o x.rle",
        "klotski pennant --certificate x.drat",
        "tiles tetravex-4x4 --cpsat-model x.mps",
        "generate tiles --planted x.pdf",
    ],
)
def test_an_ending_of_another_format_is_refused(words):
    assert "names another format" in refusal(*words.split())
    assert not list(Path().glob("x.*"))


def test_the_library_refuses_such_an_ending_too():
    glider = csolve.load_life("glider")
    with pytest.raises(csolve.OptionError, match=r"\.apgcode"):
        csolve.save(glider, "x.apgcode")
    with pytest.raises(csolve.OptionError, match=r"\.opb"):
        csolve.export_life(glider, "x.opb", margin=1)


def test_a_redirected_plan_is_utf_8_under_any_code_page():
    write("board", CLASSIC.translate(str.maketrans("ABCDEFGHIJKL", "空空卒卒卒卒张马黄关赵曹")))
    with open("plan", "wb") as plan:
        run("klotski", "board", "-q", stdout=plan, env=os.environ | {"PYTHONIOENCODING": "cp1252"})
    assert ask("check", "board", "plan")["status"] == "right"
