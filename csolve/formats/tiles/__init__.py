"""The files of edge-matching tiles."""
