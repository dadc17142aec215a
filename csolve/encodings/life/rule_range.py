"""A cell under a rule that the solver chooses.

    gives_life[transition]   the rule makes the middle of such a block live

What both ends of the range agree on gets the short clauses of a fixed rule. Each other block gets
two clauses, which tie the result to its transition.
"""

from collections.abc import Sequence
from functools import cache, partial

from csolve.encodings.formula import Formula
from csolve.encodings.life.cell import LIVE, add_clause, clause_patterns, known_places
from csolve.puzzles.life.rules.rule_range import RuleRange, transitions

_PLACES = range(9)
Pattern = list[tuple[int, int]]  # the place and the sign of each literal of a clause


class ChosenRule:
    def __init__(self, cnf: Formula, rules: RuleRange) -> None:
        self._cnf = cnf
        self._rules = rules
        open_transitions = {transition for _, transition in _open_blocks(rules, 0, 0)}
        self._gives_life = {transition: cnf.variable() for transition in sorted(open_transitions)}

    def follows(self, block: Sequence[int], result: int) -> None:
        """As `follows_the_rule`."""
        dead, live = known_places(block)
        variables = [abs(literal) for literal in (*block, result) if abs(literal) != LIVE]
        is_plain = abs(result) != LIVE and len(set(variables)) == len(variables)
        add = self._cnf.add if is_plain else partial(add_clause, self._cnf)

        def differs(pattern: Pattern) -> list[int]:
            return [sign * block[place] for place, sign in pattern]

        for pattern in clause_patterns(self._rules.least, dead, False, live):
            add([*differs(pattern), result])
        for pattern in clause_patterns(self._rules.most, dead, True, live):
            add([*differs(pattern), -result])
        for pattern, transition in _open_blocks(self._rules, dead, live):
            other_block = differs(pattern)
            gives_life = self._gives_life[transition]
            add([*other_block, -gives_life, result])
            add([*other_block, gives_life, -result])


@cache
def _open_blocks(rules: RuleRange, dead: int, live: int) -> list[tuple[Pattern, int]]:
    """Each possible block whose outcome is open: the clause that denies it, and its transition."""
    blocks = []
    for block, transition in enumerate(transitions()):
        lives = [bool(block & (256 >> place)) for place in _PLACES]
        live_places = sum(1 << place for place in _PLACES if lives[place])
        is_possible = not live_places & dead and not live & ~live_places
        if is_possible and rules.least.table[block] != rules.most.table[block]:
            unknown = (place for place in _PLACES if not (dead | live) >> place & 1)
            blocks.append(([(place, -1 if lives[place] else 1) for place in unknown], transition))
    return blocks


def clauses_per_cell(rules: RuleRange) -> int:
    fixed = clause_patterns(rules.least, 0, False) + clause_patterns(rules.most, 0, True)
    return len(fixed) + 2 * len(_open_blocks(rules, 0, 0))
