"""The engines of each task for sliding blocks, in the order that they start.

This module must stay quick to import, since the help lists their names.
"""

from csolve.solvers.engine import Engine, Work, cpsat, sat


def _plan() -> Work:
    from csolve.solvers.klotski.sat.planning import plan

    return plan


def _search() -> Work:
    from csolve.solvers.klotski.compiled_search import search

    return search


def _explain() -> Work:
    from csolve.solvers.klotski.exhaustive.explaining import explain

    return explain


def _take_census() -> Work:
    from csolve.solvers.klotski.exhaustive.census import take_census

    return take_census


def _make_levels() -> Work:
    from csolve.solvers.klotski.levels.making import make_levels

    return make_levels


PLAN = (
    sat(_plan, "proof", "strategy", "certificate")._replace(retires=True),
    cpsat(_plan),
    Engine("search", _search, ("certificate", "jobs", "checkpoint"), joins=5, leads_batches=True),
)
EXPLAIN = (Engine("search", _explain, joins=0),)
LEVELS = (Engine("search", _make_levels, joins=0),)
CENSUS = (Engine("search", _take_census, joins=0),)
