"""The commands for edge-matching tiles."""
