"""The solvers that a formula can be given to, and the driver that asks them questions."""
