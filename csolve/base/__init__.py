"""Errors, limits, statuses, text and files: what every other layer uses."""
