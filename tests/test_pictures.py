"""Pictures in every format, and the HTML players in a real browser."""

import html
import json
import os
import re
import subprocess
from dataclasses import replace
from itertools import combinations
from pathlib import Path
from xml.etree import ElementTree

import numpy as np
import pytest
from helpers import SMALL_BOARD, write
from PIL import Image

import csolve
from csolve.render.palette import RED, TILE_COLOURS, rgb

HOSTILE = '</script><script>document.title="owned"</script><img src=x>&$data'
SUBJECTS = {
    "plan": lambda: csolve.solve_klotski(csolve.load_klotski("moving-day")),
    "no plan": lambda: csolve.solve_klotski(csolve.load_klotski("rush-hour-60"), max_moves=1),
    "census": lambda: csolve.census(csolve.load_klotski("moving-day"), hardest=2),
    "sliding puzzle": lambda: csolve.load_klotski("mas-puzzle"),
    "boards": lambda: csolve.solve_tiles(csolve.load_tiles("framed-6x6"), solutions=2),
    "no board": lambda: csolve.solve_tiles(csolve.load_tiles("mismatch-3x3")),
    "partial board": lambda: csolve.check(
        "tetravex-4x4", write("b", "4 4 44\n1 2 3 44\n" + ".\n" * 15)
    ),
    "tile puzzle": lambda: csolve.load_tiles("tetravex-4x4"),
    "run": lambda: csolve.run_life(csolve.load_life("diehard")),
    "far apart": lambda: csolve.run_life(csolve.parse_life("3o900000$900000b3o!"), steps=1),
    "parent": lambda: csolve.find_parent(csolve.load_life("glider"), generations=2),
    "orphan": lambda: csolve.decide_eden(csolve.parse_life("111\n111\n111"), shrink=True),
    "find": lambda: csolve.search_life(csolve.LifeSearch(size=(4, 4), period=4, shift=(1, 1))),
    "completion": lambda: csolve.search_life(csolve.parse_search("* 1\n* *\n\n0' *\n* *")),
    "no find": lambda: csolve.search_life(csolve.LifeSearch(size=(2, 2), period=2)),
    "empty pattern": lambda: csolve.parse_life("b!"),
}


@pytest.mark.parametrize("name", SUBJECTS)
def test_everything_draws_in_every_format(name):
    subject = SUBJECTS[name]()
    for suffix in ("svg", "png", "gif", "html"):
        csolve.draw(subject, f"p.{suffix}")
    root = ElementTree.fromstring(subject._repr_svg_())
    assert subject._repr_svg_() == Path("p.svg").read_text("utf-8")
    image = Image.open("p.png")
    assert image.size == (2 * int(root.get("width")), 2 * int(root.get("height")))
    assert len(image.getcolors(2**24)) > 2
    assert (Image.open("p.gif").n_frames > 1) == (
        name in ("plan", "run", "far apart", "parent", "find", "completion")
    )
    assert not re.search(r"(src|href)=|url\(|@import", Path("p.html").read_text("utf-8"))


def test_clashes_are_marked_and_the_donkey_is_red():
    best = csolve.solve_tiles(csolve.load_tiles("mismatch-3x3"), best=True)
    assert best._repr_svg_().count(RED) == 12 - best.matched
    csolve.draw(csolve.load_klotski("ane-rouge"), "k.png")
    assert Image.open("k.png").getpixel((2 * 120, 2 * 110)) == rgb(RED)


def test_colour_blind_readers_can_tell_the_first_fourteen_colours_apart():
    """By Machado, Oliveira and Fernandes's matrices for dichromacy, and distance in CIELAB."""
    sights = [
        np.eye(3),
        [[0.152, 1.053, -0.205], [0.115, 0.786, 0.099], [-0.004, -0.048, 1.052]],
        [[0.367, 0.861, -0.228], [0.280, 0.673, 0.047], [-0.012, 0.043, 0.969]],
        [[1.256, -0.077, -0.179], [-0.078, 0.931, 0.148], [0.005, 0.691, 0.304]],
    ]
    to_xyz = np.array([[0.434, 0.376, 0.190], [0.213, 0.715, 0.072], [0.018, 0.109, 0.873]])
    linear = (np.array([rgb(colour) for colour in TILE_COLOURS[:14]]) / 255) ** 2.2
    for sight in sights:
        x, y, z = np.cbrt(np.clip(linear @ np.transpose(sight), 0, 1) @ to_xyz.T).T
        lab = np.column_stack([116 * y, 500 * (x - y), 200 * (y - z)])
        assert min(np.linalg.norm(one - other) for one, other in combinations(lab, 2)) > 12


@pytest.fixture
def browse(program, tmp_path):
    """Opens a page in a frame of a phone's width, and returns what a script there returns."""

    def browse(subject, script):
        csolve.draw(subject, "page.html")
        driver = f"""<script>
            const errors = []; onerror = (error) => errors.push(error);
            const press = (key) => dispatchEvent(new KeyboardEvent("keydown", {{key}}));
            const wait = (ms) => new Promise((done) => setTimeout(done, ms));
            const state = () => byId("status").textContent;
            (async () => {{ {script} }})().catch(String).then((result) => {{
                const {{title}} = document;
                const fits = document.documentElement.scrollWidth <= innerWidth;
                const report = JSON.stringify({{result, errors, fits, title}});
                parent.postMessage(report, "*");
            }});
        </script>"""
        write("inner.html", Path("page.html").read_text("utf-8") + driver)
        frame = '<iframe src="inner.html" width="340" height="700"></iframe>'
        listen = "onmessage = (event) => document.querySelector('pre').textContent = event.data"
        write(
            "outer.html",
            f"<pre></pre><script>{listen}</script>{frame}",
        )
        flags = (
            "--headless --disable-gpu --disable-quic --no-first-run --disable-background-networking"
        )
        flags += " --disable-component-update --disable-sync --virtual-time-budget=60000 --dump-dom"
        flags += " --no-sandbox" * (hasattr(os, "geteuid") and os.geteuid() == 0)
        command = [
            program("chromium"),
            *flags.split(),
            f"--user-data-dir={tmp_path / 'profile'}",
            (tmp_path / "outer.html").as_uri(),
        ]
        page = subprocess.run(
            command, capture_output=True, text=True, timeout=120, check=True
        ).stdout
        report = json.loads(html.unescape(re.search("<pre>(.*)</pre>", page)[1]))
        assert (report["errors"], report["fits"], report["title"]) == ([], True, HOSTILE)
        return report["result"]

    return browse


def test_the_klotski_player(browse):
    puzzle = replace(csolve.parse_klotski(SMALL_BOARD.replace("B", "<")), title=HOSTILE)
    seen = browse(
        csolve.solve_klotski(puzzle),
        """const seen = [state()];
        press("ArrowRight"); byId("next").click(); seen.push(state());
        press("ArrowLeft"); seen.push(state());
        byId("scrub").value = 4; byId("scrub").dispatchEvent(new Event("input"));
        seen.push(state());
        document.querySelector("#moves li:nth-child(3) button").click(); seen.push(state());
        press("Home"); press(" "); press(" "); await wait(3000); seen.push(state());
        byId("play").click(); await wait(9000); seen.push(state());
        return [seen, byId("piece2").style.transform, byId("play").textContent];""",
    )
    assert [text.partition(" of")[0] for text in seen[0]] == [
        "Start",
        *(f"Move {n}" for n in (2, 1, 4, 3, 1, 5)),
    ]
    assert seen[1:] == ["translate(192px, 64px)", "Play"]


@pytest.mark.parametrize(
    "rule", ["B3/S23", "B36/S23:T7,6", "B0/S8:P6,5", "B2/S34H:T9,8", "B3/S2-i34q"]
)
def test_the_life_player_steps_as_csolve_does(browse, rule):
    pattern = replace(csolve.load_life("r-pentomino", rule=rule), title=HOSTILE)
    rle, played, edited = browse(
        pattern,
        """for (let n = 0; n < 12; n++) press("ArrowRight");
        byId("copy").click(); const rle = byId("rle").value;
        byId("reset").click(); byId("speed").value = 2; byId("play").click(); await wait(1200);
        byId("play").click(); await wait(2000); const played = state();
        byId("reset").click(); const box = canvas.getBoundingClientRect();
        const middle = {clientX: box.x + box.width / 2 + 3, clientY: box.y + box.height / 2 + 3};
        canvas.dispatchEvent(new MouseEvent("click", middle));
        return [rle, played, state()];""",
    )
    copied, expected = csolve.parse_life(rle), csolve.run_life(pattern, steps=12).pattern
    assert (copied.cells + copied.offset).tolist() == (expected.cells + expected.offset).tolist()
    assert played.startswith("Generation 3,")
    assert edited == "Generation 0, population 4"


def test_the_tiles_move_into_place(browse):
    answer = csolve.solve_tiles(replace(csolve.load_tiles("framed-6x6"), title=HOSTILE))
    before, after = browse(
        answer,
        """const at = () => byId("tile0").style.transform, was = at();
        await wait(5000); return [was, at()];""",
    )
    piece, turns, _ = answer.board[0][0]
    row, column = divmod(piece - 1, 6)
    assert before == f"translate({84 * column + 44}px, {84 * row + 44}px) rotate({-90 * turns}deg)"
    assert after == "translate(44px, 44px) rotate(0deg)"
