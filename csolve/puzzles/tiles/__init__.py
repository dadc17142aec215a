"""The rules of edge-matching tiles."""
