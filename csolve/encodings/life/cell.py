"""The clauses that tie one cell to the 3x3 block before it, derived from the rule's table.

A term is a part of a block that settles the outcome, and its clause says so. The prime terms come
from splitting the table on one cell at a time. A greedy cover keeps those that are needed: 190 for
B3/S23, with no auxiliary variable.
"""

from collections.abc import Sequence
from functools import cache
from itertools import accumulate
from operator import or_

from csolve.encodings.formula import Formula
from csolve.puzzles.life.notation import BLOCKS
from csolve.puzzles.life.rule import Rule

LIVE = 2**40  # It stands in for the literal of a cell that is known to live.
DEAD = -LIVE
_Term = tuple[int, int, bool]  # places that are live and places that are dead, as bits; the outcome
_RESULT = 9


def follows_the_rule(cnf: Formula, rule: Rule, block: Sequence[int], result: int) -> None:
    """`block` has nine literals row by row. Any of them, and the result, may be LIVE or DEAD."""
    dead = live = 0
    for place, literal in enumerate(block):
        dead |= (literal == DEAD) << place
        live |= (literal == LIVE) << place
    values = [*block, result]
    open_ = [abs(value) for value in values if abs(value) != LIVE]
    repeats = len(set(open_)) < len(open_)
    for pattern in clause_patterns(rule, dead, result > 0 if abs(result) == LIVE else None, live):
        clause = [sign * values[place] for place, sign in pattern]
        if repeats:
            if len(distinct := dict.fromkeys(clause)) > len(set(map(abs, distinct))):
                continue
            clause = list(distinct)
        cnf.add(clause)


@cache
def clause_patterns(
    rule: Rule, dead: int, result: bool | None, live: int = 0
) -> list[list[tuple[int, int]]]:
    """Clauses as (place, sign) pairs, given the block's known places and any known result.

    >>> from csolve.puzzles.life.rule import CONWAY
    >>> [len(clause_patterns(CONWAY, 0, result)) for result in (None, True, False)]
    [190, 106, 84]
    """
    terms = {
        (present & ~live, absent & ~dead, outcome)
        for outcome in {False, True} - {result}
        for present, absent in _primes(bytes(state == outcome for state in rule.table))
        if not present & dead and not absent & live
    }
    return [
        [(n, -1 if present >> n & 1 else 1) for n in range(9) if (present | absent) >> n & 1]
        + ([(_RESULT, 1 if outcome else -1)] if result is None else [])
        for present, absent, outcome in _cover(terms, dead, live)
    ]


@cache
def _primes(table: bytes) -> frozenset[tuple[int, int]]:
    """The widest terms that match only ones. A shorter table is one of the last few places."""
    if 0 not in table or 1 not in table:
        return frozenset([(0, 0)] * table[0])
    dead, live = table[: len(table) // 2], table[len(table) // 2 :]
    bit, either = 512 // len(table), _primes(bytes(map(min, dead, live)))
    return either.union(
        [(present, absent | bit) for present, absent in _primes(dead) - either],
        [(present | bit, absent) for present, absent in _primes(live) - either],
    )


@cache
def _blocks_with(place: int) -> int:
    return sum(1 << block for block in BLOCKS if block >> place & 1)


def _cover(terms: set[_Term], dead: int, live: int) -> list[_Term]:
    """Enough of the terms to match every block that any of them matches, widest first."""
    matches = {}
    for term in sorted(terms):
        matches[term] = 2**512 - 1
        for place in range(9):
            if (term[0] | live) >> place & 1:
                matches[term] &= _blocks_with(place)
            elif (term[1] | dead) >> place & 1:
                matches[term] &= ~_blocks_with(place)
    widest = sorted(matches, key=lambda term: -matches[term].bit_count())
    earlier = [*accumulate(map(matches.__getitem__, widest), or_, initial=0)]
    chosen, later = [], 0
    for term, before in zip(widest[::-1], earlier[-2::-1], strict=True):
        if matches[term] & ~(before | later):
            chosen.append(term)
            later |= matches[term]
    return chosen[::-1]
