"""A rule as a circuit of AND and XOR, so that words can step it."""

from functools import cache

from csolve.puzzles.life.rule import Rule


@cache
def diagram(rule: Rule) -> list[tuple[int, int, int]]:
    """Nodes, with the root last. Each is a place, a node, and a node to add if that place lives.

    Nodes count from 2, after the two constants. Adding is exclusive or.
    """
    nodes: dict[tuple[int, int, int], int] = {}

    def node(table: bytes, place: int) -> int:
        if place == 9:
            return table[0]
        dead, live = table[: len(table) // 2], table[len(table) // 2 :]
        change = node(bytes(a ^ b for a, b in zip(dead, live, strict=True)), place + 1)
        base = node(dead, place + 1)
        return nodes.setdefault((place, base, change), len(nodes) + 2) if change else base

    node(rule.table, 0)
    return list(nodes)
