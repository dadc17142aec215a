"""A best-first search for clusters with long solutions.

Every cluster found is kept, by its hardest board. The next try changes a piece or two of the most
promising one. A board's promise is its length, and it wears off a little with each try.
"""

import heapq
from collections.abc import Iterator
from random import Random

from csolve.solvers.klotski.levels.cluster import TOO_LARGE, UNSOLVABLE, Cluster
from csolve.solvers.klotski.levels.tray import Board, Stock, Tray

_WEAR = 0.994
_FRESH_SHARE = 0.02  # of the tries start from a random board
# A population that is stuck rarely recovers. So most are short, and every fourth one is long.
_TRIES_A_POPULATION = 2**14
_LENGTHS = (1, 1, 1, 4)
_TRIES_TO_PACK = 20
# Larger clusters are given up. The limit doubles whenever it stops most of a sample of tries.
_FIRST_LIMIT = 2**13
_SAMPLE = 64


class Breeder:
    """`limit` is the size of the largest cluster that it explores."""

    def __init__(self, tray: Tray, cluster: Cluster, rng: Random) -> None:
        self._tray = tray
        self._cluster = cluster
        self._rng = rng
        self._scores = tray.rules.score.tolist()
        self._extra_places = [
            place for stock in tray.stocks if stock.is_extra for place in stock.places
        ]
        self.limit = _FIRST_LIMIT
        self._finished = 0  # populations that have used all their tries
        self._were_too_large: list[bool] = []

    def population(self) -> Iterator[int]:
        """After each try, the length of its cluster, or `UNSOLVABLE` if it gave no new one."""
        promising: list[tuple[float, tuple[int, ...]]] = []
        tried: set[int] = set()
        known: set[tuple[int, ...]] = set()
        for _ in range(_TRIES_A_POPULATION * _LENGTHS[self._finished % len(_LENGTHS)]):
            if promising and self._rng.random() > _FRESH_SHARE:
                promise, parent = promising[0]
                heapq.heapreplace(promising, (promise * _WEAR, parent))
                board = self._changed(list(parent))
            else:
                board = self._fresh()
            length = UNSOLVABLE
            if board and (mark := hash((self.limit, *sorted(board)))) not in tried:
                tried.add(mark)
                length = self._rate(board)
            if length < 0 or (hardest := tuple(self._cluster.hardest())) in known:
                yield UNSOLVABLE
                continue
            known.add(hardest)
            heapq.heappush(promising, (-length - 1, hardest))
            yield length
        self._finished += 1

    def _rate(self, board: Board) -> int:
        length = self._cluster.rate(board, self.limit)
        self._were_too_large.append(length == TOO_LARGE)
        if len(self._were_too_large) == _SAMPLE:
            if sum(self._were_too_large) > _SAMPLE * 3 // 4:
                self.limit *= 2
            self._were_too_large.clear()
        return length

    def _fresh(self) -> Board:
        """A random board, which is won if that comes easily. Extra pieces nearly fill the tray."""
        tray = self._tray
        stocks = [stock for stock in tray.stocks if not (tray.varies and stock.is_extra)]
        stocks.sort(key=lambda stock: stock.is_extra)
        pieces = [stock for stock in stocks for _ in range(stock.pieces)]
        for _ in range(_TRIES_TO_PACK):
            if board := self._with([], pieces, towards_goal=True):
                break
        else:
            board = [place for place in tray.start if tray.stock_of[place] in stocks]
        if tray.varies:
            fixed = len(board)
            while self._add_extra(board):
                pass
            del board[max(fixed, len(board) - self._rng.randint(0, 2)) :]
        return board

    def _changed(self, board: Board) -> Board:
        """Lay a few pieces anew. Where their number may vary, some are only added or removed."""
        tray, rng = self._tray, self._rng
        if not tray.varies:
            lifted = rng.sample(board, min(len(board), rng.randint(1, 3)))
            rest = [place for place in board if place not in lifted]
            return self._with(rest, [tray.stock_of[place] for place in sorted(lifted)])
        count = rng.randint(1, 2)
        removed, added = rng.choice([(0, 1), (count, 0), (count, count), (count, count)])
        extras = [place for place in board if tray.stock_of[place].is_extra]
        for place in rng.sample(extras, min(removed, len(extras))):
            board.remove(place)
        for _ in range(added):
            self._add_extra(board)
        return board

    def _with(self, board: Board, pieces: list[Stock], *, towards_goal: bool = False) -> Board:
        """The board with a piece of each of these stocks added. It is empty if one did not fit."""
        for stock in pieces:
            places = self._free(board, stock.places)
            if not places:
                return []
            if towards_goal:
                best = max(self._scores[place] for place in places)
                places = [place for place in places if self._scores[place] == best]
            board.append(self._rng.choice(places))
        return board

    def _add_extra(self, board: Board) -> bool:
        places = self._free(board, self._extra_places)
        has_room = bool(places) and len(board) < self._tray.most_pieces
        if has_room:
            board.append(self._rng.choice(places))
        return has_room

    def _free(self, board: Board, places: range | list[int]) -> list[int]:
        masks = self._tray.masks
        occupied = sum(masks[place] for place in board)
        return [place for place in places if not masks[place] & occupied]
