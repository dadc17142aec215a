"""What a file's colours say about their mates, and which of them look like slips."""

from collections import Counter
from collections.abc import Iterable, Sequence

from csolve.base.errors import InputError, MissingOptionError
from csolve.base.text import quoted
from csolve.formats.tiles.findings import Row
from csolve.puzzles.tiles.mates import (
    Colour,
    Half,
    Pairs,
    are_opposite,
    halves_among,
    paired_parts,
    stems_of,
)
from csolve.puzzles.tiles.rules import FRAME_COLOUR, TilePuzzle

_MOST_SLIPS = 2
_MOST_NAMED = 3
_MEETING = {
    "sign": "a colour meets its negative",
    "case": "a capital meets its small letter",
    "halves": "the two halves of a picture meet",
}


class Colours:
    """`uses` counts the sides that have each colour, and `lines` has the first line of each."""

    def __init__(self, rows: Sequence[tuple[int, Row]]) -> None:
        self.uses = Counter(colour for _, row in rows for colour in row)
        self.lines = {colour: line for line, row in rows[::-1] for colour in row}

    def _named(self, colour: Colour) -> str:
        return quoted(str(colour))

    def require_no_slip(self, *, signed: bool) -> None:
        """Among numbers, a rare word is a slip. So is one minus, where the format has none."""
        words = [colour for colour in self.uses if isinstance(colour, str)]
        minus = [colour for colour in self.uses if isinstance(colour, int) and colour < 0]
        for odd, most in ((words, _MOST_SLIPS), ([] if signed else minus, 1)):
            if 0 < sum(map(self.uses.__getitem__, odd)) <= min(most, self.uses.total() // 4):
                cause = (
                    f"{self._named(odd[0])} is not a whole number of 0 or more, as the others are"
                )
                raise InputError(cause, self.lines[odd[0]])

    def evident_mates(self) -> str:
        """If most colours make pairs and some do not, either reading could be wrong, so it asks."""
        if any(isinstance(colour, int) and colour < 0 for colour in self.uses):
            return "sign"
        self._require_picture_first()
        for kind, regular in (("halves", self._usual_halves()), ("case", self._paired_letters())):
            odd = [c for c in self.uses if c != FRAME_COLOUR and c not in regular]
            if regular and not odd:
                return kind
            if self._is_doubtful(kind, regular, odd):
                raise MissingOptionError(
                    f"{self._named(odd[0])} has no mate, though the others make pairs: correct it, "
                    f'or give `mates="{kind}"` or `mates="equal"`',
                    self.lines[odd[0]],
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
        return {c for c, half in halves.items() if half.part in usual or half.part.lower() in known}

    def _paired_letters(self) -> set[Colour]:
        words = {colour for colour in self.uses if isinstance(colour, str)}
        letters = {word for word in words if len(word) == 1 and word.swapcase() != word}
        return {letter for letter in letters if letter.swapcase() in letters}

    def _is_doubtful(self, kind: str, regular: set[Colour], odd: list[Colour]) -> bool:
        has_known_parts = kind == "halves" and paired_parts(halves_among(regular).values())
        if has_known_parts and len(regular) > len(odd):
            return True
        is_rare = kind == "case" or sum(map(self.uses.__getitem__, odd)) <= _MOST_SLIPS
        return len(regular) > 2 * len(odd) and len(odd) <= _MOST_SLIPS and is_rare

    def _require_picture_first(self) -> None:
        """In `head/cat` and `head/dog`, the picture would be the head."""
        halves = halves_among(c for c in self.uses if "/" in str(c))
        firsts = sorted({half.picture for half in halves.values()})
        if len(firsts) == 2 and are_opposite(*firsts) and not paired_parts(halves.values()):
            colour = next(iter(halves))
            cause = f"in {self._named(colour)}, put the picture before its half, or give `mates`"
            raise MissingOptionError(cause, self.lines[colour])

    def require_two_halves(self, mates: str | Pairs, *, is_stated: bool) -> None:
        if not isinstance(mates, str):
            return
        stems = stems_of(mates, self.uses)
        if mates in ("halves", "case") and any(self.uses) and not stems:
            example = "owl/head and owl/tail" if mates == "halves" else "A and a"
            raise MissingOptionError(f'`mates="{mates}"` needs colours such as {example}')
        seen = Counter[Colour]()
        for colour in sorted(stems, key=self.uses.__getitem__, reverse=True):
            seen[stems[colour]] += 1
            if seen[stems[colour]] > 2:
                cause = f"{self._named(colour)} has no mate: its picture has two halves already"
                raise InputError(cause, self.lines[colour])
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
                cause = f"{self._named(colour)} and {self._named(other)} are not opposite halves"
                raise InputError(f"{cause}: correct one, or list the `mates`", self.lines[colour])

    def lone(self, puzzle: TilePuzzle) -> list[str]:
        """A sentence on each colour that no other side can meet."""
        alone = [
            colour
            for colour, mate in puzzle.mate_of.items()
            if mate is None or (mate == colour and self.uses[colour] == 1 and not puzzle.reuse)
        ]
        if puzzle.mates == "equal" and len(alone) > _MOST_NAMED:
            return []  # With many colours, many lie only on the rim.
        alone.sort(key=self.uses.__getitem__)
        return [
            f"The colour {self._named(colour)} on line {self.lines[colour]} has no mate."
            for colour in alone[:_MOST_NAMED]
            if colour != puzzle.rim
        ]

    def doubts(self, mates: str | Pairs) -> list[str]:
        """Sentences on colours that were probably meant otherwise."""
        words = [colour for colour in self.uses if isinstance(colour, str)]
        if not isinstance(mates, str):
            absent = [c for pair in mates for c in pair if c is not None and c not in self.uses]
            return [f"No tile has the colour {self._named(c)} of the mates." for c in absent[:1]]
        notes, spelling = [], dict[str, str]()
        for word in (
            sorted(words, key=self.uses.__getitem__, reverse=True) if mates != "case" else ()
        ):
            if len(word) > 1 and (usual := spelling.setdefault(word.lower(), word)) != word:
                said = f"{self._named(word)} on line {self.lines[word]}"
                notes.append(f"The colour {said} is not the same as {self._named(usual)}.")
        if mates == "equal" and words and all("/" in word for word in words):
            notes.append("If these colours are halves that must meet, give --mates halves.")
        elif mates == "equal" and (pair := _evident_pair(words)):
            said = " and ".join(map(self._named, pair))
            notes.append(f"If {said} are halves that must meet, give --mates halves.")
        return notes[:_MOST_NAMED]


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


def meeting(mates: str | Pairs) -> str:
    """Which colours may touch, in words."""
    return (
        _MEETING.get(mates, "equal colours meet") if isinstance(mates, str) else "listed mates meet"
    )
