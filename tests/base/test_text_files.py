"""Bytes become text: encodings, and archives that are damaged or too large."""

import gzip
from pathlib import Path

import pytest
from helpers import FOURTEEN_STEPS, write
from hypothesis import given, settings
from hypothesis import strategies as st
from samples import DEFAULT

import csolve
from csolve import InputError


@pytest.mark.parametrize(
    "encoding", ["cp1252", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-32"]
)
def test_a_title_survives_in_any_encoding(encoding):
    title = "L\u2019Âne Rouge, été 2009"
    Path("board").write_bytes(f"name: {title}\n{FOURTEEN_STEPS}".encode(encoding))
    assert csolve.load_klotski("board").title == title


@settings(max_examples=100)
@given(st.lists(st.sampled_from("éàü■□🟥🟦曹÷°A"), min_size=1, max_size=3, unique=True))
def test_utf_8_is_never_taken_for_anything_else(names):
    row = "".join(names)
    puzzle = csolve.load_klotski(write("board", f"{row}.\ngoal:\n.{row}\n"))
    assert set(puzzle.pieces) == set(names)


def test_a_decompression_bomb_is_refused():
    bomb = gzip.compress(b"\n" * 2**20) * 2000
    Path("bomb.gz").write_bytes(bomb)
    with pytest.raises(InputError, match="too large"):
        csolve.load_life("bomb.gz")
    Path("formula.gz").write_bytes(gzip.compress(b"c csolve formula 1\n") + bomb)
    with pytest.raises(InputError, match="too large"):
        csolve.decode("formula.gz", "bomb.gz")


def test_a_damaged_archive_is_refused():
    Path("cut.gz").write_bytes(gzip.compress(DEFAULT.encode())[:-9])
    with pytest.raises(InputError, match="damaged"):
        csolve.load_tiles("cut.gz")
