"""The engines of each task for tiles, in the order that they start.

This module must stay quick to import, since the help lists their names.
"""

from csolve.solvers.engine import CUBE_SETTINGS, Engine, Work, cpsat, sat


def _solve() -> Work:
    from csolve.solvers.tiles.solving import solve

    return solve


def _draw_unique() -> Work:
    from csolve.solvers.tiles.solving import draw_unique

    return draw_unique


def _by_solver() -> Work:
    from csolve.solvers.tiles.best import by_solver

    return by_solver


def _by_beam() -> Work:
    from csolve.solvers.tiles.widening import by_beam

    return by_beam


def _list_slips() -> Work:
    from csolve.solvers.tiles.repairing import list_slips

    return list_slips


def _fewest_changes() -> Work:
    from csolve.solvers.tiles.repairing import fewest_changes

    return fewest_changes


def _other_colours() -> Work:
    from csolve.solvers.tiles.repairing import other_colours

    return other_colours


SOLVE: tuple[Engine, ...] = (
    sat(_solve, "proof", *CUBE_SETTINGS),
    cpsat(_solve),
    Engine("search", _solve, CUBE_SETTINGS, joins=2),
)
BEST = (
    sat(_by_solver),
    cpsat(_by_solver),
    Engine("search", _by_beam, ("checkpoint",), joins=2),
)
GENERATE = (sat(_draw_unique), cpsat(_draw_unique), Engine("search", _draw_unique, joins=2))
# These ask one formula many times. CP-SAT would start afresh each time, so they do not offer it.
SLIPS = (sat(_list_slips),)
CHANGES = (sat(_fewest_changes),)
OTHER_COLOURS = (sat(_other_colours),)
