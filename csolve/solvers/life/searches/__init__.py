"""Searches for still lifes, oscillators and spaceships."""
