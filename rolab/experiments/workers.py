"""Running tasks on this machine's cores, or on a Dask cluster. Results come as they finish."""

import warnings
from collections.abc import Callable, Generator, Iterator
from concurrent.futures import BrokenExecutor, CancelledError
from contextlib import contextmanager, suppress
from functools import cache, partial
from itertools import islice
from typing import Any

from joblib import Parallel, delayed
from threadpoolctl import ThreadpoolController

from rolab._checks import check_count

Tasks = Iterator[Callable[[], Any]]
Results = Generator[Any, None, None]
PATIENCE = 60  # seconds to wait for a cluster that has no worker
RESUME = "Folds that were saved are kept: run the same command again to resume."


thread_pools = cache(ThreadpoolController)  # it is slow to find them


def check_jobs(n_jobs: Any) -> None:
    if n_jobs != -1:
        check_count("The number of jobs (or -1, for all cores)", n_jobs)


@contextmanager
def workers(n_jobs: int, scheduler: str | None) -> Iterator[Callable[[Tasks], Results]]:
    if scheduler is None:
        yield partial(on_cores, n_jobs, RESUME)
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


def on_cores(n_jobs: int, advice: str, tasks: Tasks) -> Results:
    """Closing the results stops the workers. `advice` is for when one dies."""
    parallel = Parallel(n_jobs, return_as="generator_unordered", batch_size=1, max_nbytes=None)
    results = parallel(delayed(task)() for task in tasks)
    try:
        for result in results:  # noqa: UP028 (`yield from` would close it, and joblib would warn)
            yield result
    except BrokenExecutor as error:
        raise ValueError(f"A worker died, perhaps for lack of memory. {advice}") from error
    finally:
        with warnings.catch_warnings(action="ignore", category=UserWarning):
            results.close()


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
