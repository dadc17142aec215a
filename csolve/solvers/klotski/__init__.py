"""The engines for sliding blocks."""
