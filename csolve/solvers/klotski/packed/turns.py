"""Searches that share one process. Each yields its work as it goes, counted roughly in moves tried.

Work is counted, not timed, so that the same seed gives the same answer.
"""

from collections.abc import Iterator

Work = Iterator[int]


def in_turns(*searches: Work) -> Work:
    """Run these with equal work, until all have ended."""
    spent = dict.fromkeys(searches, 0)
    while spent:
        furthest_behind = min(spent, key=lambda search: spent[search])
        work = next(furthest_behind, None)
        if work is None:
            del spent[furthest_behind]
        else:
            spent[furthest_behind] += work + 1  # Even a turn with no work lets the others catch up.
            yield work


def finish(search: Work) -> None:
    """Run a search to its end."""
    for _ in search:
        pass
