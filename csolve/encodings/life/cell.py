"""The clauses that tie one cell to the 3x3 block before it, derived from the rule's truth table.

A run of neighbour counts with one outcome, from `low` to `high`, is implied by any `low` live
neighbours together with any 8 - `high` dead ones. The longest runs give the prime implicates, and
a greedy cover keeps those that are needed: 190 for B3/S23, with no auxiliary variable.
"""

from collections.abc import Iterator, Sequence
from functools import cache
from itertools import combinations, groupby

from csolve.encodings.formula import Formula
from csolve.puzzles.life.rule import Rule

Value = int | bool  # a variable, or a known state
_Term = tuple[int, int, bool]  # bits of the block that are live, bits that are dead, the outcome
_CENTRE, _RESULT = 4, 9
_AROUND = [position for position in range(9) if position != _CENTRE]


def follows_the_rule(cnf: Formula, rule: Rule, block: Sequence[int], result: Value) -> None:
    """`block` has nine variables row by row, with 0 for a cell that is known to be dead."""
    known = result if isinstance(result, bool) else None
    dead = sum(1 << position for position, variable in enumerate(block) if not variable)
    values = [*block, result]
    repeats = len(set(block) - {0}) < 9 - dead.bit_count()  # on a torus under 3 cells wide
    for pattern in clause_patterns(rule, dead, known):
        clause = [sign * values[position] for position, sign in pattern]
        if not repeats:
            cnf.add(clause)
        elif not any(-literal in clause for literal in clause):
            cnf.add(list(dict.fromkeys(clause)))


@cache
def clause_patterns(rule: Rule, dead: int, result: bool | None) -> list[list[tuple[int, int]]]:
    """Clauses as (position, sign) pairs, given the block's dead bits and any known result.

    >>> from csolve.puzzles.life.rule import CONWAY
    >>> [len(clause_patterns(CONWAY, 0, result)) for result in (None, True, False)]
    [190, 106, 84]
    """
    terms = {
        (live, absent & ~dead, outcome)
        for live, absent, outcome in _prime_terms(rule)
        if not live & dead and outcome != result
    }
    return [
        [(n, -1 if live >> n & 1 else 1) for n in range(9) if (live | absent) >> n & 1]
        + ([(_RESULT, 1 if outcome else -1)] if result is None else [])
        for live, absent, outcome in _cover(terms, dead)
    ]


def _prime_terms(rule: Rule) -> Iterator[_Term]:
    for centres in ((False, True), (False,), (True,)):
        own = (1 << _CENTRE) * (len(centres) == 1)
        outcomes = ({rule.outcome(alive, count) for alive in centres} for count in range(9))
        for outcome, run in groupby(enumerate(outcomes), key=lambda pair: pair[1]):
            counts = [count for count, _ in run]
            for live in combinations(_AROUND, counts[0]) if len(outcome) == 1 else ():
                for dead in combinations(sorted({*_AROUND} - {*live}), 8 - counts[-1]):
                    bits = [sum(1 << position for position in part) for part in (live, dead)]
                    yield bits[0] | own * centres[0], bits[1] | own * (not centres[0]), min(outcome)


def _cover(terms: set[_Term], dead: int) -> list[_Term]:
    """Enough of the terms to match every block that any of them matches, widest first."""
    live_in = [sum(1 << block for block in range(512) if block >> n & 1) for n in range(9)]
    matches = {}
    for term in sorted(terms):
        matches[term] = 2**512 - 1
        for n, blocks in enumerate(live_in):
            if term[0] >> n & 1:
                matches[term] &= blocks
            elif (term[1] | dead) >> n & 1:
                matches[term] &= ~blocks
    chosen, covered = [], 0
    for term in sorted(matches, key=lambda term: -matches[term].bit_count()):
        if matches[term] & ~covered:
            chosen.append(term)
            covered |= matches[term]
    for term in chosen[::-1]:
        others = 0
        for other in chosen:
            others |= matches[other] * (other != term)
        if not matches[term] & ~others:
            chosen.remove(term)
    return chosen
