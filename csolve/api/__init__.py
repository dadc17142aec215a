"""The functions that `csolve` exports: they join readers, solvers, checkers and writers."""
