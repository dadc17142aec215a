"""What a file's colours say about their mates, and which of them look like slips."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain

from csolve.base.errors import InputError, MissingOptionError
from csolve.base.text import quoted
from csolve.formats.tiles.syntax.findings import TileColours
from csolve.puzzles.tiles.mates import (
    UNKNOWN,
    Colour,
    Half,
    Pairs,
    are_opposite,
    halves_among,
    paired_parts,
    rank,
    stems_of,
)
from csolve.puzzles.tiles.rules import FRAME_COLOUR, TilePuzzle

_MOST_SLIPS = 2
_MOST_NAMED = 3
_LEAST_LIKENESS = 0.66  # between a mistyped word and the one that was meant: two letters of three
_BETWEEN_PARTS = r"[-/_ ]"
_MATES_IN_WORDS = {
    "sign": "a colour meets its negative",
    "case": "a capital meets its small letter",
    "halves": "the two halves of a picture meet",
}


class Colours:
    """`uses` counts the sides that have each colour, and `lines` has the first line of each."""

    def __init__(self, tiles: Sequence[tuple[int, TileColours]]) -> None:
        self.uses = Counter(colour for _, tile in tiles for colour in tile)
        del self.uses[UNKNOWN]
        self.lines = {colour: line for line, tile in reversed(tiles) for colour in tile}
        self._words = [colour for colour in self.uses if isinstance(colour, str)]
        self._negatives = [colour for colour in self.uses if isinstance(colour, int) and colour < 0]

    def _sides_with(self, colours: Iterable[Colour]) -> int:
        return sum(self.uses[colour] for colour in colours)

    def _commonest_first(self, colours: Iterable[Colour]) -> list[Colour]:
        return sorted(colours, key=lambda colour: self.uses[colour], reverse=True)

    def require_no_typo(self, *, signed: bool) -> None:
        """Among numbers, a rare word is a slip. So is one minus, where the format has none."""
        self._refuse_if_rare(self._words, most_sides=_MOST_SLIPS)
        if not signed:
            self._refuse_if_rare(self._negatives, most_sides=1)

    def _refuse_if_rare(self, colours: Sequence[Colour], most_sides: int) -> None:
        tiles = self.uses.total() // 4
        if 0 < self._sides_with(colours) <= min(most_sides, tiles):
            cause = f"{_named(colours[0])} is not a whole number of 0 or more, as the others are"
            raise InputError(cause, self.lines[colours[0]])

    def evident_mates(self) -> str:
        """The kind of mates that the colours show.

        If most colours make pairs and some do not, either reading could be wrong, so it asks.
        """
        if self._negatives:
            return "sign"
        self._require_picture_first()
        for kind, paired in (("halves", self._usual_halves()), ("case", self._paired_letters())):
            others = [c for c in self.uses if c != FRAME_COLOUR and c not in paired]
            if paired and not others:
                return kind
            if self._are_others_slips(kind, paired, others):
                suggestion = self._suggestion_for(others[0]) or "."
                raise MissingOptionError(
                    f"{_named(others[0])} has no mate, though the others make pairs{suggestion} "
                    f'Correct it, or give `mates="{kind}"`, or `mates="equal"` with `sides`',
                    self.lines[others[0]],
                )
        return "equal"

    def _usual_halves(self) -> set[Colour]:
        """The halves whose part is a known word or, failing those, one of the file's usual two."""
        halves = halves_among(self.uses)
        if not any("/" in str(colour) for colour in halves) and not _evident_pair(halves):
            return set()
        parts = Counter[str]()
        for colour, half in halves.items():
            parts[half.part] += self.uses[colour]
        usual = {part for part, _ in parts.most_common(2)} if len(parts) > 1 else set()
        known = paired_parts(halves.values())
        return {
            colour
            for colour, half in halves.items()
            if half.part in usual or half.part.lower() in known
        }

    def _paired_letters(self) -> set[Colour]:
        """The letters that occur both as a capital and as a small letter."""
        letters = {word for word in self._words if len(word) == 1 and word.swapcase() != word}
        return {letter for letter in letters if letter.swapcase() in letters}

    def _are_others_slips(self, kind: str, paired: set[Colour], others: list[Colour]) -> bool:
        """Whether so many colours make pairs of this kind that the others may be mistyped."""
        has_known_parts = kind == "halves" and paired_parts(halves_among(paired).values())
        if has_known_parts and len(paired) > len(others):
            return True
        are_few = len(others) <= _MOST_SLIPS and len(paired) > 2 * len(others)
        are_rare = kind == "case" or self._sides_with(others) <= _MOST_SLIPS
        return are_few and are_rare

    def _require_picture_first(self) -> None:
        """In `head/cat` and `head/dog`, the picture would be the head."""
        halves = halves_among(word for word in self._words if "/" in word)
        firsts = sorted({half.picture for half in halves.values()})
        if len(firsts) == 2 and are_opposite(*firsts) and not paired_parts(halves.values()):
            colour = next(iter(halves))
            cause = f"in {_named(colour)}, put the picture before its half, or give `mates`"
            raise MissingOptionError(cause, self.lines[colour])

    def require_two_halves(self, mates: str | Pairs, *, is_stated: bool) -> None:
        """Refuse colours that do not fit this kind of mates. `is_stated` if it was not guessed."""
        if not isinstance(mates, str):
            return
        stems = stems_of(mates, self.uses)
        has_colours = any(self.uses)  # The frame's 0 does not count.
        if mates in ("halves", "case") and has_colours and not stems:
            example = "owl/head and owl/tail" if mates == "halves" else "A and a"
            raise MissingOptionError(f'`mates="{mates}"` needs colours such as {example}')
        seen = Counter[Colour]()
        for colour in self._commonest_first(stems):
            seen[stems[colour]] += 1
            if seen[stems[colour]] > 2:
                cause = f"{_named(colour)} has no mate, as its picture has two halves already"
                raise InputError(cause + self._suggestion_for(colour), self.lines[colour])
        if mates == "halves":
            self._require_opposite_halves(is_stated=is_stated)

    def _require_opposite_halves(self, *, is_stated: bool) -> None:
        """`cat_head` must not become the mate of `cat-head`, nor `cat/head` that of `cat/front`."""
        halves = halves_among(self.uses)
        known = paired_parts(halves.values())
        first_of: dict[str, Colour] = {}
        for colour, half in halves.items():
            other = first_of.setdefault(half.picture, colour)
            if is_stated and "/" in str(colour) and "/" in str(other):
                continue  # The user has said that any two words after a slash make a pair.
            if other != colour and _cannot_pair(half, halves[other], known):
                cause = f"{_named(colour)} and {_named(other)} are not opposite halves"
                raise InputError(f"{cause}: correct one, or list the `mates`", self.lines[colour])

    def notes_on_unmatched(self, puzzle: TilePuzzle) -> list[str]:
        """A sentence on each colour that no other side can meet."""
        in_order = sorted(self.uses, key=rank)
        alone = [colour for colour in in_order if self._is_alone(colour, puzzle)]
        if puzzle.mates == "equal" and len(alone) > _MOST_NAMED:
            return []  # With many colours, many lie only on the rim.
        alone.sort(key=lambda colour: self.uses[colour])
        return [
            f"The colour {_named(colour)} on line {self.lines[colour]} has no mate"
            f"{self._suggestion_for(colour) or '.'}"
            for colour in alone[:_MOST_NAMED]
            if colour != puzzle.rim
        ]

    def _is_alone(self, colour: Colour, puzzle: TilePuzzle) -> bool:
        mate = puzzle.mate_of[colour]
        if puzzle.unknown_sides and not self._suggestion_for(colour):
            return False  # A `?` may be its mate, and it does not look like a typo.
        if mate == colour:
            return self.uses[colour] == 1 and not puzzle.reuse
        return mate not in self.uses

    def _suggestion_for(self, colour: Colour) -> str:
        """The end of a sentence, with the word that is most like this one. It may be empty."""
        if colour not in self._words:
            return ""
        word = str(colour)
        if UNKNOWN in re.split(_BETWEEN_PARTS, word):
            return ": a ? stands for a whole side, so type it alone."
        others = [other for other in self._commonest_first(self._words) if other != word]
        likeness = {other: _likeness(word, str(other)) for other in others}
        nearest = max(others, key=likeness.__getitem__, default=None)
        if nearest is None or likeness[nearest] < _LEAST_LIKENESS:
            return ""
        return f": did you mean {_named(nearest)}?"

    def warnings(self, mates: str | Pairs) -> list[str]:
        """Sentences on colours that were probably meant otherwise."""
        if not isinstance(mates, str):
            return self._notes_on_unused_mates(mates)
        notes: list[str] = []
        if mates != "case":
            notes += self._notes_on_capitals()
        if mates == "equal":
            notes += self._notes_on_possible_halves()
        return notes[:_MOST_NAMED]

    def _notes_on_unused_mates(self, mates: Pairs) -> list[str]:
        for colour in chain.from_iterable(mates):
            if colour is not None and colour not in self.uses:
                return [f"No tile has the colour {_named(colour)} of the mates."]
        return []

    def _notes_on_capitals(self) -> Iterator[str]:
        """A sentence on each word that differs from a commoner one only in its capitals."""
        usual_spelling: dict[str, str] = {}
        for word in map(str, self._commonest_first(self._words)):
            if len(word) <= 1:
                continue
            usual = usual_spelling.setdefault(word.lower(), word)
            if usual != word:
                yield (
                    f"The colour {_named(word)} on line {self.lines[word]} "
                    f"is not the same as {_named(usual)}."
                )

    def _notes_on_possible_halves(self) -> Iterator[str]:
        if self._words and all("/" in word for word in self._words):
            yield "If these colours are halves that must meet, give --mates halves."
        elif pair := _evident_pair(self._words):
            both = " and ".join(map(_named, pair))
            yield f"If {both} are halves that must meet, give --mates halves."


def _named(colour: Colour) -> str:
    return quoted(str(colour))


def _likeness(word: str, other: str) -> float:
    """From 0 to 1. Halves are as alike as their least alike parts: a cow's head is no dog's.

    >>> _likeness("cat/haed", "cat/head"), _likeness("elk/head", "dog/head")
    (0.75, 0.0)
    """
    from difflib import SequenceMatcher

    parts = re.split(_BETWEEN_PARTS, word)
    other_parts = re.split(_BETWEEN_PARTS, other)
    if len(parts) != len(other_parts):
        return SequenceMatcher(None, word, other).ratio()
    pairs = zip(parts, other_parts, strict=True)
    return min(SequenceMatcher(None, *pair).ratio() for pair in pairs)


def _cannot_pair(one: Half, other: Half, known: set[str]) -> bool:
    are_known = known.issuperset([one.part.lower(), other.part.lower()])
    return are_known and not are_opposite(one.part, other.part)


def _evident_pair(words: Iterable[Colour]) -> tuple[Colour, Colour] | None:
    """Two colours that name the halves of one picture in known words."""
    first_of: dict[str, tuple[Colour, str]] = {}
    for colour, half in halves_among(words).items():
        other, part = first_of.setdefault(half.picture, (colour, half.part))
        if are_opposite(part, half.part):
            return other, colour
    return None


def describe_mates(mates: str | Pairs) -> str:
    """Which colours may touch, in words."""
    if not isinstance(mates, str):
        return "listed mates meet"
    return _MATES_IN_WORDS.get(mates, "equal colours meet")
