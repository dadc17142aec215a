"""The rules of Life and its relatives."""
