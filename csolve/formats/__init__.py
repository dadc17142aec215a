"""Text to puzzle and back, DIMACS, and the other files that csolve reads and writes."""
