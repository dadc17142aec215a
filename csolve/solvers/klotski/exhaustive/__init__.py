"""Exact search: breadth-first layers, and the counts, bounds and censuses made from them."""
