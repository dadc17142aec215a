"""The files that state a Life search: search patterns, saved finds, seeds and backgrounds."""
