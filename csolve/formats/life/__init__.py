"""The files of Life."""
