"""`python -m csolve.solvers.compiling` compiles every kernel ahead of its first use."""

from csolve.solvers.klotski import compiled_search
from csolve.solvers.klotski.levels import making
from csolve.solvers.life.closest import searching
from csolve.solvers.life.forwards import hashlife
from csolve.solvers.life.ships import by_tables
from csolve.solvers.runtime.compiling import compile_once
from csolve.solvers.tiles import beam, depth_first


def _warm_up_klotski() -> None:
    compiled_search.warm_up()
    making.warm_up()


def _warm_up_tiles() -> None:
    depth_first.warm_up()
    beam.warm_up()


_WARM_UPS = {
    "klotski": _warm_up_klotski,
    "tiles": _warm_up_tiles,
    "life/forwards": hashlife.warm_up,
    "life/ships": by_tables.warm_up,
    "life/closest": searching.warm_up,
}


def main(*packages: str) -> None:
    for package in packages:
        compile_once(package, _WARM_UPS[package])


if __name__ == "__main__":
    main(*_WARM_UPS)
