"""The rules of sliding blocks."""
