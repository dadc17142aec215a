"""The commands for sliding blocks."""
