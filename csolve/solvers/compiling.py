"""`python -m csolve.solvers.compiling` compiles every kernel ahead of its first use."""

from csolve import catalog

if __name__ == "__main__":
    from csolve.solvers.runtime.compiling import main

    main(*catalog.WARM_UPS)
