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


@pytest.mark.parametrize(
    ("encoding", "title"),
    [
        ("gbk", "华容道：横刀立马，曹操要从下面的出口逃走"),  # noqa: RUF001
        ("shift_jis", "箱入り娘を玄関から外へ出してください"),
        ("cp1251", "Рыжий осёл должен выйти через нижние ворота"),
    ],
)
def test_a_national_encoding_is_guessed_and_named(encoding, title):
    Path("board").write_bytes(f"name: {title}\n{FOURTEEN_STEPS}".encode(encoding))
    puzzle = csolve.load_klotski("board")
    assert puzzle.title == title
    assert any("--charset" in note for note in puzzle.notes)


@given(st.sampled_from(["cp1252", "cp850", "koi8-r", "big5", "utf-16-be"]), st.data())
def test_a_stated_charset_is_taken(encoding, data):
    letters = [letter for letter in "éüЖя曹" if letter.encode(encoding, "ignore")]
    title = data.draw(st.text(letters, min_size=1, max_size=5))
    Path("board").write_bytes(f"name: {title}\n{FOURTEEN_STEPS}".encode(encoding))
    assert csolve.load_klotski("board", charset=encoding).title == title


@pytest.mark.parametrize(("charset", "cause"), [("utf-8", "line 2"), ("rot13", "unknown")])
def test_a_charset_that_does_not_fit_is_named(charset, cause):
    Path("board").write_bytes(f"\nname: été\n{FOURTEEN_STEPS}".encode("cp1252"))
    with pytest.raises(InputError, match=cause):
        csolve.load_klotski("board", charset=charset)


def test_a_late_accent_is_read():
    write("late.rle", "#C a long comment\n" * 15_000 + "#N Jérôme\nx = 3, y = 1\n3o!\n")
    assert csolve.load_life("late.rle").title == "Jérôme"


def test_a_refusal_names_a_guessed_encoding_too():
    Path("board").write_bytes("ÖÜ.\nÖ\ngoal:\n...\n.AA\n".encode("cp1252"))
    with pytest.raises(InputError, match="--charset"):
        csolve.load_klotski("board")
