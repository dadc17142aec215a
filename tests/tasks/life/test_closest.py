"""`life parent --closest`, photos, and the race of margins."""

import re
import signal
import threading
from pathlib import Path

import liars
import numpy as np
import pytest
from helpers import ask, eventually, refusal, run, start, write
from PIL import Image

import csolve
from csolve import Settings
from csolve.puzzles.life.cells import as_cells
from csolve.solvers.life.closest import proving
from csolve.solvers.reporter import Reporter
from csolve.tasks.life.closest import ClosestTask
from csolve.tasks.task import Outcome

EDEN = csolve.load_life("eden-eker")


def gradient(name, size=(96, 64), **saving):
    Image.linear_gradient("L").resize(size).save(name, **saving)
    return name


@pytest.fixture(scope="module")
def nearly_eden():
    return csolve.find_parent(EDEN, closest=True)


@pytest.mark.slow
def test_one_cell_parts_this_garden_of_eden_from_a_child(nearly_eden):
    answer = nearly_eden
    assert (answer.status, answer.wrong, answer.bound, answer.margin) == ("solved", 1, 1, 2)
    assert "--closest" in csolve.decide_eden(EDEN).full_verdict()


@pytest.mark.slow
@pytest.mark.parametrize("name", ["a.rle", "a.cells", "a.json"])
def test_check_needs_the_true_number_of_wrong_cells(nearly_eden, name):
    csolve.save(nearly_eden, name)
    assert csolve.check("eden-eker", name).claim.endswith("with 1 cell wrong")
    text = Path(name).read_text()
    for number in "0", "2":
        lie = re.sub(r'(Wrong cells: |"wrong": )1', rf"\g<1>{number}", text)
        assert csolve.check("eden-eker", text=lie).status == "wrong"


def answer_with(target, ancestor):
    task = ClosestTask(target, 1, 2)
    cells = as_cells(ancestor)
    return task.answer(Outcome(solutions=[cells], cost=task.cost(cells)))


@pytest.mark.parametrize("name", ["a.rle", "a.cells", "a.mc"])
def test_check_finds_the_place_of_an_ancestor_that_is_far_from_the_corner(name):
    write("target", "O\n" + ".\n" * 20 + "." * 20 + "OOO\n")
    blinker = frozenset({(20, 21), (21, 21), (22, 21)})
    csolve.save(answer_with(csolve.load_life("target"), blinker), name)
    assert csolve.check("target", name).status == "right"


def test_check_moves_an_ancestor_to_its_best_place_and_not_to_fit_a_false_number():
    write("target", "OOO.O\n")
    for number in range(1, 9):
        judged = csolve.check("target", text=f"!Wrong cells: {number}\n.O\n.O\n.O\n")
        as_it_lies = number == 3
        assert (judged.status == "right") == (number == 1 or as_it_lies)


def test_a_bound_is_stated_even_with_no_ancestor():
    answer = ClosestTask(EDEN, 1, 2).answer(Outcome(bound=1, reason="the time limit was reached"))
    assert answer.verdict().endswith("Any within margin 2 leaves at least 1 cell wrong.")


def test_a_large_picture_is_not_given_up_between_two_reports():
    task = ClosestTask(EDEN.with_cells([(0, 0), (1990, 1990)]), 1, 2)
    assert task.patience > 3 * task.seconds_between_reports


@pytest.mark.slow
def test_with_too_little_memory_to_anneal_it_still_finds_an_ancestor():
    found = threading.Event()
    photo = csolve.load_life(gradient("g.png"), width=80)
    how = Settings(memory=120 * 2**20, cancel=found)
    answer = csolve.find_parent(photo, how, closest=True, on_parent=lambda _: found.set())
    assert (answer.wrong is not None, answer.reason) == (True, "the task was cancelled")


@pytest.mark.slow
def test_its_pictures_show_the_wrong_cells(nearly_eden):
    csolve.draw(nearly_eden, "a.svg")
    captions = re.findall(r">(Parent|Pattern|Reached|Wrong cells: 1)", Path("a.svg").read_text())
    assert len(captions) == 4
    csolve.draw(nearly_eden, "a.html")
    assert re.search(r'"wrong":\[\[\d+,\d+\]\]', Path("a.html").read_text())


@pytest.mark.slow
def test_disjoint_orphans_each_count_towards_the_bound(monkeypatch):
    monkeypatch.setattr(proving, "_BLOCK_SIDES", (13,))
    monkeypatch.setattr(proving, "_BLOCK_TRIES", 100)
    monkeypatch.setattr(proving, "_MOST_CELLS_WHOLE", 0)
    cells = [
        (row + shift, column + shift) for row, column in EDEN.cells.tolist() for shift in (0, 13)
    ]
    news = []
    with pytest.raises(Exception, match="stopped gaining"):
        proving.prove(
            ClosestTask(EDEN.with_cells(cells), 1, 2),
            Settings(),
            Reporter(lambda *one: news.append(one)),
        )
    assert [content for kind, content in news if kind == "bound"] == [1, 2]


@pytest.mark.slow
def test_with_no_timeout_it_ends_once_it_has_stopped_gaining(monkeypatch):
    monkeypatch.setattr(ClosestTask, "engines", [liars.engine("asleep", "sat")])
    monkeypatch.setattr(ClosestTask, "patience", 0.5)
    answer = csolve.find_parent(EDEN, closest=True)
    assert (answer.status, answer.reason) == ("unknown", "it has gained nothing for 0.5 seconds")


@pytest.mark.slow
def test_ctrl_c_keeps_the_best_ancestor():
    process = start("life", "parent", gradient("g.png"), "--width", 48, "--closest", "-o", "a.rle")
    eventually(Path("a.rle").exists)
    process.send_signal(signal.SIGINT)
    shown, _ = process.communicate()
    assert process.returncode == 130
    assert "So far the closest parent" in " ".join(shown.split())
    assert ask("check", "g.png", "a.rle", "--width", 48)["status"] == "right"


@pytest.mark.slow
def test_a_maxsat_model_decodes_to_its_wrong_cells():
    from pysat.examples.rc2 import RC2
    from pysat.formula import WCNF

    write("dots", "O.O\n")
    words = "life", "parent", "dots", "--closest", "--margin", 0
    run(*words, "--wcnf", "f.wcnf")
    with RC2(WCNF(from_file="f.wcnf")) as solver:
        write("reply", f"s OPTIMUM FOUND\nv {' '.join(map(str, solver.compute()))}\n")
        assert solver.cost > 0
        assert csolve.decode("f.wcnf", "reply").wrong == ask(*words)["wrong"] == solver.cost


@pytest.mark.parametrize("option", [{"smallest": True}, {"solutions": 2}, {"symmetry": "C2"}])
def test_what_it_cannot_go_with_is_refused(option):
    with pytest.raises(csolve.OptionError, match="`closest` cannot go with"):
        csolve.find_parent(EDEN, closest=True, **option)


@pytest.mark.parametrize("name", ["g.png", "g.jpg", "g.pgm", "g.bmp", "g.gif"])
def test_a_photo_is_scaled_and_its_dark_parts_live(name):
    pattern = csolve.load_life(gradient(name), width=48)
    assert "scaled to 32x48" in pattern.notes[1]
    rows = pattern.cells[:, 0]
    assert (rows < 16).sum() > 2 * (rows >= 16).sum() > 0


def test_a_photo_is_turned_as_its_camera_says_and_is_white_where_transparent():
    exif = Image.Exif()
    exif[0x0112] = 6  # It lies on its side.
    assert "72x48" in csolve.load_life(gradient("g.jpg", exif=exif), width=48).notes[1]
    Image.new("RGBA", (8, 8), (0, 0, 0, 0)).save("clear.png")
    assert csolve.load_life("clear.png", width=4).population == 0


def test_a_light_shape_on_a_transparent_ground_lives():
    image = Image.new("RGBA", (8, 8), (0, 0, 0, 0))
    image.paste("white", (2, 2, 6, 6))
    image.save("logo.png")
    assert csolve.load_life("logo.png", width=8).population == 16


@pytest.mark.parametrize(
    ("kind", "white"), [("uint16", 65535), ("int32", 255), ("float32", 1), ("float32", 255)]
)
def test_deep_greys_are_scaled(kind, white):
    Image.fromarray(np.array([[0, white, white]], kind)).save("deep.tif")
    assert csolve.load_life("deep.tif", width=3).population == 1


@pytest.mark.slow
def test_width_is_for_pictures_and_a_json_answer_brings_it():
    assert "--width is for a picture" in refusal("life", "run", "glider", "--width", 9)
    assert "no picture" in refusal("life", "run", write("text", "OO\n"), "--width", 9)
    assert "--width" in refusal("life", "run", gradient("g.jpg"))
    assert "too large" in refusal("life", "run", "g.jpg", "--width", 10**6)
    run("life", "run", "g.jpg", "--width", 20, "--steps", 3, "-o", "run.json")
    assert ask("check", "g.jpg", "run.json")["status"] == "right"


@pytest.mark.slow
def test_a_wide_margin_may_win_the_race(monkeypatch):
    task = liars.TASKS["life parent"]
    first, _, wide = task.engines
    monkeypatch.setattr(task, "engines", [first._replace(load=liars.engine("asleep").load), wide])
    answer = csolve.find_parent(csolve.load_life("glider"), generations=2)
    assert (answer.status, answer.margin) == ("solved", 4)


@pytest.mark.slow
def test_a_batch_of_parents():
    lines = run("life", "parent", "glider", "eden-eker", "--batch").stdout.splitlines()
    assert lines[-1] == "2 puzzles: 1 solved, 1 unsolvable."
