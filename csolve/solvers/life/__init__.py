"""The engines for Life, forwards and backwards."""
