"""Files and options that resemble something else, each with its right reading or its advice."""

import io
import json
import os

import numpy as np
import pytest
from helpers import ask, lines, refusal, run, sliding, write
from PIL import Image

import csolve
from csolve import InputError, UnrecognisedError

GREY_FRAME = lines("9 9 5 5|9 9 4 5|9 9 3 5|9 9 0 2|9 5 5 3|9 5 2 0|9 5 1 5|9 2 4 4|5 4 2 1")


def test_a_saved_find_is_generation_0():
    csolve.save(csolve.search_life(csolve.LifeSearch(size=(3, 3), period=2)), "blinker.rle")
    assert csolve.search_life(csolve.load_search("blinker.rle", period=1)).status != "solved"
    assert csolve.search_life(csolve.load_search("blinker.rle", period=2)).pattern.population == 3
    assert csolve.check("blinker.rle").status == "right"


def test_a_matrix_has_the_edge_of_its_own_stator():
    blinker = write("blinker", lines("0 0 0 0 0|0 0 0 0 0|0 1 1 1 0|0 0 0 0 0|0 0 0 0 0"))
    answer = csolve.check(blinker, csolve.search_life(csolve.load_search(blinker, stator=True)))
    assert (answer.status, answer.overrides) == ("right", ())


def test_a_partial_rule_without_letters_has_births_first():
    def search(rule):
        return csolve.LifeSearch(size=(4, 4), period=4, shift=(1, 1), rule=rule)

    assert search("p3/23") == search("pB3/S23")


@pytest.mark.parametrize("rules", [{}, {"frame": True}, {"wrap": True}, {"random": True}])
def test_generated_tiles_have_the_colours_of_their_mates(rules):
    made = csolve.generate_tiles((3, 3), mates="A=B,C=D", rotate=True, **rules).puzzle
    assert {colour for tile in made.tiles for colour in tile} - {0} <= set("ABCD")
    assert "random" in rules or csolve.solve_tiles(made).status == "solved"


def test_the_red_car_keeps_its_lane():
    answer = csolve.census(sliding("oooooooooooooAAooooooooooooooooooooo"))
    assert (answer.boards, answer.unsolvable) == (5, 0)


@pytest.mark.parametrize("white", [2**12 - 1, 2**16 - 1])
def test_a_deep_grey_picture_has_its_own_white(white):
    grey = np.full((5, 5), white, np.uint16)
    grey[2, 1:4] = 0
    Image.fromarray(grey).save("deep.png")
    assert csolve.load_life("deep.png").population == 3


def test_a_deep_grey_picture_keeps_its_transparency():
    grey = np.full((5, 5), 9, np.uint16)
    grey[2, 1:4] = 0
    Image.fromarray(grey).save("deep.png", transparency=9)
    assert csolve.load_life("deep.png").population == 3


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("exif", [b"Exif\0\0MM\0*\0\0\0\x08\0\x09\1\x12", b"Exif\0\0nonsense"])
def test_a_bad_exif_block_is_passed_over(exif):
    photo = io.BytesIO()
    Image.new("L", (8, 8)).save(photo, "JPEG", exif=exif)
    with open("photo.jpg", "wb") as file:
        file.write(photo.getvalue())
    assert csolve.load_life("photo.jpg", width=4).population == 16


@pytest.mark.parametrize("options", [{}, {"width": 20}])
def test_a_heic_photo_is_told_to_convert(options):
    with open("photo.heic", "wb") as file:
        file.write(b"\0\0\0\x18ftypheic\0\0\0\0mif1heic" + bytes(200))
    with pytest.raises(InputError, match="convert it"):
        csolve.load_life("photo.heic", **options)


def test_a_comment_that_looks_like_a_setting_gets_a_note():
    tiles = csolve.parse_tiles(lines("# holes: 2,2|1 2 4|1 2 4 3|4 1 4 2"))
    assert any("holes" in note for note in tiles.notes)


@pytest.mark.parametrize(
    "text", ["4-1-3|2-_-6|7-5-8", '{"name": "Eight", "board": [[4, 1, 3], [2, 0, 6], [7, 5, 8]]}']
)
def test_other_layouts_of_a_number_puzzle(text):
    assert sliding(text) == sliding("4 1 3|2 0 6|7 5 8")


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("(4, 1, 3, 2, 0, 6, 7, 8)", "5 is missing"),
        ("ooBCCoooBooDAABooDoEEEoDooooFoGGooFo|oooooooooBooAAoBoooooooooooooooooooo", "--batch"),
    ],
)
def test_a_sliding_file_is_told_what_it_lacks(text, cause):
    with pytest.raises(InputError, match=cause):
        sliding(text)


def test_another_dialect_is_shown_a_board_that_csolve_reads():
    with pytest.raises(UnrecognisedError) as raised:
        sliding("6 6|6|..ABB.|..A..C|PPA..CK|.DDD.C|....E.|FF..E.")
    shown = [line for line in str(raised.value).splitlines() if line.startswith("  ")]
    assert csolve.solve_klotski(csolve.parse_klotski("\n".join(shown))).status == "solved"


@pytest.mark.slow
def test_a_frame_of_another_colour_is_named():
    advice = "--rim 9 --rotate"
    assert advice in refusal("tiles", write("grey", GREY_FRAME))
    assert advice in run("tiles", "grey", "--sides", "trbl").stdout.replace("\n", " ")
    assert ask("tiles", "grey", "--sides", "trbl", *advice.split())["status"] == "solved"


def test_the_advice_on_an_odd_half_works():
    cards = lines("cow head,pig head,dog head,dog tail|cow tail,dog head,cow head,pig rump") * 2
    with pytest.raises(InputError, match=r'mates="halves".*mates="equal"` with `sides'):
        csolve.parse_tiles(cards)
    assert csolve.parse_tiles(cards, mates="halves").mate_of["pig rump"] == "pig head"
    assert csolve.parse_tiles(cards, mates="equal", sides="trbl").mates == "equal"


@pytest.mark.slow
@pytest.mark.parametrize(
    ("words", "advice"),
    [
        ("life search blinker --period 2", "--size"),
        ("generate klotski ane-rouge --length 150", "--rotate"),
        ("klotski pennant --memory 250", "250M"),
    ],
)
def test_a_miss_names_the_option_that_helps(words, advice):
    done = run(*words.split())
    assert done.returncode
    assert advice in done.stdout + done.stderr


def test_a_search_pattern_is_drawn_with_its_dead_rows():
    def height(rows):
        csolve.draw(csolve.parse_search(lines(f"{rows}||{rows}")), "asked.png")
        return Image.open("asked.png").height

    assert height("0 0|* *|* *") == height("* *|* *|* *") > height("* *|* *")


def test_check_counts_wrong_cells_and_not_its_lines():
    dots = [(row, column) for row in range(0, 30, 3) for column in range(0, 30, 3)]
    answer = csolve.check(csolve.LifePattern(dots), text="x = 1, y = 1\no!")
    assert (len(answer.faults), answer.unlisted_faults) == (20, 80)


@pytest.mark.slow
@pytest.mark.parametrize(
    "words",
    [
        "klotski pennant --engine search",
        "tiles tetravex-4x4 --engine search",
        "life run glider --engine hashlife --steps 1000",
        "life parent block --closest --engine search",
    ],
)
def test_the_kernels_run_though_numba_is_told_not_to_compile(words):
    done = run(*words.split(), "--json", env=os.environ | {"NUMBA_DISABLE_JIT": "1"})
    assert json.loads(done.stdout)["status"] == "solved"
