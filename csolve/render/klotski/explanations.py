"""Why a sliding-block puzzle has no solution, in words."""

from collections.abc import Sequence

from csolve.base.text import plural
from csolve.puzzles.klotski.plans import Plan, replay
from csolve.puzzles.klotski.repairs import KlotskiRepair, distance_to_goal
from csolve.puzzles.klotski.rules import KlotskiPuzzle


def reach_lines(reachable: int | None, stuck: Sequence[str] | None) -> list[str]:
    sentences = []
    if reachable is not None:
        sentences.append(f"It can reach {plural(reachable, 'position')}, the start included.")
    if stuck:
        which = "Piece" if len(stuck) == 1 else "Pieces"
        sentences.append(f"{which} {', '.join(stuck)} can never move.")
    elif stuck is not None:
        sentences.append("Every piece can move.")
    return [" ".join(sentences)] if sentences else []


def nearest_lines(puzzle: KlotskiPuzzle, nearest: Plan | None, metric: str) -> list[str]:
    if nearest is None or not puzzle.goal:
        return []
    distance = distance_to_goal(puzzle, replay(puzzle, nearest)[-1])
    when = f"after {plural(len(nearest), metric)}" if nearest else "at the start"
    if not distance:
        return [f"The goal's pieces are in place {when}, but never with the cells empty."]
    cells = plural(distance, "cell")
    if len(puzzle.goal) == 1 and not puzzle.alike:
        return [f"Piece {puzzle.main_piece} is nearest to its goal {when}: {cells} away."]
    return [f"The goal's pieces are nearest to their places {when}: {cells} away in all."]


def repair_lines(repairs: Sequence[KlotskiRepair], metric: str, *, is_complete: bool) -> list[str]:
    if not repairs:
        return ["No one piece or wall can be taken away to solve it."] if is_complete else []
    lines = ["This change would solve it:"]
    if len(repairs) > 1:
        lines = ["Any one of these changes would solve it:"]
    for repair in repairs:
        wall = f"the wall in row {repair.row}, column {repair.column}"
        what = wall if repair.piece is None else f"piece {repair.piece}"
        lines.append(f"  remove {what}: {plural(repair.length or 0, metric)}")
    return lines
