"""The files of sliding blocks."""
