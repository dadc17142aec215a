"""Rules beyond B/S: their spellings, and their steps against Golly's."""

import random
import subprocess
from base64 import b64encode
from pathlib import Path

import pytest
from brute_force.life import TURNS, turned_block
from generators.life import rules
from helpers import write
from hypothesis import given, settings

import csolve
from csolve import InputError, LifePattern, Settings
from csolve.puzzles.life.rules.rule import rule_named
from csolve.puzzles.life.symmetry import TRANSFORMS


def test_a_pattern_takes_its_rule_as_text():
    pattern = LifePattern([(0, 0), (0, 1)], rule="B36/S23")
    assert pattern.rule == csolve.parse_life("2o!", rule="23/36").rule
    with pytest.raises(csolve.InputError, match="Generations"):
        LifePattern([], rule="B2/S/3")


LIFE_AS_MAP = (
    "MAPARYXfhZofugWaH7oaIDogBZofuhogOiAaIDogIAAgAAWaH7oaIDogGiA6ICAAIAAaIDogIAAgACAAIAAAAAAAA"
)


@pytest.mark.parametrize(
    ("text", "canonical"),
    [
        ("b3_s23-a", "B3/S23-a"),
        ("B2ceikn/S12", "B2-a/S12"),
        ("s12b2-a", "B2-a/S12"),
        ("B3aceijknqry/S2-a2a3", "B3/S23"),
        ("B4aceijkn/S4aceijknq", "B4aceijkn/S4-rtwyz"),
        ("34/2h", "B2/S34H"),
        ("b1s1v", "B1/S1V"),
        (LIFE_AS_MAP + "==", "B3/S23"),
    ],
)
def test_a_rule_is_written_in_canonical_form(text, canonical):
    rule = csolve.parse_life(f"x = 1, y = 1, rule = {text}\no!").rule
    assert str(rule) == canonical


def test_a_short_map_that_no_counts_can_spell_is_written_as_a_whole_map():
    text = "MAP" + b64encode(bytes([0x60, 0x00, 0x00, 0x00])).decode()
    rule = csolve.parse_life(f"x = 1, y = 1, rule = {text}\no!").rule
    assert len(str(rule)) == len(LIFE_AS_MAP)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("B1a/S", "no class 1a"),
        ("B5/S1V", "a cell has 4 neighbours"),
        ("B2a/S1H", "no letters"),
        (LIFE_AS_MAP[:-1], "86, 22 or 6 characters"),
        ("B2-a/S12/3", "Generations"),
        ("B3-/S", "does not know it"),
    ],
)
def test_a_bad_rule_names_its_cause(text, cause):
    with pytest.raises(InputError, match=cause):
        rule_named(text)


@given(rules())
def test_a_rule_reads_back_and_knows_its_symmetries(rule):
    assert rule_named(str(rule)) == rule
    for name in TURNS.keys() - {None}:
        same = all(rule.table[turned_block(b, name)] == rule.table[b] for b in range(512))
        assert (TRANSFORMS[name] in rule.symmetries) == same


def assert_golly_agrees(bgolly, rule):
    soup = csolve.generate_life((12, 12), 0.4, Settings(seed=1), rule=rule).text()
    # csolve writes the canonical spelling, and Golly is to read the given one.
    head, _, rest = soup.rpartition("rule = ")
    _, _, body = rest.partition("\n")
    write("ours.rle", f"{head}rule = {rule}\n{body}")
    words = [bgolly, "-q", "-q", "-m", "6", "-o", "theirs.rle", "ours.rle"]
    subprocess.run(words, check=True, capture_output=True)
    ours = csolve.run_life(csolve.load_life("ours.rle"), steps=6).pattern
    theirs = csolve.parse_life(Path("theirs.rle").read_text() + "!")
    assert (theirs.cells - theirs.box.corner).tolist() == (ours.cells - ours.box.corner).tolist()
    assert theirs.rule == ours.rule


@settings(max_examples=30)
@given(rule=rules(1))
def test_random_rules_step_as_in_golly(program, rule):
    assert_golly_agrees(program("bgolly"), str(rule))


@pytest.mark.parametrize("rule", ["MAPZ3Mtyg", "MAPFgFoF2gXgH5oF4B+gH4A6A"])
def test_the_short_maps_step_as_in_golly(program, rule):
    assert_golly_agrees(program("bgolly"), rule)


@pytest.mark.parametrize("length", [4, 16])
@pytest.mark.parametrize("seed", range(4))
def test_a_short_map_with_no_symmetry_steps_as_in_golly(program, length, seed):
    table = bytearray(random.Random(seed).randbytes(length))
    table[0] &= 0x7F  # Nothing is born in empty space.
    assert_golly_agrees(program("bgolly"), "MAP" + b64encode(table).decode().rstrip("="))


def test_the_lowest_bit_of_a_hexagonal_map_is_north():
    path = write("copy.rle", "x = 1, y = 1, rule = MAPVVVVVVVVVVVVVVVVVVVVVQ\no!")
    assert csolve.run_life(csolve.load_life(path), steps=1).pattern.cells.tolist() == [[1, 0]]
