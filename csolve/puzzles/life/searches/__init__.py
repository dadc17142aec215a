"""What a Life search asks, and the checks of what it finds."""
