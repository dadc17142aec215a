"""Life patterns as scenes."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import pairwise

from csolve.puzzles.life.cells import Box
from csolve.puzzles.life.pattern import LifePattern
from csolve.puzzles.life.tree import Tree
from csolve.render.life.text import frame_of, scaled
from csolve.render.palette import FLOOR, INK, PAPER
from csolve.render.scene import Film, Rect, Scene, Shape, Squares, Text, sheet
from csolve.solvers.life.steppers import Stepper, stepper_for
from csolve.solvers.runtime import ceiling

_SIDE = 720
_LINES, _OPEN = "#d5d9de", "#b9d7ee"
_MOST_FRAMES, _MOST_ACROSS = 200, 6
_MOST_STEPPED, _MOST_FILMED = 10_000, 100_000


def _frame(*patterns: LifePattern, others: Iterable[Box] = ()) -> Box:
    """With a dead border, except round open cells: beyond an orphan's box nothing is fixed."""
    box = frame_of(*patterns, others=others)
    tight = box == patterns[0].grid.box or any(len(pattern.unknown) for pattern in patterns)
    return box if tight else box.grown(1)


def grid(pattern: LifePattern, box: Box) -> Scene:
    """Past one pixel a cell, a pixel shows whether anything in its block lives."""
    block = -(-max(box.rows, box.columns) // _SIDE)
    rows, columns = -(-box.rows // block), -(-box.columns // block)
    size = min(24, _SIDE // max(rows, columns))
    gap = int(size >= 6)

    width, height = columns * size + gap, rows * size + gap
    shapes: list[Shape] = [Rect(0, 0, width, height, PAPER if gap else FLOOR)]
    if gap:
        shapes += [Rect(0, row * size, width, 1, _LINES) for row in range(rows + 1)]
        shapes += [Rect(column * size, 0, 1, height, _LINES) for column in range(columns + 1)]
    if len(pattern.unknown):
        shapes.append(
            Squares(scaled(pattern.with_cells(pattern.unknown), box, block), size, gap, _OPEN)
        )
    shapes.append(Squares(scaled(pattern, box, block), size, gap, INK))
    for row, column in pattern.unknown.tolist() if size >= 12 else ():
        x, y = ((n + 0.5) * size + 0.5 for n in (column - box.left, row - box.top))
        shapes.append(Text(x, y, "?", size * 0.6))
    return Scene(width, height, shapes)


def still(named: Mapping[str, LifePattern]) -> Scene:
    """Patterns side by side, in one frame so that they line up."""
    box = _frame(*named.values())
    scenes = [
        grid(p, box).captioned(f"{name}, population {p.population:,}") for name, p in named.items()
    ]
    return sheet(scenes, 1 if box.columns > 2.5 * box.rows else min(len(scenes), _MOST_ACROSS), 28)


def _sampled(pattern: LifePattern, last: int) -> Iterator[tuple[int, LifePattern]]:
    """Evenly spaced generations. An odd stride keeps period 2 from looking still."""
    leaps = pattern.grid.edge == "plane" and (
        last > _MOST_STEPPED or isinstance(pattern.packed, Tree)
    )
    last = last if leaps else min(last, _MOST_FILMED)
    stride = -(-last // _MOST_FRAMES) | 1
    if leaps:
        if not ceiling.has_room_for_numba():
            raise MemoryError
        from csolve.solvers.life.hashlife import compiled

        stepper: Stepper = compiled(pattern)
        stride = 1 << (last // _MOST_FRAMES).bit_length()
    else:
        stepper = stepper_for(pattern)
    for before, generation in pairwise([0, *range(0, last, stride), last]):
        stepper.run(generation - before)
        yield generation, pattern.later(stepper.packed(), generation)


def film_of(phases: Sequence[LifePattern]) -> Film:
    """These generations, whether or not each follows from the one before."""
    box = _frame(*phases)
    return (
        _shot(shown, box, generation, len(phases) - 1) for generation, shown in enumerate(phases)
    )


def _shot(pattern: LifePattern, box: Box, generation: int, last: int) -> tuple[Scene, int]:
    scene = grid(pattern, box)
    scene = Scene(max(scene.width, 300), scene.height, scene.shapes)
    pause = 1200 if generation == last else max(80, min(400, 3000 // (last or 1)))
    return scene.captioned(f"Generation {generation:,}, population {pattern.population:,}"), pause


def film(pattern: LifePattern, generations: int) -> Film:
    """Two passes, since the frame must hold every generation and they may be too large to keep."""
    boxes = {generation: shown.box for generation, shown in _sampled(pattern, generations)}
    box = _frame(pattern, others=boxes.values())
    for generation, shown in _sampled(pattern, generations):
        yield _shot(shown, box, generation, max(boxes))
    ceiling.renew()  # HashLife's store is gone.
