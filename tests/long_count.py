"""A count that lasts long enough to be interrupted, for the tests of cubes."""

from pathlib import Path

from helpers import planted

import csolve
from csolve import Settings

COUNTING = "tiles", "many.txt", "--count", "--engine", "search"


def save_long_count():
    """Save a puzzle with solutions in many cubes, and return their number."""
    csolve.save(puzzle := planted(5, 4), "many.txt")
    return csolve.solve_tiles(puzzle, Settings(engine="search"), count=True).count


def finished_cubes(name="ledger"):
    return Path(name).read_text().count('"found"') if Path(name).exists() else 0
