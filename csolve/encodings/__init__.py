"""Puzzle to formula, and model to solution. Nothing here solves anything."""
