"""Why a sliding-block puzzle has no solution, in words."""

from collections.abc import Sequence

from csolve.base.text import plural
from csolve.puzzles.klotski.plans import Plan, replay
from csolve.puzzles.klotski.repairs import REMOVE, KlotskiRepair, candidates_of, distance_to_goal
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
        never = "but the cells that must be empty never are at the same time"
        return [f"The goal's pieces are in place {when}, {never}."]
    cells = plural(distance, "cell")
    if len(puzzle.goal) > 1:
        return [f"The goal's pieces are nearest to their places {when}: {cells} away in all."]
    name = puzzle.main_piece
    which = f"Piece {name}" if len(puzzle.stand_ins(name)) == 1 else f"A piece like {name}"
    return [f"{which} is nearest to its goal {when}: {cells} away."]


def repair_lines(
    puzzle: KlotskiPuzzle, repairs: Sequence[KlotskiRepair], metric: str, *, is_complete: bool
) -> list[str]:
    """If the list is not complete, a limit ended the search for repairs."""
    if not any(candidates_of(puzzle)):
        return ["There is nothing to take away: the goal shows every piece, and there is no wall."]
    if not repairs and is_complete:
        return ["It is not enough to remove one wall, or one piece that the goal does not show."]
    if not repairs:
        return ["A limit ended the search before it found a change that would solve it."]
    heading = "This change" if len(repairs) == 1 else "Any one of these changes"
    lines = [f"{heading} would solve it:"]
    lines += [f"  {_in_words(repair, metric)}" for repair in repairs]
    if not is_complete:
        lines.append("A limit ended the search, so there may be others.")
    return lines


def _in_words(repair: KlotskiRepair, metric: str) -> str:
    length = plural(repair.length or 0, metric)
    if repair.kind == REMOVE:
        return f"remove piece {repair.piece}: {length}"
    return f"remove the wall in row {repair.row}, column {repair.column}: {length}"
