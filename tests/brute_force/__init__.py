"""The right answers for small puzzles, by trying everything. No logic is shared with csolve."""
