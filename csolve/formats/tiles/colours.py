"""What a file's colours say about their mates, and which of them look like slips."""

from collections import Counter
from collections.abc import Sequence

from csolve.base.errors import InputError, MissingOptionError
from csolve.base.text import quoted
from csolve.formats.tiles.listing import Row
from csolve.puzzles.tiles.mates import Colour, Pairs, stem_of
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
        """If all but a colour or two make pairs, either reading could be wrong, so it asks."""
        if any(isinstance(colour, int) and colour < 0 for colour in self.uses):
            return "sign"
        words = [str(colour) for colour in self.uses if colour != FRAME_COLOUR]
        halves = Counter[str]()
        for word in (word for word in words if stem_of("halves", word)):
            halves[word.rpartition("/")[2]] += self.uses[word]
        usual = {half for half, _ in halves.most_common(2)}
        letters = {word for word in words if len(word) == 1 and word.swapcase() != word}
        paired = {
            "halves": {
                w for w in words if len(usual) == 2 and w.rpartition("/")[2] in usual and "/" in w
            },
            "case": {letter for letter in letters if letter.swapcase() in letters},
        }
        for kind, regular in paired.items():
            odd = [c for c in self.uses if c != FRAME_COLOUR and c not in regular]
            if regular and not odd:
                return kind
            rare = kind == "case" or sum(map(self.uses.__getitem__, odd)) <= _MOST_SLIPS
            if len(regular) > 2 * len(odd) and len(odd) <= _MOST_SLIPS and rare:
                raise MissingOptionError(
                    f"{self._named(odd[0])} has no mate, though the others make pairs: correct it, "
                    f'or give `mates="{kind}"` or `mates="equal"`',
                    self.lines[odd[0]],
                )
        return "equal"

    def require_two_halves(self, mates: str | Pairs) -> None:
        if isinstance(mates, str):
            if (
                mates in ("halves", "case")
                and any(self.uses)
                and not any(stem_of(mates, c) for c in self.uses)
            ):
                example = "owl/head and owl/tail" if mates == "halves" else "A and a"
                raise MissingOptionError(f'`mates="{mates}"` needs colours such as {example}')
            seen = Counter[Colour | None]()
            for colour, _ in self.uses.most_common():
                seen[stem := stem_of(mates, colour)] += 1
                if stem is not None and seen[stem] > 2:
                    cause = f"{self._named(colour)} has no mate: its picture has two halves already"
                    raise InputError(cause, self.lines[colour])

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
        return notes[:_MOST_NAMED]


def meeting(mates: str | Pairs) -> str:
    """Which colours may touch, in words."""
    return (
        _MEETING.get(mates, "equal colours meet") if isinstance(mates, str) else "listed mates meet"
    )
