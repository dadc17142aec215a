"""Life patterns in the terminal."""

from __future__ import annotations

import numpy as np

from csolve.answers import EdenAnswer, LifeRunAnswer, ParentAnswer
from csolve.base.text import plural
from csolve.puzzles.life.rules import Array, Box, LifePattern, dense
from csolve.render.terminal import Block, Terminal, padded, width_of

_MOST_ROWS = 120
_WHOLE_GRID = 64


def frame_of(*patterns: LifePattern) -> Box:
    """A box that shows all these patterns: their whole grid, if that is small."""
    grid = patterns[0].grid
    if grid.bounded and max(grid.rows, grid.columns) <= _WHOLE_GRID:
        return grid.box
    boxes = [box for pattern in patterns if (box := pattern.box).rows] or [Box(0, 0, 1, 1)]
    top, left = min(box.top for box in boxes), min(box.left for box in boxes)
    bottom, right = max(b.top + b.rows for b in boxes), max(b.left + b.columns for b in boxes)
    return Box(top, left, bottom - top, right - left)


def _inside(cells: Array, box: Box) -> Array:
    offsets = cells - np.array(box[:2])
    return dense(cells[((offsets >= 0) & (offsets < np.array(box[2:]))).all(axis=1)], box)


def window(terminal: Terminal, pattern: LifePattern, box: Box, symbol: str | None = None) -> Block:
    """The cells in a box, two characters each where that fits."""
    size = 2 if 2 * box.columns <= terminal.width or width_of(symbol or "") > 1 else 1
    live = padded(symbol, size) if symbol else terminal.either("█" * size, "O".ljust(size))
    marks = (terminal.either("·", ".").ljust(size), live, "?".ljust(size))
    states = _inside(pattern.cells, box) + 2 * _inside(pattern.unknown, box)
    return ["".join([marks[state] for state in row]).rstrip() for row in states.tolist()]


def pictures(
    terminal: Terminal, named: dict[str, LifePattern], symbol: str | None = None
) -> Block | str:
    """Patterns side by side, in one frame so that they line up."""
    box = frame_of(*named.values())
    if box.columns * max(1, width_of(symbol or "")) > terminal.width or box.rows > _MOST_ROWS:
        size = f"{box.rows:,}x{box.columns:,}"
        return f"The pattern spans {size} cells: to see it, give --picture or -o."
    blocks = [[terminal.bold(name), *window(terminal, p, box, symbol)] for name, p in named.items()]
    return terminal.side_by_side(blocks, 4)


def run_verdict(answer: LifeRunAnswer) -> str:
    down, right = answer.displacement or (0, 0)
    ways = [
        f"{abs(n)} {names[n > 0]}"
        for n, names in ((down, ("up", "down")), (right, ("left", "right")))
        if n
    ]
    why = {
        "steps": "",
        "died": " The pattern has died.",
        "still": " It stands still (period 1).",
        "oscillator": f" It repeats: an oscillator of period {answer.period}.",
        "spaceship": f" It is a spaceship of period {answer.period}, with a displacement of "
        f"{' and '.join(ways)}.",
        "limit": " It has not repeated, and this is the limit without --steps.",
        "unknown": f" Stopped early: {answer.reason}.",
    }[answer.stopped]
    return f"Generation {answer.generation:,}, population {answer.pattern.population:,}.{why}"


def parent_name(answer: ParentAnswer) -> str:
    return (
        "parent" if answer.generations == 1 else f"ancestor {answer.generations} generations back"
    )


def parent_verdict(answer: ParentAnswer) -> str:
    name = parent_name(answer)
    where = "on this grid" if answer.margin is None else f"within margin {answer.margin}"
    if answer.status == "unsolvable":
        return f"It has no {name}, finite or not" + (
            ": it is a Garden of Eden." if answer.generations == 1 else "."
        )
    if answer.status == "none_within_bound":
        return f"No {name} lies {where}. That says nothing about a wider --margin."
    if answer.parent is None:
        return f"Unknown: {answer.reason}." + f" No {name} lies {where}." * (
            answer.margin is not None
        )
    article, cells = "a" if answer.generations == 1 else "an", answer.parent.population
    text = f"Found {article} {name} of {plural(cells, 'cell')} {where}."
    if answer.solutions is not None:
        text = f"{plural(len(answer.solutions), 'solution')} listed, {where}."
    if answer.optimal is not None:
        text += (
            f" None {where} is smaller."
            if answer.optimal
            else " It is not known to be the smallest."
        )
    return f"Unknown: {answer.reason}. {text}" if answer.reason else text


def eden_verdict(answer: EdenAnswer) -> str:
    if answer.status == "unknown":
        return f"Unknown: {answer.reason}."
    if answer.status == "has_predecessor":
        return "Not a Garden of Eden: it has a predecessor. To look for one: csolve life parent."
    text = "Garden of Eden: it has no predecessor."
    if answer.orphan is not None:
        text += (
            f" The orphan fixes {answer.orphan.population} live and {len(answer.dead)} dead cells"
        )
        text += (
            ", and none can be dropped."
            if answer.minimal
            else f"; it may shrink further, but {answer.reason}."
        )
    return text
