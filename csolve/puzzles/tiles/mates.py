"""Colours, and which of them may touch."""

import re
from collections import defaultdict
from collections.abc import Iterable, Mapping
from typing import NamedTuple

from csolve.base.errors import OptionError
from csolve.base.text import quoted

Colour = int | str
Pairs = tuple[tuple[Colour, Colour | None], ...]  # None is a colour that meets nothing
KINDS = ("equal", "sign", "case", "halves")
QUOTED = r'"(?:[^"]|"")*"'
_NAME = rf'\s*({QUOTED}|[^=,;"]*?)\s*'
_OPPOSITES = {
    ("head", "tail"),
    ("heads", "tails"),
    ("h", "t"),
    ("head", "body"),
    ("head", "feet"),
    ("head", "legs"),
    ("front", "back"),
    ("front", "rear"),
    ("top", "bottom"),
    ("t", "b"),
    ("upper", "lower"),
    ("left", "right"),
}
_PARTS = {part for pair in _OPPOSITES for part in pair}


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


class Half(NamedTuple):
    picture: str
    part: str


def halves_among(colours: Iterable[Colour]) -> dict[Colour, Half]:
    """Any word after `/` names a half. After another mark, only a known pair of words does.

    >>> halves_among(["cat_head", "dog-tail", "dark-red", "tree-top"]).keys()
    dict_keys(['cat_head', 'dog-tail'])
    """
    words = [colour for colour in colours if isinstance(colour, str)]
    slashed = {word: half for word in words if (half := _slashed_half(word))}
    marked = {word: half for word in words if word not in slashed and (half := _marked_half(word))}
    known = paired_parts([*slashed.values(), *marked.values()])
    kept = {word: half for word, half in marked.items() if half.part in known}
    return dict([*slashed.items(), *kept.items()])


def paired_parts(halves: Iterable[Half]) -> set[str]:
    """The known words, in lower case, that occur together with an opposite."""
    parts = {half.part.lower() for half in halves}
    return {part for pair in _OPPOSITES if parts.issuperset(pair) for part in pair}


def are_opposite(one: str, other: str) -> bool:
    pair = one.lower(), other.lower()
    return pair in _OPPOSITES or pair[::-1] in _OPPOSITES


def _slashed_half(word: str) -> Half | None:
    picture, _, part = word.rpartition("/")
    return Half(picture, part) if picture else None


def _marked_half(word: str) -> Half | None:
    """The part may stand last or first. A capital serves as a mark too, as in `catHead`.

    In `head_B`, the whole word is the part, and the letter names the picture.
    """
    pieces = re.findall(r"[^\W_]+", re.sub(r"(?<=[a-z])(?=[A-Z])", " ", word))
    if len(pieces) < 2:
        return None
    first, last = pieces[0].lower(), pieces[-1].lower()
    is_lettered_picture = first in _PARTS and len(first) > len(last) == 1
    if last in _PARTS and not is_lettered_picture:
        return Half(" ".join(pieces[:-1]), last)
    if first in _PARTS:
        return Half(" ".join(pieces[1:]), first)
    return None


def stems_of(kind: str, colours: Iterable[Colour]) -> dict[Colour, Colour]:
    """What the two halves of a pair share. A colour that meets itself is left out."""
    if kind == "halves":
        return {colour: half.picture for colour, half in halves_among(colours).items()}
    stems = {colour: _stem_of(kind, colour) for colour in colours}
    return {colour: stem for colour, stem in stems.items() if stem is not None}


def _stem_of(kind: str, colour: Colour) -> Colour | None:
    if kind == "sign":
        return abs(colour) or None if isinstance(colour, int) else colour.lstrip("+-\u2212")
    if kind == "case" and isinstance(colour, str) and colour.lower() != colour.upper():
        return colour.lower()
    return None


def pairing(mates: str | Pairs, colours: Iterable[Colour]) -> dict[Colour, Colour | None]:
    """The mate of each of these colours. None if that is not among them."""
    mate_of: dict[Colour, Colour | None] = {colour: colour for colour in colours}
    groups: dict[Colour | None, list[Colour]] = defaultdict(list)
    if isinstance(mates, str):
        for colour, stem in stems_of(mates, mate_of).items():
            groups[stem].append(colour)
    else:
        groups |= {one: [c for c in (one, other) if c in mate_of] for one, other in mates}
    for group in groups.values():
        if len(group) > 2:
            listed = ", ".join(quoted(str(colour)) for colour in group[:4])
            raise OptionError(f'with `mates="{mates}"`, {listed} are more than two halves')
        mate_of |= dict(zip(group, group[::-1] if group[1:] else [None], strict=False))
    return mate_of
