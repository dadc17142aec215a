"""Life as clauses: those of one cell, and the searches and ancestors built from them."""
