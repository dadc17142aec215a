"""Back ends, worker processes, the loops over a bound, and the search engines."""
