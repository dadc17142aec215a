"""The clauses that tie one cell to the 3x3 block before it, derived from the rule's table.

A term gives the states of some cells of a block, enough to settle the outcome. Each term becomes
one clause. A term is prime if it can spare none of its cells. The prime terms come from splitting
the table on one cell at a time. A greedy cover keeps those that are needed: 190 for B3/S23, with no
auxiliary variable.

The places of a block are counted row by row, and in a set of places, place n is bit n.
"""

from collections.abc import Iterable, Sequence
from functools import cache
from itertools import accumulate
from operator import or_

from csolve.encodings.formula import Formula
from csolve.puzzles.life.rules.notation import BLOCKS
from csolve.puzzles.life.rules.rule import Rule

LIVE = 2**40  # It stands in for the literal of a cell that is known to live.
DEAD = -LIVE
_Term = tuple[int, int, bool]  # the places that are live, those that are dead, and the outcome
_PLACES = range(9)
_RESULT = 9  # In a clause pattern, this place is the cell in the next generation.
_EVERY_BLOCK = 2 ** len(BLOCKS) - 1  # A set of blocks has one bit for each.


def add_clause(cnf: Formula, literals: Sequence[int]) -> None:
    """A clause in which some literals may be LIVE or DEAD, or come twice."""
    distinct = dict.fromkeys(literal for literal in literals if literal != DEAD)
    if LIVE not in distinct and not any(-literal in distinct for literal in distinct):
        cnf.add(list(distinct))


def any_of(cnf: Formula, literals: Iterable[int]) -> int:
    """A literal that is true exactly when one of these is."""
    possible = [literal for literal in literals if literal != DEAD]
    if not possible:
        return DEAD
    if LIVE in possible:
        return LIVE
    if len(possible) == 1:
        return possible[0]
    some = cnf.variable()
    add_clause(cnf, [-some, *possible])
    for literal in possible:
        add_clause(cnf, (-literal, some))
    return some


def known_places(block: Sequence[int]) -> tuple[int, int]:
    """The places that are DEAD, and those that are LIVE."""
    dead = 0
    live = 0
    for place, literal in enumerate(block):
        if literal == DEAD:
            dead |= 1 << place
        elif literal == LIVE:
            live |= 1 << place
    return dead, live


def follows_the_rule(cnf: Formula, rule: Rule, block: Sequence[int], result: int) -> None:
    """`block` has nine literals row by row. Any of them, and the result, may be LIVE or DEAD."""
    dead, live = known_places(block)
    known_result = (result == LIVE) if abs(result) == LIVE else None
    literals = [*block, result]
    variables = [abs(literal) for literal in literals if abs(literal) != LIVE]
    has_repeats = len(set(variables)) < len(variables)
    for pattern in clause_patterns(rule, dead, known_result, live):
        clause = [sign * literals[place] for place, sign in pattern]
        if has_repeats:
            clause = list(dict.fromkeys(clause))
            is_tautology = len(set(map(abs, clause))) < len(clause)
            if is_tautology:
                continue
        cnf.add(clause)


@cache
def clause_patterns(
    rule: Rule, dead: int, result: bool | None, live: int = 0
) -> list[list[tuple[int, int]]]:
    """Clauses as (place, sign) pairs, given the block's known places and any known result.

    >>> from csolve.puzzles.life.rules.rule import CONWAY
    >>> [len(clause_patterns(CONWAY, 0, result)) for result in (None, True, False)]
    [190, 106, 84]
    """
    terms: set[_Term] = set()
    # A term whose outcome is the known result needs no clause.
    for outcome in {False, True} - {result}:
        for needs_live, needs_dead in _primes(bytes(state == outcome for state in rule.table)):
            if not needs_live & dead and not needs_dead & live:
                terms.add((needs_live & ~live, needs_dead & ~dead, outcome))
    return [_clause_of(term, with_result=result is None) for term in _cover(terms, dead, live)]


def _clause_of(term: _Term, *, with_result: bool) -> list[tuple[int, int]]:
    """Either some place differs from the term, or the result is the term's outcome."""
    needs_live, needs_dead, outcome = term
    clause = []
    for place in _PLACES:
        if (needs_live >> place) & 1:
            clause.append((place, -1))
        elif (needs_dead >> place) & 1:
            clause.append((place, 1))
    if with_result:
        clause.append((_RESULT, 1 if outcome else -1))
    return clause


@cache
def _primes(table: bytes) -> frozenset[tuple[int, int]]:
    """The prime terms for the ones of a truth table, each as its live and its dead places.

    It splits on the table's first place, whose dead half comes first. After n such splits, a table
    covers only the places from n on.
    """
    if 1 not in table:
        return frozenset()
    if 0 not in table:
        return frozenset([(0, 0)])
    half = len(table) // 2
    if_dead = table[:half]
    if_live = table[half:]
    bit = len(BLOCKS) // len(table)
    either_way = _primes(bytes(map(min, if_dead, if_live)))
    only_if_dead = [(live, dead | bit) for live, dead in _primes(if_dead) - either_way]
    only_if_live = [(live | bit, dead) for live, dead in _primes(if_live) - either_way]
    return either_way.union(only_if_dead, only_if_live)


@cache
def _blocks_with(place: int) -> int:
    """The set of blocks in which this place is live."""
    return sum(1 << block for block in BLOCKS if (block >> place) & 1)


def _matching_blocks(live: int, dead: int) -> int:
    blocks = _EVERY_BLOCK
    for place in _PLACES:
        if (live >> place) & 1:
            blocks &= _blocks_with(place)
        elif (dead >> place) & 1:
            blocks &= ~_blocks_with(place)
    return blocks


def _cover(terms: set[_Term], dead: int, live: int) -> list[_Term]:
    """Enough of the terms to match every block that any of them matches, widest first.

    From the narrowest on, a term is dropped if those that remain match all its blocks.
    """
    matches = {}
    for term in sorted(terms):
        needs_live, needs_dead, _ = term
        matches[term] = _matching_blocks(needs_live | live, needs_dead | dead)
    widest_first = sorted(matches, key=lambda term: -matches[term].bit_count())
    # By index in `widest_first`: the blocks that the terms before it match.
    matched_before = list(accumulate((matches[term] for term in widest_first), or_, initial=0))
    kept = []
    matched_by_kept = 0
    for index in reversed(range(len(widest_first))):
        term = widest_first[index]
        if matches[term] & ~(matched_before[index] | matched_by_kept):
            kept.append(term)
            matched_by_kept |= matches[term]
    return kept[::-1]
