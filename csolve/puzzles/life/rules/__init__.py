"""The rules by which cells live and die, their spellings, and ranges of them."""
