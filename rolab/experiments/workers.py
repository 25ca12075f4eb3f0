"""Running tasks on this machine's cores, or on a Dask cluster. Results come as they finish."""

import os
import warnings
from collections import deque
from collections.abc import Callable, Generator, Iterator, Sequence
from concurrent.futures import BrokenExecutor, CancelledError, Future
from contextlib import contextmanager, suppress
from functools import cache, partial
from itertools import islice
from multiprocessing import active_children
from queue import SimpleQueue
from typing import Any

from joblib import Parallel, delayed
from joblib.externals.loky import ProcessPoolExecutor
from threadpoolctl import ThreadpoolController

from rolab._checks import check_count

Tasks = Iterator[Callable[[], Any]]
Results = Generator[Any, None, None]
AHEAD = 4  # tasks sent to each worker: a busy process is slow to send the next
PATIENCE = 60  # seconds to wait for a cluster that has no worker
SAFE_PATH = "PYTHONSAFEPATH"
RESUME = "Folds that were saved are kept: run the same command again to resume."


thread_pools = cache(ThreadpoolController)  # it is slow to find them


def check_jobs(n_jobs: Any) -> None:
    if n_jobs != -1:
        check_count("The number of jobs (or -1, for all cores)", n_jobs)


@contextmanager
def workers(n_jobs: int, scheduler: str | None) -> Iterator[Callable[[Tasks], Results]]:
    if scheduler is None:
        yield partial(_on_cores, n_jobs)
        return
    try:
        from distributed import Client

        client = Client(scheduler, timeout=10)
    except ImportError:
        raise ValueError('A scheduler needs Dask: in a clone, pip install ".[cluster]".') from None
    except OSError:
        raise ValueError(f"No Dask scheduler answers at {scheduler}.") from None
    with client:
        yield partial(_on_cluster, client)


@contextmanager
def _starting_workers() -> Iterator[None]:
    """A new Python looks in the working folder first, where a random.py would hide its own."""
    was_set = SAFE_PATH in os.environ
    os.environ.setdefault(SAFE_PATH, "1")
    try:
        yield
    finally:
        if not was_set:
            os.environ.pop(SAFE_PATH, None)


def _on_cores(n_jobs: int, tasks: Tasks) -> Results:
    parallel = Parallel(n_jobs, return_as="generator_unordered", batch_size=1, max_nbytes=None)
    with _starting_workers():
        results = parallel(delayed(task)() for task in tasks)
    try:
        for result in results:  # noqa: UP028 (`yield from` would close it, and joblib would warn)
            yield result
    except BrokenExecutor as error:
        raise ValueError(f"A worker died, perhaps for lack of memory. {RESUME}") from error
    finally:
        with warnings.catch_warnings(action="ignore", category=UserWarning):
            results.close()


def here_and_on_workers(n_workers: int, tasks: Sequence[Callable[[], Any]]) -> Results:
    """For work of seconds: this process takes tasks too, so none are lost to the workers' start.

    Closing the results stops the workers.
    """
    with _starting_workers():
        pool = ProcessPoolExecutor(n_workers)
    others = set(active_children())
    left = deque(tasks)
    finished: SimpleQueue[Future[Any]] = SimpleQueue()

    def send_next() -> None:
        with suppress(IndexError, RuntimeError):  # no task is left, or the pool has stopped
            pool.submit(left.popleft()).add_done_callback(receive)

    def receive(future: Future[Any]) -> None:
        finished.put(future)
        send_next()

    def next_result() -> Any:
        task = None
        with suppress(IndexError):
            task = left.popleft() if finished.empty() else None
        return task() if task else finished.get().result()

    with _starting_workers():
        for _ in range(AHEAD * n_workers):
            send_next()
    started = set(active_children()) - others
    try:
        for _ in tasks:
            yield next_result()
    except BrokenExecutor as error:
        raise ValueError("A worker died, perhaps for lack of memory: use fewer jobs.") from error
    finally:
        left.clear()
        for worker in started:  # loky's own kill_workers trips over tasks that are waiting
            worker.terminate()
        pool.shutdown()


def _on_cluster(client: Any, tasks: Tasks) -> Results:
    from distributed import KilledWorker, wait

    running: set[Any] = set()
    while True:
        try:
            client.wait_for_workers(1, timeout=PATIENCE)
            room = max(2 * sum(client.nthreads().values()) - len(running), 1 - len(running), 0)
            running |= {client.submit(task, pure=False) for task in islice(tasks, room)}
            if not running:
                return
            with suppress(TimeoutError):  # then look whether any worker is left
                wait(running, timeout=PATIENCE / 10, return_when="FIRST_COMPLETED")
            finished = {future for future in running if future.done()}
            results = [future.result(timeout=PATIENCE) for future in finished]
        except (KilledWorker, CancelledError, OSError) as error:
            raise ValueError(
                f"The cluster has lost its workers or its scheduler. {RESUME}"
            ) from error
        running -= finished
        yield from results
