"""Searches for plans that need not be shortest. `improving` lets them take turns."""
