"""Ends a child process when its parent ends, even if that is killed outright.

On Linux the kernel does it. Elsewhere a thread does, as soon as a solver lets go of the GIL.
"""

import multiprocessing
import os
import signal
import sys
import threading
from multiprocessing.connection import wait
from typing import Any

if sys.platform == "linux":
    import fcntl

_PR_SET_PDEATHSIG = 1


def end_when_closed(pipe: Any) -> None:
    """End this process when the far end of a silent pipe closes."""
    if sys.platform != "linux":
        threading.Thread(target=lambda: (wait([pipe]), os._exit(1)), daemon=True).start()
        return
    fcntl.fcntl(pipe, fcntl.F_SETOWN, os.getpid())
    fcntl.fcntl(pipe, fcntl.F_SETSIG, signal.SIGKILL)
    fcntl.fcntl(pipe, fcntl.F_SETFL, os.O_ASYNC)
    if pipe.poll():
        os._exit(1)


def end_with_parent(parent: int) -> None:
    """For a worker's own children. It holds across `exec`, but follows the parent's thread."""
    if sys.platform == "linux":
        import ctypes

        ctypes.CDLL(None).prctl(_PR_SET_PDEATHSIG, signal.SIGKILL)
        if os.getppid() != parent:
            os._exit(1)
    elif (process := multiprocessing.parent_process()) is not None:
        end_when_closed(process.sentinel)
