"""Searches that share one process. Each yields its work as it goes, counted roughly in moves tried.

Work is counted, not timed, so that the same seed gives the same answer.
"""

from collections.abc import Iterator

Work = Iterator[int]


def in_turns(*searches: Work) -> Work:
    """Run these with equal work, until all have ended."""
    spent = dict.fromkeys(searches, 0)
    while spent:
        search = min(spent, key=spent.__getitem__)
        if (work := next(search, None)) is None:
            del spent[search]
        else:
            spent[search] += work + 1
            yield work
