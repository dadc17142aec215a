"""Life backwards: the clauses of one cell, and the questions built from them."""
