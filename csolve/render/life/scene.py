"""Life patterns as scenes."""

from collections.abc import Iterable, Iterator, Mapping, Sequence

from csolve.puzzles.life.cells import Box, ceil_div
from csolve.puzzles.life.pattern import LifePattern
from csolve.puzzles.life.tree import Tree
from csolve.render.life.text import frame_of, scaled
from csolve.render.palette import FLOOR, INK, PAPER, RED
from csolve.render.scene import Film, Rect, Scene, Shape, Squares, Text, sheet
from csolve.solvers.life.forwards.steppers import Stepper, stepper_for
from csolve.solvers.runtime import memory_limit

# These are in pixels.
_MOST_SIDE = 720
_LARGEST_CELL = 24
_LEAST_CELL_WITH_LINES = 6
_LEAST_CELL_WITH_TEXT = 12
_LEAST_FILM_WIDTH = 300  # for the caption
_SHEET_GAP = 28

_LINE_COLOUR = "#d5d9de"
_UNKNOWN_COLOUR = "#b9d7ee"
_MOST_ACROSS = 6
_STACKED_ASPECT = 2.5  # Patterns that are this much wider than tall go one above the other.

_MOST_FRAMES = 200
_MOST_BEFORE_HASHLIFE = 10_000  # generations
_MOST_WITHOUT_HASHLIFE = 100_000  # The film of a longer run stops at this generation.

# These are in milliseconds.
_USUAL_FILM_LENGTH = 3000
_SHORTEST_PAUSE = 80
_LONGEST_PAUSE = 400
_LAST_PAUSE = 1200


def _frame(*patterns: LifePattern, others: Iterable[Box] = ()) -> Box:
    """The box to draw, with a dead border. A whole grid has none.

    Nor has a pattern with unknown cells: it may be an orphan, whose surroundings need not be dead.
    """
    box = frame_of(*patterns, others=others)
    if box == patterns[0].grid.box or any(len(pattern.unknown) for pattern in patterns):
        return box
    return box.grown(1)


def grid(pattern: LifePattern, box: Box, ink: str = INK) -> Scene:
    """Past one pixel a cell, a pixel shows whether anything in its block lives."""
    block = ceil_div(max(box.rows, box.columns), _MOST_SIDE)
    rows = ceil_div(box.rows, block)
    columns = ceil_div(box.columns, block)
    size = min(_LARGEST_CELL, _MOST_SIDE // max(rows, columns))
    gap = 1 if size >= _LEAST_CELL_WITH_LINES else 0
    width = columns * size + gap
    height = rows * size + gap

    shapes: list[Shape] = [Rect(0, 0, width, height, PAPER if gap else FLOOR)]
    if gap:
        for row in range(rows + 1):
            shapes.append(Rect(0, row * size, width, 1, _LINE_COLOUR))
        for column in range(columns + 1):
            shapes.append(Rect(column * size, 0, 1, height, _LINE_COLOUR))
    if len(pattern.unknown):
        unknown = pattern.with_cells(pattern.unknown)
        shapes.append(Squares(scaled(unknown, box, block), size, gap, _UNKNOWN_COLOUR))
    shapes.append(Squares(scaled(pattern, box, block), size, gap, ink))
    if size >= _LEAST_CELL_WITH_TEXT:
        shapes += _question_marks(pattern, box, size)
    return Scene(width, height, shapes)


def _question_marks(pattern: LifePattern, box: Box, size: int) -> Iterator[Text]:
    for row, column in pattern.unknown.tolist():
        x = (column - box.left + 0.5) * size + 0.5
        y = (row - box.top + 0.5) * size + 0.5
        yield Text(x, y, "?", size * 0.6)


def still(
    named: Mapping[str, LifePattern], wrong: LifePattern | None = None, boxes: Iterable[Box] = ()
) -> Scene:
    """Patterns side by side, in one frame so that they line up. The frame holds the `boxes` too."""
    box = _frame(*named.values(), others=boxes)
    scenes = [
        grid(pattern, box).captioned(f"{name}, population {pattern.population:,}")
        for name, pattern in named.items()
    ]
    across = min(len(scenes), _MOST_ACROSS)
    if wrong is not None:
        scenes.append(grid(wrong, box, RED).captioned(f"Wrong cells: {wrong.population:,}"))
        across = 2
    if box.columns > _STACKED_ASPECT * box.rows:
        across = 1
    return sheet(scenes, across, _SHEET_GAP)


def _sampled(pattern: LifePattern, last: int) -> Iterator[tuple[int, LifePattern]]:
    """Evenly spaced generations, each with its number."""
    is_for_hashlife = last > _MOST_BEFORE_HASHLIFE or isinstance(pattern.packed, Tree)
    if pattern.grid.edge == "plane" and is_for_hashlife:
        stepper = _hashlife(pattern)
        # HashLife takes a power of two generations in a single leap.
        stride = 1 << (last // _MOST_FRAMES).bit_length()
    else:
        stepper = stepper_for(pattern)
        last = min(last, _MOST_WITHOUT_HASHLIFE)
        # The stride is made odd, or a pattern of period 2 would seem to stand still.
        stride = ceil_div(last, _MOST_FRAMES) | 1
    reached = 0
    for generation in [*range(0, last, stride), last]:
        stepper.run(generation - reached)
        reached = generation
        yield generation, pattern.later(stepper.packed(), generation)


def _hashlife(pattern: LifePattern) -> Stepper:
    if not memory_limit.has_room_for_numba():
        raise MemoryError
    from csolve.solvers.life.forwards.hashlife import compiled

    return compiled(pattern)


def film_of(phases: Sequence[LifePattern]) -> Film:
    """These generations, whether or not each follows from the one before."""
    box = _frame(*phases)
    last = len(phases) - 1
    return (_shot(phase, box, generation, last) for generation, phase in enumerate(phases))


def _shot(pattern: LifePattern, box: Box, generation: int, last: int) -> tuple[Scene, int]:
    """One picture of a film, and how long it is shown."""
    scene = grid(pattern, box)
    scene = Scene(max(scene.width, _LEAST_FILM_WIDTH), scene.height, scene.shapes)
    caption = f"Generation {generation:,}, population {pattern.population:,}"
    return scene.captioned(caption), _pause(generation, last)


def _pause(generation: int, last: int) -> int:
    if generation == last:
        return _LAST_PAUSE
    return max(_SHORTEST_PAUSE, min(_LONGEST_PAUSE, _USUAL_FILM_LENGTH // last))


def film(pattern: LifePattern, generations: int) -> Film:
    """The pattern is run twice: first to find a frame that holds every generation, then to draw.

    The generations may be too large to keep in between.
    """
    boxes = {generation: shown.box for generation, shown in _sampled(pattern, generations)}
    box = _frame(pattern, others=boxes.values())
    last = max(boxes)
    for generation, shown in _sampled(pattern, generations):
        yield _shot(shown, box, generation, last)
    memory_limit.remeasure()  # HashLife's store is gone.
