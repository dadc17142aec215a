"""Drawings of Life patterns."""
