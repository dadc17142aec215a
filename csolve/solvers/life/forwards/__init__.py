"""Life forwards: `evolve` runs a pattern on numpy, and `hashlife` on a quadtree."""
