"""The check of a saved board."""

from collections.abc import Iterator

from csolve.formats.records import Record, solutions_of
from csolve.formats.tiles.boards import (
    PlacedRows,
    contradictions,
    faces_in,
    in_cells,
    parse_board,
    placed_rows,
)
from csolve.puzzles.grid import place_name
from csolve.puzzles.tiles.checking import board_faults, fit_the_cells, matches, piece_faults
from csolve.puzzles.tiles.rules import Faces, TilePuzzle
from csolve.tasks.family import Judgement


def judge(puzzle: TilePuzzle, record: Record | None, text: str, options: Record) -> Judgement:
    """A JSON answer of `best` may have clashes, and must count its matches right."""
    if record is None:
        faces, note = parse_board(text, puzzle, options.get("sides"))
        return _judgement(puzzle, faces, board_faults(puzzle, faces), note=note)
    is_scored = "matched" in record
    solutions = solutions_of(record, "board")
    boards = [placed_rows(solution) for solution in solutions]
    faults = [fault for solution in solutions for fault in contradictions(solution)]
    for rows in boards:
        faults += _faults_of_rows(puzzle, rows, may_clash=is_scored)
    faces = faces_in(puzzle, boards[0])
    if is_scored and not faults and record["matched"] != matches(puzzle, faces):
        faults = [f"the board matches {matches(puzzle, faces)} edges, not {record['matched']}"]
    return _judgement(puzzle, faces, list(dict.fromkeys(faults)), is_scored=is_scored)


def _judgement(
    puzzle: TilePuzzle, faces: Faces, faults: list[str], *, note: str = "", is_scored: bool = False
) -> Judgement:
    if not fit_the_cells(puzzle, faces):
        return Judgement("", faults)
    matched = matches(puzzle, faces)
    score = f"the board matches {matched} of {len(puzzle.edges)} inner edges"
    placed = sum(face is not None for face in faces)
    is_partial = placed < len(faces)
    if is_partial:
        claim = f"the partial board has no fault, with {placed} of {len(faces)} tiles placed"
    else:
        claim = score if is_scored else "the board solves the puzzle"
    notes = [note] if note else []
    if faults or is_partial:
        legal = "" if piece_faults(puzzle, faces) else ", and every tile lies where it may"
        notes.append(f"{score.capitalize()}{legal}.")
    return Judgement(claim, faults, faces, tuple(notes), matched)


def _faults_of_rows(puzzle: TilePuzzle, rows: PlacedRows, *, may_clash: bool) -> list[str]:
    faces = faces_in(puzzle, rows)
    if [len(row) for row in rows] != [puzzle.columns] * puzzle.rows:
        return [f"the board is not {puzzle.rows}x{puzzle.columns}"]
    if sum(placed is not None for row in rows for placed in row) > sum(map(bool, faces)):
        return ["a tile lies where the board has no cell"]
    if not fit_the_cells(puzzle, faces):
        return piece_faults(puzzle, faces)
    faults_of = piece_faults if may_clash else board_faults
    return [*faults_of(puzzle, faces), *_numbering_faults(puzzle, rows)]


def _numbering_faults(puzzle: TilePuzzle, rows: PlacedRows) -> Iterator[str]:
    """A JSON answer also says which piece lies in each cell, and how it is turned."""
    used = set()
    for cell, placed in zip(puzzle.cells, in_cells(puzzle, rows), strict=True):
        where = place_name(cell)
        if placed is None:
            yield f"{where} is empty"
            continue
        piece, turns, face = placed
        if piece in used or not 1 <= piece <= len(puzzle.tiles):
            yield f"{where}: piece {piece} is used twice or does not exist"
        elif turns not in puzzle.turns or not puzzle.as_typed(placed).can_show(face):
            yield f"{where}: this is not piece {piece} with {turns} turns"
        if not puzzle.reuse:
            used.add(piece)
