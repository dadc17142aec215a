"""The engines for edge-matching tiles."""
