"""A newcomer's slip gets a message that names the way out."""

import pytest
from helpers import lines, write

import csolve

CARS = "AA...O|P..Q.O|PRRQ.O|P..Q..|B...CC|B.GGG."
OWN_LETTERS = "ABBC|ABBC|DEEF|DGHF|I{0}{0}J"
EIGHT_CARDS = "|".join(["cat/head cat/tail dog/head dog/tail"] * 8)


@pytest.mark.parametrize(
    ("load", "text", "options", "advice"),
    [
        (csolve.load_klotski, CARS, {}, "'axis: yes' if these are cars"),
        (csolve.load_klotski, CARS, {"input_format": "rush-hour"}, "a red car X or A in row 3"),
        (csolve.load_klotski, OWN_LETTERS.format(" "), {}, "write each empty cell as '.'"),
        (csolve.load_klotski, OWN_LETTERS.format("O"), {}, "write each empty cell as '.'"),
        (csolve.load_klotski, OWN_LETTERS.format("-"), {}, ". for a gap"),
        (csolve.load_tiles, EIGHT_CARDS, {}, "type it as ? ? ? ?"),
        (csolve.load_tiles, EIGHT_CARDS, {"size": (3, 3)}, "type it as ? ? ? ?"),
        (csolve.load_tiles, r"{\rtf1\ansi cat/head}", {}, "save it as text"),
    ],
)
def test_the_message_names_the_way_out(load, text, options, advice):
    with pytest.raises(csolve.InputError) as error:
        load(write("typed", lines(text)), **options)
    assert advice in str(error.value)


@pytest.mark.parametrize("gap", "_0")
def test_the_classic_board_in_letters_of_ones_own_may_have_any_usual_gap(gap):
    dotted = csolve.parse_klotski(lines(OWN_LETTERS.format(".")))
    assert csolve.parse_klotski(lines(OWN_LETTERS.format(gap))) == dotted
