"""How much memory a search may fill with positions."""

import os

from csolve.solvers.runtime import machine
from csolve.solvers.settings import Settings

_NUMBA_BYTES = 40 * 2**20  # Numba takes this much on its first call.


def memory_for_positions(settings: Settings) -> int:
    allowed = settings.memory or machine.default_memory()
    in_use = machine.resident_bytes(os.getpid(), alone=True)
    return allowed - in_use - _NUMBA_BYTES
