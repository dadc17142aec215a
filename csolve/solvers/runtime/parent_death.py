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
    """End this process when the far end closes, of a pipe to which nothing is ever written."""
    if sys.platform != "linux":
        threading.Thread(target=_exit_once_closed, args=(pipe,), daemon=True).start()
        return
    # Any event on the pipe now sends this process a signal, and that signal is SIGKILL.
    fcntl.fcntl(pipe, fcntl.F_SETOWN, os.getpid())
    fcntl.fcntl(pipe, fcntl.F_SETSIG, signal.SIGKILL)
    fcntl.fcntl(pipe, fcntl.F_SETFL, os.O_ASYNC)
    if pipe.poll():  # It was closed before that.
        os._exit(1)


def _exit_once_closed(pipe: Any) -> None:
    wait([pipe])
    os._exit(1)


def end_with_parent(parent: int) -> None:
    """End this process, a child of a worker, when that worker ends.

    On Linux this holds across `exec`. It acts as soon as the thread that started the child ends.
    """
    if sys.platform == "linux":
        import ctypes

        ctypes.CDLL(None).prctl(_PR_SET_PDEATHSIG, signal.SIGKILL)
        if os.getppid() != parent:  # It had ended before that.
            os._exit(1)
    elif (process := multiprocessing.parent_process()) is not None:
        end_when_closed(process.sentinel)
