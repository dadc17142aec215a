"""Tiles as people own them: words, mates, rims, links, and the work on a best board."""

import json
from dataclasses import replace
from itertools import islice
from pathlib import Path

import pytest
from brute_force.tiles import boards
from generators.tiles import tile_puzzles
from helpers import TESTS, ask, planted, refusal, run, write
from hypothesis import given, settings
from hypothesis import strategies as st

import csolve
from csolve import InputError, Settings
from csolve.formats.tiles.links import format_link
from csolve.formats.tiles.writing import format_board
from csolve.puzzles.tiles.domains import Domains
from csolve.puzzles.tiles.rules import Tile, clashes, piece_faults
from csolve.render.palette import NAMED_COLOURS
from csolve.render.tiles.marks import marks_of
from csolve.solvers.tiles.regions import Regions

FARMYARD = csolve.load_tiles("farmyard")
WANG = "1 1 1 1\n1 2 1 1\n1 1 1 2\n"  # Each row is a string of 1s and 2s with no 22.


def respelled(spell):
    return [[spell(*side.split("/")) for side in tile] for tile in FARMYARD.tiles]


def signed(animal, half):
    return "cdhp".index(animal[0]) + 1 if half == "head" else -1 - "cdhp".index(animal[0])


def legespiel():
    pictures = "".join(
        f'<picture id="{n}" name="p {n}" matchWithIds="{-n}"/>\n' for n in range(-4, 5) if n
    )
    cards = "".join(
        '<card north="{}" east="{}" south="{}" west="{}"/>\n'.format(*t) for t in respelled(signed)
    )
    size = "<numberOfRows>3</numberOfRows><numberOfColumns>3</numberOfColumns>"
    return f"<game>{size}\n{pictures}{cards}</game>"


def rows(tiles, between=" "):
    return "".join(between.join(map(str, tile)) + "\n" for tile in tiles)


SPELLINGS = {
    "halves": rows(FARMYARD.tiles, ", "),
    "signs": rows(respelled(signed)),
    "a side": "3\n" + rows(respelled(signed)),
    "case": rows(respelled(lambda a, half: a[0].upper() if half == "head" else a[0]), ""),
    "listed": "# mates: ch=ct,dh=dt,hh=ht,ph=pt\n" + rows(respelled(lambda a, h: a[0] + h[0])),
    "sheet": "ID;West;North;East;South\n"
    + rows(([f"no {n}", t.left, *t[:3]] for n, t in enumerate(FARMYARD.tiles)), ";"),
    "lettered names": "id top right bottom left\n"
    + rows([name, *tile] for name, tile in zip("abcdefghi", respelled(signed), strict=True)),
    "an empty last column": "top,bottom,left,right,notes\n"
    + rows(([t[0], t[2], t[3], t[1], ""] for t in respelled(signed)), ","),
    "sides in the title": "Top edge,Bottom edge,Left edge,Right edge\n"
    + rows(([t[0], t[2], t[3], t[1]] for t in FARMYARD.tiles), ","),
    "initials": "U D L R\n" + rows([t[0], t[2], t[3], t[1]] for t in respelled(signed)),
    "a numbered list": "My nine farm cards\n3x3\n"
    + "".join(f"Card {n}: {', '.join(tile)}\n" for n, tile in enumerate(FARMYARD.tiles, 1)),
    "bullets": "".join(f"- {tuple(tile)}\n" for tile in respelled(signed)),
    "python": f"cards = {respelled(signed)}",
    "json": json.dumps({"width": 3, "height": 3, "pieces": respelled(signed)}),
    "legespiel": legespiel(),
}


@pytest.mark.parametrize("name", SPELLINGS)
def test_one_toy_in_each_spelling_solves_saves_and_checks(name):
    puzzle = csolve.load_tiles(write("toy", SPELLINGS[name]))
    answer = csolve.solve_tiles(puzzle, count=True)
    assert (answer.count, answer.distinct) == (4, 1)
    for path in ("board.txt", "board.json"):
        csolve.save(answer, path)
        checked = csolve.check("toy", path, strict=True)
        assert (checked.status, checked.matched) == ("right", 12)
    csolve.save(puzzle, "again")
    assert csolve.load_tiles("again") == puzzle


@settings(max_examples=150)
@given(tile_puzzles())
def test_any_puzzle_and_its_boards_read_back(puzzle):
    csolve.save(puzzle, "puzzle")
    assert csolve.load_tiles("puzzle") == puzzle
    for board in islice(boards(puzzle), 2):
        text = format_board(puzzle, [Tile(*face) for face in board])
        assert csolve.check("puzzle", text=text).status == "right"


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ("/head", "/haed", "line 3: .*haed' has no mate"),
        ("/head ", " ", "line 3: .* has no mate"),
    ],
)
def test_a_slip_in_a_half_is_named_with_its_line(old, new, cause):
    with pytest.raises(InputError, match=cause):
        csolve.parse_tiles(csolve.example("farmyard").replace(old, new, 1))


def test_a_tile_that_starts_with_c_is_no_comment():
    assert len(csolve.parse_tiles("c b 0 0\n0 0 B C\n0 0 b C\n0 c B 0\n").tiles) == 4
    assert len(csolve.parse_tiles("c 1 2 3\n1 1 4\n1 2 3 4\n").tiles) == 1


@pytest.mark.parametrize(
    "text",
    [
        "red red red red\nblue tan tan tan\ntan blue tan tan\ntan tan tan tan",
        "top right bottom left\nred pink grey tan\n1 2 3 4\n1 2 3 4\n1 1 1 1",
        "Puzzle 1 of 3\n# rim: grey\n# mates: none\n# wrap: 80\n"
        "2 2\n0 1 2 0\n0 0 3 1\n2 4 0 0\n3 0 0 4",
    ],
)
def test_tiles_titles_and_comments_are_told_apart(text):
    assert len(csolve.parse_tiles(text, sides="nesw").tiles) == 4


def test_a_sheet_with_an_empty_column_or_an_error_loses_no_tile():
    with pytest.raises(InputError, match="line 2: this row has 4 fields"):
        csolve.parse_tiles("ID,top,right,bottom,left\n1,2,3,4,\n")
    with pytest.raises(InputError, match="line 3: '#N/A'"):
        csolve.parse_tiles("top,right,bottom,left\n1,2,3,4\n#N/A,2,3,4\n")


def test_a_slip_in_the_header_or_the_mates_is_refused():
    with pytest.raises(InputError, match="line 1: this line names some sides"):
        csolve.parse_tiles("top,botom,left,right\n" + SPELLINGS["signs"])
    with pytest.raises(InputError, match="needs colours such as owl/head"):
        csolve.parse_tiles(SPELLINGS["halves"].replace("/", ""), mates="halves")


def test_a_misspelt_picture_gets_a_note():
    first = FARMYARD.tiles[0].top
    puzzle = csolve.parse_tiles(csolve.example("farmyard").replace(first, f"x{first}", 1))
    assert f"The colour 'x{first}' on line 3 has no mate." in puzzle.notes


@pytest.mark.parametrize("engine", ["sat", "cpsat", "search"])
@pytest.mark.parametrize(
    ("rules", "count"),
    [((), 8**2), (("--wrap",), 4**2), (("--rim", 1), 3**2), (("--rim", "any"), 3**2)],
)
def test_wang_tiles_are_counted_and_the_answer_checks(engine, rules, count):
    words = write("wang", WANG), "--sides", "nesw", "--reuse", "--size", "2x3", *rules
    answer = ask("tiles", *words, "--count", "--engine", engine, "-o", "answer.json")
    assert answer["count"] == count
    assert answer["placements" if engine == "search" else "conflicts"] >= 0
    assert ask("check", "wang", "answer.json")["status"] == "right"


def test_the_text_and_the_picture_use_the_users_words():
    said = run("tiles", write("toy", SPELLINGS["sheet"]), "--picture", "toy.svg").stdout
    assert "Row 3, column 3: card no " in said
    assert ">hen<" in Path("toy.svg").read_text()
    marks = marks_of(FARMYARD)
    assert marks["cat/head"].fill == marks["cat/tail"].fill != marks["dog/head"].fill
    assert marks["cat/head"].half == -marks["cat/tail"].half != 0
    spare = csolve.TilePuzzle(1, 1, [("red", "dark blue", "x", "x")] * 2)
    assert marks_of(spare)["red"].fill == NAMED_COLOURS["red"]
    csolve.save(spare, "spare")
    assert "Not used: 2." in run("tiles", "spare").stdout


def test_a_link_in_other_colours_is_renumbered_or_blamed():
    answer = csolve.solve_tiles(puzzle := csolve.load_tiles("framed-6x6"), link=True)
    assert csolve.check(puzzle, text=answer.link).matched == 60
    assert csolve.solve_tiles(csolve.parse_tiles(answer.link), count=True).count == 4
    head, _, edges = answer.link.rpartition("=")
    swapped = edges.translate(str.maketrans("bcdef", "dfbce"))
    checked = csolve.check(puzzle, text=f"{head}={swapped}")
    assert (checked.status, "renumbered" in checked.notes[0]) == ("right", True)
    with pytest.raises(InputError, match="numbers the colours differently"):
        csolve.check(puzzle, text=f"{head}={edges.replace('b', 'z').replace('c', 'z')}")
    assert "equal --mates" in refusal("tiles", "farmyard", "--link")


def scrambled(side, colours):
    puzzle = planted(side, colours, rotate=True)
    return puzzle, list(puzzle.tiles)


def test_regions_mend_a_board_by_the_rules():
    puzzle, faces = scrambled(5, 6)
    domains = Domains(puzzle, anchor=False)
    regions, board = Regions(domains, Settings(engine="sat")), tuple(map(domains.number.get, faces))
    costs = [len(clashes(puzzle, faces))]
    while len(costs) < 15 and costs[-1]:
        faces = domains.faces(board := regions.refilled(board))
        assert not piece_faults(puzzle, faces)
        costs.append(len(clashes(puzzle, faces)))
    assert costs == sorted(costs, reverse=True)
    assert 2 * costs[-1] < costs[0]


@pytest.mark.parametrize("engine", ["auto", "sat", "cpsat", "search"])
def test_best_starts_from_a_board_and_holds_nothing(engine):
    puzzle, faces = scrambled(3, 9)
    write("first", format_link(puzzle, faces))
    answer = csolve.solve_tiles(puzzle, Settings(engine=engine), best=True, from_board="first")
    assert (answer.matched, answer.optimal, answer.engine != "given") == (12, True, True)
    again = csolve.solve_tiles(puzzle, Settings(engine=engine), best=True, from_board=answer)
    assert (again.engine, again.board) == ("given", answer.board)


def test_best_resumes_from_its_checkpoint_and_verifies_it():
    words = "tiles", "mismatch-3x3", "--best", "--checkpoint", "ledger"
    write("ledger", stored := (TESTS / "stored" / "best-checkpoint-1.jsonl").read_text())
    answer = ask(*words)
    assert (answer["matched"], answer["optimal"]) == (10, True)
    assert Path("ledger").read_text().splitlines()[-1] == stored.splitlines()[-1]
    write("ledger", stored.replace('["tile",1,1,', '["tile",1,2,'))
    assert "the checkpoint is damaged" in refusal(*words)


def test_a_family_in_heules_format_has_no_twins_and_keeps_its_board():
    words = "--size", 6, "--colours", 3, "--rim-colours", 3, "--rotate", "--frame", "--no-twins"
    run("generate", "tiles", *words, "--planted", "board", "--output-format", "heule", "-o", "new")
    puzzle = csolve.load_tiles("new")
    assert (Path("new").read_text()[:2], len(set(map(puzzle.kind, puzzle.tiles)))) == ("0\n", 36)
    assert {c for tile in puzzle.tiles if 0 not in tile for c in tile} <= {1, 2, 3}
    assert {c for tile in puzzle.tiles if tile.count(0) == 2 for c in tile} <= {0, 4, 5, 6}
    assert ask("check", "new", "board")["matched"] == 60


@given(
    st.sampled_from(["equal", "sign", "case", "halves", "1=2"]),
    st.sampled_from(
        [{}, {"frame": True}, {"rim": "any"}, {"wrap": True}, {"spare": 2}, {"reuse": True}]
    ),
    st.integers(0, 99),
)
def test_a_planted_board_solves_its_puzzle(mates, rules, seed):
    made = csolve.generate_tiles(
        (2, 3), 3, Settings(seed=seed), rotate=seed % 2 == 1, mates=mates, **rules
    )
    csolve.save(made, "new")
    assert csolve.check("new", made.solution()).status == "right"


def test_the_encoding_of_an_export_is_as_asked():
    for encoding, fact in (("position", '["tile",'), ("neighbours", '["column",')):
        csolve.export_tiles(FARMYARD, "formula", encoding=encoding)
        assert fact in Path("formula").read_text()
        assert csolve.solve_tiles(FARMYARD, count=True, encoding=encoding).count == 4
    with pytest.raises(InputError, match="no `rim` or `wrap`"):
        csolve.export_tiles(replace(FARMYARD, wrap=True), "formula", encoding="neighbours")
