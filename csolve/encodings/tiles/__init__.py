"""Edge-matching tiles as CNF, in two ways, and as a CP-SAT model."""
