"""Small models, with all of `solve`'s options and settings at once."""

from typing import NamedTuple

from hypothesis import strategies as st

import csolve
from generators.cases import Case, draw_settings, draw_tuning, one_in, pick


class Constraint(NamedTuple):
    """From `least` to `most` of the literals are true. `method` is how the model is told so."""

    rule: str
    method: str
    least: int
    most: int | None
    literals: list


class Written(NamedTuple):
    """`named[n - 1]` says whether variable n has a fact."""

    named: list
    constraints: list
    preferred: list
    in_order: bool

    def model(self):
        model = csolve.Model()
        if self.in_order:
            model.decide_in_order()
        for number, is_named in enumerate(self.named, 1):
            model.variable("v", number) if is_named else model.variable()
        for constraint in self.constraints:
            if constraint.rule:
                with model.rule(constraint.rule):
                    _state(model, constraint)
            else:
                _state(model, constraint)
        for literal in self.preferred:
            model.prefer(literal)
        return model


def _state(model, constraint):
    _, method, least, most, literals = constraint
    numbers = {"exactly": [least], "between": [least, most]}.get(method, [])
    getattr(model, method)(*numbers, literals)


def _constraint(draw, literals):
    method = pick(draw, "add", "add", "at_most_one", "exactly_one", "exactly", "between")
    least, most = draw(st.integers(0, 3)), pick(draw, None, 1, 2, 3, 5)
    bounds = {"add": (1, None), "at_most_one": (0, 1), "exactly_one": (1, 1)}
    bounds |= {"exactly": (least, least), "between": (least, most)}
    chosen = draw(st.lists(literals, min_size=0 if one_in(draw, 10) else 2, max_size=8))
    if one_in(draw, 2):
        chosen = sorted(set(map(abs, chosen)))
    return Constraint(pick(draw, "", "a", "b", "c", "d"), method, *bounds[method], chosen)


@st.composite
def model_cases(draw):
    named = [not one_in(draw, 4) for _ in range(draw(st.integers(0, 7)))]
    constraints, preferred = [], []
    if named:
        literals = st.integers(-len(named), len(named)).filter(bool)
        constraints = [_constraint(draw, literals) for _ in range(draw(st.integers(0, 5)))]
        preferred = draw(st.lists(literals, max_size=6)) if one_in(draw, 2) else []
    asked = {"count": one_in(draw, 2), "solutions": pick(draw, None, 1, 3, 200)}
    asked["why"] = one_in(draw, 2)
    tuning = draw_tuning(draw, {"encodings.stored._NUMBERS_PER_CHUNK": 3})
    written = Written(named, constraints, preferred, in_order=one_in(draw, 4))
    return Case(written, asked, draw_settings(draw), tuning)
