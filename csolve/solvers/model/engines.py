"""The engines of each task for a model."""

from csolve.solvers.engine import CUBE_SETTINGS, Work, cpsat, sat


def _solve() -> Work:
    from csolve.solvers.model.solving import solve

    return solve


def _find_conflict() -> Work:
    from csolve.solvers.model.conflicts import find_conflict

    return find_conflict


SOLVE = (sat(_solve, "proof", *CUBE_SETTINGS), cpsat(_solve))
CONFLICT = (sat(_find_conflict), cpsat(_find_conflict))
