"""Work spread over processes or a Dask cluster, with its results in order."""

import gc
import os
import signal
import threading
import time
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from functools import partial
from typing import Any, TypeVar

from navytime.core.errors import NavytimeError, UsageError

Task = TypeVar("Task")
Product = TypeVar("Product")
Submit = Callable[..., Any]

# One in hand and one waiting. The process pool's queue holds no more.
TASKS_PER_WORKER = 2
CONNECT_SECONDS = 10
WORKER_WAIT_SECONDS = 300
_ONE_THREAD = dict.fromkeys(
    ("OPENBLAS_NUM_THREADS", "OMP_NUM_THREADS", "MKL_NUM_THREADS", "VECLIB_MAXIMUM_THREADS"), "1"
)


def in_order(
    work: Callable[[Task], Product],
    tasks: Iterable[Task],
    n_jobs: int = 1,
    scheduler: str | None = None,
) -> Iterator[Product]:
    """Like `map`. Unlike `joblib.Parallel`, it reads no further ahead when its reader is slow."""
    if n_jobs == 1 and not scheduler:
        yield from map(work, tasks)
        return
    with _on_cluster(scheduler) if scheduler else _in_processes(n_jobs) as (submit, capacity):
        pending: deque[Any] = deque()
        for task in tasks:
            pending.append(submit(work, task))
            if len(pending) >= TASKS_PER_WORKER * capacity():
                yield pending.popleft().result()
        while pending:
            yield pending.popleft().result()


@contextmanager
def _in_processes(n_jobs: int) -> Iterator[tuple[Submit, Callable[[], int]]]:
    from joblib import effective_n_jobs
    from joblib.externals import loky

    count = effective_n_jobs(n_jobs)
    pool = loky.ProcessPoolExecutor(
        count, initializer=_serve, initargs=(os.getpid(),), env=_ONE_THREAD
    )

    def submit(*call: object) -> Any:
        future = pool.submit(*call)
        # The pool prints a traceback if it is killed while a task has yet to reach its queue.
        while not (future.running() or future.done()):
            time.sleep(0.001)
        return future

    try:
        yield submit, lambda: count
    except loky.BrokenProcessPool as error:
        raise NavytimeError(
            "a worker process died, perhaps for lack of memory; try fewer jobs"
        ) from error
    finally:
        pool.shutdown(kill_workers=True)


def collect_rarely() -> None:
    """For a process that is ours alone. Its objects seldom form cycles, and searching for some
    every 700 objects takes a tenth of the time.
    """
    gc.set_threshold(200_000)


def _serve(parent: int) -> None:
    """Leave Ctrl-C to the parent process, and end if it is killed."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    collect_rarely()

    def watch() -> None:
        while os.getppid() == parent:
            time.sleep(0.5)
        os._exit(1)

    if os.name == "posix":
        threading.Thread(target=watch, daemon=True).start()


@contextmanager
def _on_cluster(address: str) -> Iterator[tuple[Submit, Callable[[], int]]]:
    with cluster(address) as client:
        # Asked each time, because workers come and go.
        yield partial(client.submit, pure=False), lambda: max(sum(client.nthreads().values()), 1)


@contextmanager
def cluster(address: str) -> Iterator[Any]:
    """A client of the Dask scheduler at `address`. Meanwhile `joblib.Parallel` runs there too.

    The tasks of a worker that dies are run again by another.
    """
    try:
        import distributed
        from distributed.comm.core import CommClosedError
    except ImportError:
        raise UsageError("a scheduler needs Dask: pip install '.[cluster]' in a clone") from None
    from joblib import parallel_config

    try:
        client = distributed.Client(address, timeout=CONNECT_SECONDS)
    except (OSError, ValueError) as error:
        raise UsageError(f"cannot reach a Dask scheduler at {address}: {error}") from None
    with client, parallel_config(backend="dask", n_jobs=-1):
        try:
            client.wait_for_workers(1, timeout=WORKER_WAIT_SECONDS)
            yield client
        except (
            distributed.KilledWorker,
            distributed.CancelledError,
            distributed.TimeoutError,
            CommClosedError,
        ) as error:
            raise NavytimeError(f"the cluster at {address} failed: {error}") from error
