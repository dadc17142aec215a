"""Drawings of edge-matching tiles."""
