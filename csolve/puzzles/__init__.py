"""The rules: immutable values, legal moves and answer checkers. No solver, no I/O."""
