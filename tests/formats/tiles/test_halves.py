"""Which colours are read as the two halves of a picture."""

import pytest

import csolve
from csolve import InputError

FARMYARD = csolve.load_tiles("farmyard")


def cards(spell):
    """The farmyard's file, with `spell(animal, half)` on each side."""
    rows = ([spell(*side.split("/")) for side in tile] for tile in FARMYARD.tiles)
    return "".join(", ".join(row) + "\n" for row in rows)


def with_two_pairs_of_words(mark):
    def spell(animal, half):
        if animal in ("cat", "pig"):
            half = "front" if half == "head" else "back"
        return f"{animal}{mark}{half}"

    return cards(spell)


@pytest.mark.parametrize(
    "text",
    [
        *(cards("{}/{}".format).replace("/", mark) for mark in "_-.: "),
        cards(lambda animal, half: animal + half.title()),
        cards(lambda animal, half: f"{animal}_{half[0]}".upper()),
        cards(lambda animal, half: f"{half}-{animal}"),
        cards(lambda animal, half: f"{animal}/head" if half == "head" else f"{animal}_tail"),
        cards(lambda animal, half: f"{half}_{animal[0].replace('c', 'b').replace('d', 't')}"),
        with_two_pairs_of_words("/"),
        with_two_pairs_of_words("-"),
    ],
)
def test_heads_meet_tails_however_they_are_marked(text):
    puzzle = csolve.parse_tiles(text)
    assert (puzzle.mates, puzzle.rotate) == ("halves", True)
    originals = {
        colour: original
        for tile, same in zip(puzzle.tiles, FARMYARD.tiles, strict=True)
        for colour, original in zip(tile, same, strict=True)
    }
    assert {originals[a]: originals[b] for a, b in puzzle.mate_of.items()} == FARMYARD.mate_of
    csolve.save(puzzle, "again")
    assert csolve.load_tiles("again") == puzzle


@pytest.mark.parametrize(
    "tile", ["light-red dark-red light-blue dark-blue", "tree-top sea-bottom tree-top sea-bottom"]
)
def test_other_words_with_a_mark_are_plain_colours(tile):
    assert csolve.parse_tiles(f"top right bottom left\n{tile}\n").mates == "equal"


def test_a_few_halves_among_plain_colours_get_a_note():
    puzzle = csolve.parse_tiles("top right bottom left\nred blue go-left go-right\n")
    assert puzzle.mates == "equal"
    assert any("are halves that must meet" in note for note in puzzle.notes)


def test_a_stored_puzzle_that_states_its_mates_keeps_them():
    text = "# mates: equal\ntop right bottom left\n" + cards("{}_{}".format)
    assert csolve.parse_tiles(text).mate_of["cat_head"] == "cat_head"
    stated = csolve.parse_tiles("# mates: halves\ncat/a cat/b tree-top tree-top\n")
    assert stated.mate_of["tree-top"] == "tree-top"


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (cards("{}_{}".format).replace("_head", "_haed", 1), "line 1: '.*_haed' has no mate"),
        (cards("{}_{}".format).replace("cat_tail", "cat-head"), "are not opposite halves"),
        (cards("{}/{}".format).replace("cat/tail", "grass"), "'grass' has no mate"),
        (cards("{1}/{0}".format), "put the picture before its half"),
        (cards(lambda animal, half: animal + half), "write them as owl/head and owl/tail"),
    ],
)
def test_doubtful_halves_are_refused(text, message):
    with pytest.raises(InputError, match=message):
        csolve.parse_tiles(text)
