"""Plain reference programs. They import nothing of csolve."""
