"""The disk, the threads, the checkpoint and the shortcuts, forced on small boards by low limits."""

import math
from collections import defaultdict
from contextlib import contextmanager, suppress
from dataclasses import replace
from pathlib import Path
from unittest import mock

import pytest
from brute_force import klotski as brute
from generators.klotski import any_puzzles, mirrored_puzzles
from helpers import CLASSIC, sliding
from hypothesis import given, settings
from hypothesis import strategies as st

import csolve
from csolve.base.errors import GaveUp
from csolve.formats.klotski.layer_file import LayerFile
from csolve.puzzles.klotski.plans import plan_faults
from csolve.puzzles.klotski.rules import METRICS
from csolve.solvers.klotski.exhaustive import breadth_first, layers
from csolve.solvers.klotski.exhaustive.relaxed import Relaxation
from csolve.solvers.klotski.exhaustive.resuming import resume
from csolve.solvers.klotski.packed import hash_table, space
from csolve.solvers.klotski.packed.mirrors import images_of, with_mirror
from csolve.solvers.klotski.packed.space import Space
from csolve.solvers.klotski.packed.turns import finish
from csolve.solvers.klotski.question import ShortestPlan
from csolve.solvers.reporter import Reporter

pytestmark = pytest.mark.slow


@contextmanager
def tiny_buffers(turn=2):
    with (
        mock.patch.multiple(layers, _POSITIONS_A_TURN=turn, _CHUNK=3 * turn),
        mock.patch.multiple(breadth_first, _LARGE_SEARCH=0, _LONG_SEARCH=0, _RELAXED_WORK=2),
        mock.patch.object(space, "_BATCH_MOVES", 1),
        mock.patch.object(hash_table, "_LEAST_SLOTS", 2),
    ):
        yield


def search(question, memory=math.inf, threads=1, checkpoint=None):
    """All that the exact search reports, by kind, and how many layers it has "on disk"."""
    received = defaultdict(list)
    report = Reporter(lambda kind, content: received[kind].append(content))
    board = Space.around_start(question.puzzle, question.metric)
    with LayerFile(board.words) as file:
        if checkpoint:
            resume(file, checkpoint, question, board, report)
        finish(
            breadth_first.breadth_first(
                question, board, breadth_first.Means(memory, threads, file), report
            )
        )
        received["on disk"] = len(file.sizes)
    assert report.is_exhausted
    return received


def assert_right(question, received):
    optimum, count = brute.shortest_plans(question.puzzle, question.metric)
    (finding,) = received["details"]
    if optimum is None or not question.allows(optimum):
        assert not received["solution"]
        assert finding.exhausted or not question.allows(max(received["bound"]))
        assert optimum is None or (max(received["bound"]) <= optimum and not finding.exhausted)
        return
    assert max(received["bound"]) == optimum
    assert len(set(received["solution"])) == min(count, question.wanted_plans)
    for plan in received["solution"]:
        assert len(plan) == optimum
        assert not plan_faults(question.puzzle, plan, question.metric)
    assert finding.count == (count if question.count else None)


@st.composite
def questions(draw):
    return ShortestPlan(
        draw(any_puzzles()),
        draw(st.sampled_from(METRICS)),
        max_moves=draw(st.none() | st.integers(1, 8)),
        count=draw(st.sampled_from([False, False, True])),
        solutions=draw(st.sampled_from([None, None, None, 3])),
    )


@given(questions(), st.integers(1, 3))
def test_ever_less_memory_gives_the_right_answer_until_it_is_a_limit(question, threads):
    with tiny_buffers(), suppress(GaveUp):
        for step in range(30):
            assert_right(question, search(question, 30_000 * 0.8**step, threads))


@given(questions())
def test_threads_change_nothing_that_is_reported(question):
    with tiny_buffers():
        alone = search(question)
        assert_right(question, alone)
        for threads in (2, 3):
            together = search(question, threads=threads)
            assert together["solution"] == alone["solution"]
            assert together["details"] == alone["details"]


@pytest.mark.parametrize("threads", [1, 2])
@pytest.mark.parametrize(("count", "plans"), [(False, None), (True, 256)])
def test_the_classic_board_fits_in_a_few_layers_of_memory(threads, count, plans):
    """Its 24,000 positions take 290,000 bytes, or half as many with the mirror."""
    question = ShortestPlan(csolve.parse_klotski(CLASSIC), "move", count=count)
    with tiny_buffers(turn=50):
        received = search(question, 100_000, threads)
        assert received["on disk"] > 60
        assert received["solution"] == search(question)["solution"]
    assert len(received["solution"][0]) == 81
    assert received["details"][0].count == plans


@settings(max_examples=settings().max_examples * 2)
@given(questions(), st.floats(0, 1), st.booleans())
def test_a_checkpoint_that_is_cut_or_damaged_anywhere_resumes_rightly(question, share, is_cut):
    path = Path("layers")
    path.unlink(missing_ok=True)
    with tiny_buffers():
        assert_right(question, search(question, checkpoint=path))
        header, _, records = path.read_bytes().partition(b"\n")
        at = int(share * len(records))
        rest = b"" if is_cut else b"\xfe" + records[at + 1 :]
        path.write_bytes(header + b"\n" + records[:at] + rest)
        assert_right(question, search(question, threads=2, checkpoint=path))
        assert_right(question, search(question, checkpoint=path))


@given(questions(), st.lists(st.tuples(st.integers(0, 30), st.integers(1, 3)), min_size=1))
def test_a_checkpoint_resumes_rightly_with_other_memory_and_threads(question, runs):
    path = Path("layers")
    path.unlink(missing_ok=True)
    with tiny_buffers():
        for step, threads in runs:
            with suppress(GaveUp):
                assert_right(question, search(question, 30_000 * 0.8**step, threads, path))
        assert_right(question, search(question, checkpoint=path))


def distances_and_keys(puzzle, metric, board):
    """For each position that the start can reach, its distance by brute force, and its key."""
    found = layers.Layers(board, board.keys_of([puzzle.start]), math.inf)
    while found.can_grow:
        finish(found.extend())
    keys = found.store.in_memory(0, found.count).copy()
    return distances_of(puzzle, metric, board, keys), keys


def distances_of(puzzle, metric, board, keys):
    """The keys must be all that one position can reach."""
    states = [brute.state_of(puzzle, puzzle.cells_at(at)) for at in board.positions(keys)]
    won = [state for state in states if brute.is_won(puzzle, state)]
    by_state = {
        state: distance
        for distance, layer in enumerate(brute.layers(puzzle, won, metric))
        for state in layer
    }
    return [by_state.get(state, math.inf) for state in states]


@given(any_puzzles(), st.sampled_from(METRICS))
def test_no_relaxed_board_overestimates(puzzle, metric):
    board = Space.around_start(puzzle, metric)
    distances, keys = distances_and_keys(puzzle, metric, board)
    relaxation = Relaxation(math.inf)
    for _ in [*relaxation.refine(with_mirror(board)), "and at the end"]:
        if relaxation.board is not None:
            assert (relaxation.board.moves_left(keys) <= distances).all()
    assert not relaxation.is_hopeless or set(distances) == {math.inf}


@given(mirrored_puzzles(), st.sampled_from(METRICS))
def test_an_image_is_as_far_from_the_goal_as_its_position(puzzle, metric):
    board = Space.around_start(puzzle, metric)
    distances, keys = distances_and_keys(puzzle, metric, board)
    images = images_of(with_mirror(board), keys)
    assert distances_of(puzzle, metric, board, images) == distances


@pytest.mark.parametrize(
    ("text", "has_mirror"),
    [
        ("aa.bb|a.X.b|.....||goal:|.....|.....|..X..", True),  # The two corners swap.
        ("X.a|...|b..||goal:|...|..X|...", True),  # upside down
        ("aa.bb|a.Xb.|.....||goal:|.....|.....|..X..", False),
        ("a.b|.X.|#..||goal:|.X.|...|...", False),
        ("a#.|a#.|.X.||goal:|...|...|.X.", False),  # The domino cannot change sides.
        ("a#.|.#.|#X#|...||goal:|...|...|...|.X.", False),  # Only one room has a piece.
    ],
)
def test_which_boards_have_a_mirror(text, has_mirror):
    board = with_mirror(Space.around_start(sliding(text), "step"))
    assert bool(len(board.rules.mirror)) == has_mirror


def test_a_relaxed_board_raises_the_bound_and_spares_positions():
    question = ShortestPlan(csolve.parse_klotski(CLASSIC), "step", max_moves=60)
    with tiny_buffers(turn=50):
        last = search(question)["progress"][-1]
    assert last.bound == 61
    whole = search(replace(question, certify=True))["progress"][-1]
    assert len(last.preview) < len(whole.preview)
    assert sum(last.preview) < sum(whole.preview) / 2


def test_a_relaxed_board_with_no_plan_proves_that_there_is_none():
    jammed = sliding("XX.BB....|XX.BB.a..|.b..c..d.||goal:|.......XX|.......XX|.........")
    with tiny_buffers(turn=50):
        (finding,) = search(ShortestPlan(jammed, "step"))["details"]
    assert finding.exhausted
    assert "pieces taken off" in finding.reason
