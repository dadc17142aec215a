"""Runs cubes on a Dask cluster, and turns each way that it can fail into a one-line error."""

import logging
import warnings
from collections.abc import Callable, Iterator
from concurrent import futures
from contextlib import contextmanager
from functools import partial
from typing import Any

from csolve.base.errors import OptionError, SolverError
from csolve.solvers.engine import Engine, Work
from csolve.solvers.reporter import Kind, Reporter
from csolve.solvers.runtime.pools import Pool
from csolve.solvers.runtime.portfolio import Entrant, Portfolio, until_exhausted
from csolve.solvers.settings import Clock, Settings

_CONNECT_SECONDS = 10


@contextmanager
def cluster_pool(address: str, jobs: int | None, report: Reporter) -> Iterator[Pool]:
    client = _connect(address)
    import distributed

    is_waiting = False

    def capacity() -> int:
        nonlocal is_waiting
        threads = sum(client.nthreads().values())
        if not threads and not is_waiting:
            report.warn(f"the Dask cluster at {address} has no workers; waiting for one to join")
        is_waiting = not threads
        return jobs or threads

    try:
        _require_same_dask(client, distributed.__version__)
        executor = client.get_executor(pure=False)
        yield Pool(partial(executor.submit, _run_in_child), capacity)
    except distributed.KilledWorker:
        raise SolverError("Dask's workers died again and again on one cube") from None
    except (OSError, futures.CancelledError, distributed.client.ClosedClientError):
        raise SolverError(f"lost the connection to the Dask scheduler at {address}") from None
    except ModuleNotFoundError as error:
        cause = f"the Dask cluster lacks {error.name}: install this csolve there"
        raise SolverError(cause) from None
    client.close(timeout=1)


def _connect(address: str) -> Any:
    try:
        import distributed
    except ImportError:
        raise OptionError("`cluster` needs Dask: install csolve's extra, '.[cluster]'") from None
    logging.disable()  # Dask logs a traceback for every fault. This process serves only this run.
    warnings.simplefilter("ignore")
    try:
        return distributed.Client(address, timeout=_CONNECT_SECONDS, set_as_default=False)
    except (OSError, ValueError) as error:
        raise OptionError(f"no Dask scheduler answers at {address}: {error}") from None
    except (TypeError, KeyError, futures.CancelledError):
        own = distributed.__version__
        raise OptionError(f"the scheduler at {address} does not speak this Dask, {own}") from None


def _require_same_dask(client: Any, own: str) -> None:
    versions = client.get_versions()
    for member in (versions["scheduler"], *versions["workers"].values()):
        theirs = member["packages"]["distributed"]
        if theirs != own:
            raise OptionError(
                f"the cluster runs Dask {theirs}, and this machine {own}: they must be the same"
            )


def _run_in_child(function: Callable[..., Any], *arguments: object) -> Any:
    """Run in a child of Dask's worker, whose heartbeat would stop while a solver held the GIL."""
    results = []

    def listen(engine: str, kind: Kind, content: Any) -> bool:
        results.append(content)
        return until_exhausted(engine, kind, content)

    portfolio = Portfolio(partial(function, *arguments), Clock(None), listen)
    portfolio.run([Entrant(Engine("cube", _load), Settings())])
    return results[0]


def _load() -> Work:
    return _call


def _call(question: Callable[[], object], settings: Settings, report: Reporter) -> None:
    """The engine of one cube. Its question is a function, whose result it reports."""
    report.details(question())
    report.exhausted()
