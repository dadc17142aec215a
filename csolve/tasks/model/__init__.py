"""`csolve.Model`: a formula that the user writes, or adds to."""
