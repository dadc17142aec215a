"""Colours, and which of them may touch."""

import re
from collections import defaultdict
from collections.abc import Iterable, Mapping

from csolve.base.errors import OptionError
from csolve.base.text import quoted

Colour = int | str
Pairs = tuple[tuple[Colour, Colour | None], ...]  # None is a colour that meets nothing
KINDS = ("equal", "sign", "case", "halves")
QUOTED = r'"(?:[^"]|"")*"'
_NAME = rf'\s*({QUOTED}|[^=,;"]*?)\s*'


def colour_of(word: str) -> Colour:
    """
    >>> colour_of("-03"), colour_of('"light  blue"')
    (-3, 'light blue')
    """
    word = word.strip()
    word = " ".join((word[1:-1].replace('""', '"') if re.fullmatch(QUOTED, word) else word).split())
    number = re.sub("^[\u2212\u2013]", "-", word)
    return int(number) if re.fullmatch(r"[-+]?[0-9]{1,18}", number) else word


def spelled(colour: Colour) -> str:
    """As a field that reads back."""
    word = str(colour)
    plain = re.fullmatch(r"[-+\w]+(/[-+\w]+)?", word)
    return word if plain else '"{}"'.format(word.replace('"', '""'))


def rank(colour: Colour) -> tuple[bool, Colour]:
    """Numbers sort before words."""
    return isinstance(colour, str), colour


def settled(mates: str | Mapping[Colour, Colour | None] | Pairs) -> str | Pairs:
    """One of the kinds, or pairs in a fixed order.

    >>> settled("b=a, 2=1, x=")
    ((1, 2), ('a', 'b'), ('x', None))
    """
    if isinstance(mates, str) and mates.strip().lower() in KINDS:
        return mates.strip().lower()
    if isinstance(mates, str):
        text, pair = mates.strip().rstrip(",;") + ",", f"{_NAME}={_NAME}[,;]"
        if not re.fullmatch(f"(?>{pair})+", text) or not all(a for a, _ in re.findall(pair, text)):
            kinds = ", ".join(KINDS)
            raise OptionError(f"`mates` is {kinds} or pairs such as A=B,C=D, not {quoted(mates)}")
        mates = tuple(
            (colour_of(a), colour_of(b) if b else None) for a, b in re.findall(pair, text)
        )
    mate_of: dict[Colour, Colour | None] = {}
    for one, other in mates.items() if isinstance(mates, Mapping) else mates:
        for colour, mate in ((one, other), (other, one)):
            if colour is not None and mate_of.setdefault(colour, mate) != mate:
                raise OptionError(f"`mates` gives colour {quoted(str(colour))} two mates")
    pairs = ((colour, mate_of[colour]) for colour in sorted(mate_of, key=rank))
    return tuple((a, b) for a, b in pairs if b is None or rank(a) < rank(b)) or "equal"


def mates_text(mates: str | Pairs) -> str:
    if isinstance(mates, str):
        return mates
    return ",".join(f"{spelled(a)}={'' if b is None else spelled(b)}" for a, b in mates)


def stem_of(kind: str, colour: Colour) -> Colour | None:
    """What the two halves of a pair share. None for a colour that meets itself."""
    if kind == "sign":
        return abs(colour) or None if isinstance(colour, int) else colour.lstrip("+-\u2212")
    if isinstance(colour, int):
        return None
    if kind == "case":
        return colour.lower() if colour.lower() != colour.upper() else None
    return colour.rpartition("/")[0] or None if kind == "halves" else None


def pairing(mates: str | Pairs, colours: Iterable[Colour]) -> dict[Colour, Colour | None]:
    """The mate of each of these colours. None if that is not among them."""
    mate_of: dict[Colour, Colour | None] = {colour: colour for colour in colours}
    groups: dict[Colour | None, list[Colour]] = defaultdict(list)
    if isinstance(mates, str):
        for colour in mate_of:
            groups[stem_of(mates, colour)].append(colour)
        groups.pop(None, None)
    else:
        groups |= {one: [c for c in (one, other) if c in mate_of] for one, other in mates}
    for group in groups.values():
        if len(group) > 2:
            listed = ", ".join(quoted(str(colour)) for colour in group[:4])
            raise OptionError(f'with `mates="{mates}"`, {listed} are more than two halves')
        mate_of |= dict(zip(group, group[::-1] if group[1:] else [None], strict=False))
    return mate_of
