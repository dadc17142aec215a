"""New tile puzzles under all options at once, against brute force."""

from collections import Counter
from dataclasses import replace
from itertools import islice

import pytest
from brute_force import tiles as brute
from generators.cases import one_in, pick
from generators.tiles import OUTLINES, SIZES
from hypothesis import given, reject, settings
from hypothesis import strategies as st

import csolve
from csolve.puzzles.tiles.rules import faces_of

pytestmark = pytest.mark.slow

SHAPES = {3: "triangle", 4: "square", 6: "hexagon"}
MOST_BOARDS = 50
# With either of these, not all sides draw on the same colours.
UNEVEN_RULES = ("frame", "rim")


@st.composite
def requests(draw):
    """The arguments of `generate_tiles`."""
    if draw(st.booleans()):
        sides, drawing = pick(draw, *OUTLINES)
        asked = {"shape": SHAPES[sides], "board": drawing}
    else:
        rows, columns = pick(draw, *SIZES)
        sides, drawing = 4, "/".join(["o" * columns] * rows)
        asked = {"size": (rows, columns)}
    asked |= {"rotate": pick(draw, None, True, False), "unique": one_in(draw, 4)}
    asked["twins"] = not one_in(draw, 4)
    if one_in(draw, 5):
        _, meets = brute.layout(drawing, sides)
        edges = sum(met is not None for cell in meets for met in cell) // 2
        return asked | {"pairs": [(f"{n} + {n}", str(2 * n)) for n in range(1, edges + 1)]}
    edge = pick(draw, {}, {}, {"rim": "any"}, {"rim": 1}, {"wrap": True}, {"frame": True})
    if "frame" in edge:
        asked["rim_colours"] = pick(draw, 0, 2)
    return (
        asked
        | edge
        | {
            "colours": draw(st.integers(3, 12)),
            "mates": pick(draw, "equal", "equal", "sign", "case", "halves", "1=2"),
            "balanced": draw(st.booleans()),
            "random": one_in(draw, 6),
            "reuse": one_in(draw, 8),
            "spare": pick(draw, 0, 0, 1),
        }
    )


@settings(max_examples=150)
@given(requests(), st.integers(0, 1000))
def test_a_new_puzzle_is_what_was_asked_for(asked, seed):
    try:
        answer = csolve.generate_tiles(settings=csolve.Settings(seed=seed, timeout=2), **asked)
    except csolve.InputError:
        reject()
    if answer.status == "unknown":
        assert asked["unique"]
        reject()
    puzzle = answer.puzzle
    saved = csolve.parse_tiles(answer.text())
    assert saved.mate_of == puzzle.mate_of  # Mates that pair no colours are saved as `equal`.
    assert replace(saved, mates=puzzle.mates) == puzzle
    assert (answer.board is None) == (asked.get("random", False) and not asked["unique"])
    if answer.board:
        faces = tuple(faces_of(answer.board))
        assert brute.clashes_of(puzzle, faces) == 0
        assert csolve.check(puzzle, answer.solution()).status == "right"
    if asked["unique"]:
        boards = list(islice(brute.boards(puzzle), MOST_BOARDS))
        assert brute.count_up_to_turns(puzzle, boards) == 1
    if not asked["twins"]:
        assert len(set(map(puzzle.kind, puzzle.tiles))) == len(puzzle.tiles)
    if "pairs" in asked:
        texts = Counter(str(colour) for tile in puzzle.tiles for colour in tile)
        assert {texts[text] for pair in asked["pairs"] for text in pair} == {1}
    if asked.get("balanced") and not any(map(asked.get, UNEVEN_RULES)):
        uses = Counter(colour for tile in puzzle.tiles for colour in tile)
        assert max(uses.values()) - min(uses.values()) <= 2  # An edge has a colour twice.
