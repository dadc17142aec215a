"""The engines for a formula that the user has written or added to."""
