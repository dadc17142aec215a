"""Drawings of sliding blocks."""
