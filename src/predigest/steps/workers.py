"""Spreads pure work over this machine's cores, or over a Dask cluster."""

import atexit
import os
import signal
import sys
import threading
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from contextlib import ExitStack
from itertools import islice
from typing import Any, TypeVar

from predigest.errors import PredigestError, UsageError
from predigest.fingerprints import reader_fingerprint
from predigest.steps.gatekeeper import Gatekeeper
from predigest.steps.tuning import tune_process

Input = TypeVar("Input")
Output = TypeVar("Output")
_MAX_PROCESSES = 8
_AHEAD = 8  # inputs in flight for each worker, which keep it busy while results are stored


class Workers(ExitStack):
    """Processes are started on first use and stopped on exit."""

    def __init__(self) -> None:
        super().__init__()
        cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
        self.count = min(cores, _MAX_PROCESSES)
        self._pool: Any = None
        self.gatekeeper = Gatekeeper()
        self.callback(self.gatekeeper.close)

    def map(self, work: Callable[[Input], Output], inputs: Iterable[Input], is_large: bool) -> Iterator[Output]:
        """Results in order. Small jobs run here, as starting processes would cost more than it saves."""
        if not (is_large and self._start_pool()):
            return map(work, inputs)
        return _in_order(lambda one: self._pool.submit(work, one), inputs, _AHEAD * self.count)

    def dismiss(self) -> None:
        """Lets the processes end, so that their memory is free for the steps that follow."""
        if self._pool is not None:
            self._pool.shutdown(wait=False, cancel_futures=True)
            self._pool = None

    def _start_pool(self) -> bool:
        import multiprocessing
        from concurrent.futures import ProcessPoolExecutor

        if self._pool is None and self.count > 1 and not multiprocessing.current_process().daemon:
            self._pool = ProcessPoolExecutor(self.count, multiprocessing.get_context("spawn"), _start_worker)
            self.callback(self._pool.shutdown, cancel_futures=True)
        return self._pool is not None

    def map_on_dask(self, work: Callable[[Input], Output], inputs: Iterable[Input], address: str) -> Iterator[Output]:
        """The same on a cluster. Inputs and results travel over its connection, so workers need no shared disk."""
        try:
            from prefect_dask.task_runners import DaskTaskRunner
        except ImportError:
            raise UsageError("dask.address is set, but the `dask` extra is not installed") from None
        try:
            client: Any = self.enter_context(DaskTaskRunner(address=address, client_kwargs={"timeout": 20})).client
            client.wait_for_workers(1, timeout=60)
            readers = set(client.run(reader_fingerprint).values())
        except (OSError, ValueError, ImportError) as error:
            raise PredigestError(f"the Dask cluster at {address} cannot be used: {error}") from None
        if readers != {reader_fingerprint()}:
            raise PredigestError(f"the Dask workers at {address} run another version of predigest")
        return _in_order(
            lambda one: client.submit(work, one, pure=False), inputs, _AHEAD * sum(client.nthreads().values())
        )


def _in_order(submit: Callable[[Input], Any], inputs: Iterable[Input], ahead: int) -> Iterator[Any]:
    """Starts at once, and keeps only a few inputs in flight, so that memory does not grow with the job."""
    futures = map(submit, inputs)
    waiting = deque(islice(futures, ahead))

    def results() -> Iterator[Any]:
        while waiting:
            result = waiting.popleft().result()
            waiting.extend(islice(futures, 1))
            yield result

    return results()


class _WithoutPandas:
    """No worker needs pandas, but Arrow would spend half a second importing it to see if it is there."""

    def find_spec(self, name: str, *_: Any) -> None:
        if name == "pandas":
            raise ModuleNotFoundError(name)


def _start_worker() -> None:
    import multiprocessing

    def end_with_parent() -> None:
        if parent := multiprocessing.parent_process():
            parent.join()
            os._exit(1)

    os.environ["OPENBLAS_NUM_THREADS"] = "1"
    sys.meta_path.insert(0, _WithoutPandas())
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=end_with_parent, daemon=True).start()
    tune_process()
    atexit.register(os._exit, 0)  # nothing is left to tidy up
