"""Puzzles and answers as terminal text and as pictures."""
