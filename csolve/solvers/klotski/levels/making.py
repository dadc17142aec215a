"""The engine for levels: a search over clusters, and a census where that is quicker.

Only the census sees every board, so only it can prove that there is none, or no harder one.
"""

import math
from collections.abc import Iterator
from random import Random

import numpy as np

from csolve.formats.klotski.board_formats import parse_klotski
from csolve.solvers.klotski.exhaustive.census import by_distance
from csolve.solvers.klotski.exhaustive.layers import Layers
from csolve.solvers.klotski.levels.breeding import Breeder
from csolve.solvers.klotski.levels.cluster import Cluster
from csolve.solvers.klotski.levels.pack import Pack
from csolve.solvers.klotski.levels.tray import Board, Tray
from csolve.solvers.klotski.packed.memory import memory_for_positions
from csolve.solvers.klotski.packed.space import Space
from csolve.solvers.klotski.question import Survey, Totals, WantedLevels
from csolve.solvers.reporter import Reporter
from csolve.solvers.runtime.compiling import require_compiled
from csolve.solvers.settings import Settings

_QUICK_CENSUS = 5_000_000  # boards. A larger one waits until the search has done as much work.
_WORK_A_BOARD = 4  # A board of the census takes as long as so many positions of a cluster.
_WORK_A_TRY = 100  # in positions, apart from those of its cluster
_BYTES_A_BOARD = 64
_SAMPLES = 200
_HOPELESS_CENSUS = 1e15
_ROOM_FOR_A_LEVEL = 256  # Without its idle pieces, a level may be so many times as large.


def make_levels(wanted: WantedLevels, settings: Settings, report: Reporter) -> None:
    require_compiled("klotski", report)
    memory = memory_for_positions(settings)
    rng = Random(settings.seed)
    tray = Tray(wanted)
    cluster = Cluster(tray, memory / 2)
    pack = Pack(wanted, tray, cluster, rng, report)
    boards = math.inf if tray.varies else _size_of_census(tray)
    if boards > _QUICK_CENSUS:
        work = boards * _WORK_A_BOARD if boards * _BYTES_A_BOARD < memory else math.inf
        _search(Breeder(tray, cluster, rng), cluster, pack, rng, work, report)
    if not pack.is_full:
        _choose_from_census(wanted, tray, pack, rng, memory, report)


def _search(
    breeder: Breeder, cluster: Cluster, pack: Pack, rng: Random, work: float, report: Reporter
) -> None:
    """Each level of a pack comes from a population of its own, so that no two look alike."""
    tries = 0
    record = 0
    while not pack.is_full:
        for longest in breeder.population():
            tries += 1
            record = max(record, longest)
            if cluster.work + tries * _WORK_A_TRY > work:
                return
            if report.due():
                report.progress(f"{tries:,} boards tried, the longest takes {record}")
            if (length := pack.longest_wanted(longest)) is None:
                continue
            start = cluster.board(rng.choice(cluster.at_distance(length)))
            if pack.offer(start, length, breeder.limit * _ROOM_FOR_A_LEVEL) and pack.has_lengths:
                break


def _size_of_census(tray: Tray) -> float:
    """Knuth's estimate of the boards that a census lays, with those that lack some pieces."""
    rng = Random(0)
    pieces = [(stock, laid) for stock in tray.stocks for laid in range(stock.pieces)]
    total = 0.0
    for _ in range(_SAMPLES):
        occupied = 0
        boards = 1.0
        for stock, laid in pieces:
            free = [tray.masks[place] for place in stock.places if not tray.masks[place] & occupied]
            if not free:
                break
            occupied |= rng.choice(free)
            boards *= len(free) / (laid + 1)
            total += boards
            if total > _HOPELESS_CENSUS:
                return math.inf
    return total / _SAMPLES


def _choose_from_census(
    wanted: WantedLevels, tray: Tray, pack: Pack, rng: Random, memory: float, report: Reporter
) -> None:
    """The longest levels come first, since the fewest clusters can supply them."""
    totals = Totals()
    survey = Survey(wanted.puzzle, wanted.puzzle.metric, wanted.rotate)
    spaces = []
    for space, layers in by_distance(survey, totals, memory, report):
        layers.shrink()
        spaces.append((space, layers))
    longest = max(+totals.distances, default=-1)
    report.details(longest)
    most = longest
    while (length := pack.longest_wanted(most)) is not None:
        for board in _in_random_order(tray, spaces, length, rng):
            if pack.offer(board, length, math.inf) and pack.longest_wanted(length) != length:
                break
        most = length - 1
    report.exhausted()


def _in_random_order(
    tray: Tray, spaces: list[tuple[Space, Layers]], distance: int, rng: Random
) -> Iterator[Board]:
    """All boards at this distance.

    Each is drawn by reservoir sampling over the spaces. Their boards are sorted first, so that a
    seed gives the same board in every release.
    """
    left = []
    for space, layers in spaces:
        if distance < len(layers) and layers.size(distance):
            rows = space.unpack(layers[distance])
            left.append(tray.numbers_of(space.places)[rows[np.lexsort(rows.T)]])
    while left := [rows for rows in left if len(rows)]:
        seen = 0
        for index, rows in enumerate(left):
            seen += len(rows)
            if (row := rng.randrange(seen)) < len(rows):
                chosen = index, row
        index, row = chosen
        yield left[index][row].tolist()
        left[index][row] = left[index][-1]
        left[index] = left[index][:-1]


def warm_up() -> None:
    tray = Tray(WantedLevels(parse_klotski("A.\ngoal:\n.A"), ()))
    Cluster(tray, math.inf).rate(tray.start, math.inf)
