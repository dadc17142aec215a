"""Positions packed into integers, and the kernels that the compiled searches share."""
