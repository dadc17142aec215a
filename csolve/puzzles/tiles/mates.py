"""Colours, and which of them may touch."""

import re
from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Mapping
from typing import NamedTuple

from csolve.base.errors import OptionError
from csolve.base.text import quoted

Colour = int | str
Pairs = tuple[tuple[Colour, Colour | None], ...]  # None is a colour that meets nothing
UNKNOWN = "?"  # a worn side, which takes any colour
BLANK = "_"  # As the colour of the rim, it makes a puzzle a worksheet.
KINDS = ("equal", "sign", "case", "halves")
QUOTED = r'"(?:[^"]|"")*"'  # As in CSV, two quotes inside stand for one.
_NAME = rf'\s*({QUOTED}|[^=,;"]*?)\s*'
_PAIR = f"{_NAME}={_NAME}[,;]"  # `A=B,`, or `A=,` for a colour that meets nothing
_TYPESET_MINUS = "^[\u2212\u2013]"  # a minus sign or an en dash
_NEEDS_NO_QUOTES = r"[-+\w]+(/[-+\w]+)?|\?"  # a word, two with a slash between them, or ?
_BEFORE_INNER_CAPITAL = r"(?<=[a-z])(?=[A-Z])"
_LETTERS_AND_DIGITS = r"[^\W_]+"
_OPPOSITES = (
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
)
_PARTS = {part for pair in _OPPOSITES for part in pair}


def colour_of(word: str) -> Colour:
    """The colour that a field of a file names.

    >>> colour_of("-03"), colour_of('"light  blue"')
    (-3, 'light blue')
    """
    word = word.strip()
    if re.fullmatch(QUOTED, word):
        word = word[1:-1].replace('""', '"')
    word = " ".join(word.split())
    number = re.sub(_TYPESET_MINUS, "-", word)
    return int(number) if re.fullmatch(r"[-+]?[0-9]{1,18}", number) else word


def colour_text(colour: Colour) -> str:
    """The colour as a field that `colour_of` reads back."""
    word = str(colour)
    if re.fullmatch(_NEEDS_NO_QUOTES, word):
        return word
    escaped = word.replace('"', '""')
    return f'"{escaped}"'


def rank(colour: Colour) -> tuple[bool, Colour]:
    """Numbers sort before words."""
    return isinstance(colour, str), colour


def normalise_mates(mates: str | Mapping[Colour, Colour | None] | Pairs) -> str | Pairs:
    """One of the kinds, or pairs in a fixed order.

    >>> normalise_mates("b=a, 2=1, x=")
    ((1, 2), ('a', 'b'), ('x', None))
    """
    if isinstance(mates, str) and mates.strip().lower() in KINDS:
        return mates.strip().lower()
    return _in_fixed_order(listed_pairs(mates))


def listed_pairs(mates: str | Mapping[Colour, Colour | None] | Pairs) -> Pairs:
    """The pairs as they were given. One of the kinds lists none."""
    if isinstance(mates, Mapping):
        return tuple(mates.items())
    if isinstance(mates, str):
        return () if mates.strip().lower() in KINDS else _parse_pairs(mates)
    pairs = tuple(mates)
    if not all(isinstance(pair, tuple | list) and len(pair) == 2 for pair in pairs):
        raise OptionError("`mates` must list pairs of colours")
    return pairs


def _parse_pairs(text: str) -> Pairs:
    terminated = text.strip().rstrip(",;") + ","
    is_list = re.fullmatch(f"(?>{_PAIR})+", terminated)
    pairs = re.findall(_PAIR, terminated) if is_list else []
    if not pairs or not all(one for one, _ in pairs):
        kinds = ", ".join(KINDS)
        raise OptionError(f"`mates` is {kinds} or pairs such as A=B,C=D, not {quoted(text)}")
    return tuple((colour_of(one), colour_of(other) if other else None) for one, other in pairs)


def _in_fixed_order(pairs: Iterable[tuple[Colour, Colour | None]]) -> str | Pairs:
    """Each pair once, by its lower colour. A colour that meets itself needs no pair."""
    mate_of: dict[Colour, Colour | None] = {}
    for one, other in pairs:
        for colour, mate in ((one, other), (other, one)):
            if colour == UNKNOWN:
                raise OptionError("`mates` cannot name ?, which stands for any colour")
            if colour is not None and mate_of.setdefault(colour, mate) != mate:
                raise OptionError(f"`mates` gives colour {quoted(str(colour))} two mates")
    ordered = []
    for colour in sorted(mate_of, key=rank):
        mate = mate_of[colour]
        if mate is None or rank(colour) < rank(mate):
            ordered.append((colour, mate))
    return tuple(ordered) or "equal"


def mates_text(mates: str | Pairs) -> str:
    """The mates as text that `normalise_mates` reads back."""
    if isinstance(mates, str):
        return mates
    pairs = []
    for colour, mate in mates:
        mate_text = "" if mate is None else colour_text(mate)
        pairs.append(f"{colour_text(colour)}={mate_text}")
    return ",".join(pairs)


class Half(NamedTuple):
    """In `cat/head`, the picture is `cat` and the part is `head`."""

    picture: str
    part: str


def halves_among(colours: Iterable[Colour]) -> dict[Colour, Half]:
    """Any word after `/` names a half. After another mark, only a known pair of words does.

    A picture with one such half may call its other half anything.

    >>> halves_among(["cat_head", "dog-tail", "dark-red", "tree-top", "cat_rump"]).keys()
    dict_keys(['cat_head', 'dog-tail', 'cat_rump'])
    """
    words = [colour for colour in colours if isinstance(colour, str)]
    halves: dict[Colour, Half] = {}
    marked: dict[Colour, Half] = {}  # those with some other mark than a slash
    for colour in words:
        if half := _slashed_half(colour):
            halves[colour] = half
        elif half := _marked_half(colour):
            marked[colour] = half
    known = paired_parts([*halves.values(), *marked.values()])
    halves |= {colour: half for colour, half in marked.items() if half.part in known}
    return halves | _missing_halves([word for word in words if word not in halves], halves.values())


def _missing_halves(words: list[str], halves: Iterable[Half]) -> dict[Colour, Half]:
    """Each word that alone names a picture of which only one half is known."""
    known = Counter(half.picture for half in halves)
    named: dict[Colour, Half] = {}
    for word in words:
        *picture, part = _pieces_of(word) or [""]
        named[word] = Half(" ".join(picture), part)
    rivals = Counter(half.picture for half in named.values())
    return {
        word: half
        for word, half in named.items()
        if known[half.picture] == rivals[half.picture] == 1
    }


def _pieces_of(word: str) -> list[str]:
    return re.findall(_LETTERS_AND_DIGITS, re.sub(_BEFORE_INNER_CAPITAL, " ", word))


def paired_parts(halves: Iterable[Half]) -> set[str]:
    """The known words, in lower case, that occur together with an opposite."""
    parts = {half.part.lower() for half in halves}
    return {part for pair in _OPPOSITES if parts.issuperset(pair) for part in pair}


def are_opposite(one: str, other: str) -> bool:
    pair = one.lower(), other.lower()
    return pair in _OPPOSITES or pair[::-1] in _OPPOSITES


def is_first_part(part: str) -> bool:
    """Whether it is a known word for the head, the top or the left of a picture."""
    return any(part.lower() == first for first, _ in _OPPOSITES)


def usual_opposite(part: str) -> str | None:
    """
    >>> usual_opposite("Tail"), usual_opposite("beak")
    ('head', None)
    """
    for pair in _OPPOSITES:
        for one, other in (pair, pair[::-1]):
            if one == part.lower():
                return other
    return None


def _slashed_half(word: str) -> Half | None:
    picture, _, part = word.rpartition("/")
    return Half(picture, part) if picture else None


def _marked_half(word: str) -> Half | None:
    """The part may stand last or first. A capital serves as a mark too, as in `catHead`.

    In `head_B`, the whole word is the part, and the letter names the picture.
    """
    pieces = _pieces_of(word)
    if len(pieces) < 2:
        return None
    first = pieces[0].lower()
    last = pieces[-1].lower()
    is_lettered_picture = first in _PARTS and len(first) > 1 and len(last) == 1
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
    if colour == UNKNOWN:
        return None
    if kind == "sign":
        if isinstance(colour, str):
            return colour.lstrip("+-\u2212")
        return None if colour == 0 else abs(colour)
    if kind == "case" and isinstance(colour, str) and colour.lower() != colour.upper():
        return colour.lower()
    return None


def pairing(mates: str | Pairs, colours: Iterable[Colour]) -> dict[Colour, Colour | None]:
    """The mate of each of these colours. None if that is not among them."""
    mate_of: dict[Colour, Colour | None] = {colour: colour for colour in colours}
    for group in _mate_groups(mates, mate_of):
        if len(group) > 2:
            listed = ", ".join(quoted(str(colour)) for colour in group[:4])
            raise OptionError(f'with `mates="{mates}"`, {listed} are more than two halves')
        if len(group) == 2:
            one, other = group
            mate_of[one] = other
            mate_of[other] = one
        elif group:
            mate_of[group[0]] = None
    return mate_of


def _mate_groups(mates: str | Pairs, colours: Collection[Colour]) -> list[list[Colour]]:
    """For each pair of mates, those of the colours that belong to it."""
    if not isinstance(mates, str):
        return [[c for c in pair if c is not None and c in colours] for pair in mates]
    by_stem = defaultdict(list)
    for colour, stem in stems_of(mates, colours).items():
        by_stem[stem].append(colour)
    return list(by_stem.values())
