"""Bounded planning on a SAT solver. `planning` chooses among the strategies."""
