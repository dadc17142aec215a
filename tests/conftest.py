import os
import shutil
from contextlib import suppress

import psutil
import pytest
from helpers import all_ended
from hypothesis import HealthCheck, settings

# numba reads this when it is first imported, here and in every process that a test starts.
os.environ.setdefault("NUMBA_BOUNDSCHECK", "1")

settings.register_profile(
    "seeded",
    derandomize=True,
    database=None,
    deadline=None,
    max_examples=int(os.environ.get("CSOLVE_EXAMPLES", 60)),
    suppress_health_check=list(HealthCheck),
)
settings.register_profile("fresh", settings.get_profile("seeded"), derandomize=False)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def in_own_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.fixture(autouse=True)
def leaves_no_command_running():
    """A test that fails half way must not leave a solver busy.

    Idle workers may stay, and so may what was running before, such as a browser.
    """
    earlier = set(psutil.Process().children())
    yield
    for child in set(psutil.Process().children()) - earlier:
        with suppress(psutil.Error):
            if "csolve.solvers.runtime.worker" not in " ".join(child.cmdline()):
                child.kill()
                all_ended([child])  # Or the next test could take a forked worker that is dying.


@pytest.fixture(scope="session")
def program():
    """Finds an outside program. CI sets the variable, so there a missing one is a failure."""

    def find(name):
        if found := shutil.which(name):
            return found
        stop = pytest.fail if os.environ.get("CSOLVE_REQUIRE_PROGRAMS") else pytest.skip
        return stop(f"{name} is not installed")

    return find
