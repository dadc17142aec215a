"""Spaceships of any length, as paths in a graph whose states are the last slabs of a strip.

`searching` has the loop. A state's successors come from SAT in `by_sat`, or from a compiled search
in `by_tables`. Both leave out those that cannot go on for some slabs more.
"""
