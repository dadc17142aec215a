"""The engines of each task for Life, in the order that they start.

This module must stay quick to import, since the help lists their names.
"""

from csolve.solvers.engine import BACK_END_SETTINGS, CUBE_SETTINGS, Engine, Work, cpsat, sat


def _on_numpy() -> Work:
    from csolve.solvers.life.forwards.evolve import evolve

    return evolve


def _on_hashlife() -> Work:
    from csolve.solvers.life.forwards.hashlife import evolve

    return evolve


def _find_parents() -> Work:
    from csolve.solvers.life.ancestors.backwards import find_parents

    return find_parents


def _find_within_four() -> Work:
    from csolve.solvers.life.ancestors.backwards import find_within_four

    return find_within_four


def _decide_eden() -> Work:
    from csolve.solvers.life.ancestors.backwards import decide_eden

    return decide_eden


def _shrink() -> Work:
    from csolve.solvers.life.ancestors.backwards import shrink

    return shrink


def _improve_and_prove() -> Work:
    from csolve.solvers.life.closest.proving import improve_and_prove

    return improve_and_prove


def _by_whole_formula() -> Work:
    from csolve.solvers.life.closest.proving import by_whole_formula

    return by_whole_formula


def _prove() -> Work:
    from csolve.solvers.life.closest.proving import prove

    return prove


def _by_annealing() -> Work:
    from csolve.solvers.life.closest.searching import by_annealing

    return by_annealing


def _find_patterns() -> Work:
    from csolve.solvers.life.searches.solving import find_patterns

    return find_patterns


def _find_unbroken() -> Work:
    from csolve.solvers.life.searches.solving import find_unbroken

    return find_unbroken


def _ships_by_sat() -> Work:
    from csolve.solvers.life.ships.by_sat import find_ships

    return find_ships


def _narrower_ships() -> Work:
    from csolve.solvers.life.ships.by_sat import find_narrower_ships

    return find_narrower_ships


def _ships_by_tables() -> Work:
    from csolve.solvers.life.ships.by_tables import find_ships

    return find_ships


ANY_STRIP = "a slanting or wide strip"
PLAIN_STRIP = "a narrow, straight strip"
RUN = (
    Engine("numpy", _on_numpy, joins=0, inline=True),
    Engine("hashlife", _on_hashlife, joins=0, inline=True),
)
PARENT = (
    sat(_find_parents, "proof", *CUBE_SETTINGS, "margins in order"),
    cpsat(_find_parents, "margins in order"),
    Engine("sat", _find_within_four, joins=0.3),
)
CLOSEST = (
    Engine("sat", _improve_and_prove, BACK_END_SETTINGS),
    cpsat(_by_whole_formula),
    Engine("search", _by_annealing),
    sat(_prove),
    # It uses no back end, but must still run beside a SAT engine that was given one.
    Engine("search", _by_annealing, BACK_END_SETTINGS, joins=0.3),
)
EDEN = (sat(_decide_eden, "proof", *CUBE_SETTINGS), cpsat(_decide_eden))
SHRINK = (sat(_shrink), cpsat(_shrink))
SEARCH = (
    sat(_find_patterns, "proof", "count", "solutions", *CUBE_SETTINGS),
    cpsat(_find_patterns, "count", "solutions"),
    Engine("sat", _find_unbroken, joins=0.15),
)

SHIPS = (
    sat(_ships_by_sat, PLAIN_STRIP, ANY_STRIP, "jobs", "checkpoint"),
    cpsat(_ships_by_sat, PLAIN_STRIP, ANY_STRIP),
    Engine("search", _ships_by_tables, (PLAIN_STRIP, "jobs", "checkpoint"), joins=0.2),
    Engine("sat", _narrower_ships, (ANY_STRIP,), joins=0.2),
)
