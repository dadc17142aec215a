"""Gives each of several claimants something different that it can use: a bipartite matching."""

from collections.abc import Mapping, Sequence


def assign(usable: Mapping[int, Sequence[int]]) -> dict[int, int]:
    """A different item for as many claimants as can have one. Each prefers its earlier items.

    >>> assign({1: [7, 8], 2: [7], 3: [7]})
    {2: 7, 1: 8}
    """
    owners: dict[int, int] = {}

    def serve(claimant: int, asked: set[int]) -> bool:
        """Take a free item, or one whose owner can be served with another."""
        free_first = sorted(usable[claimant], key=lambda item: item in owners)
        for item in free_first:
            if item in asked:
                continue
            asked.add(item)
            if item not in owners or serve(owners[item], asked):
                owners[item] = claimant
                return True
        return False

    for claimant in usable:
        serve(claimant, set())
    return {claimant: item for item, claimant in owners.items()}
