"""Where engines run: workers, pools, the portfolio, cubes, Dask, and compiled kernels."""
