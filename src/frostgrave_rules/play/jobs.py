"""Many seeded jobs on any executor, with the same answer for any number of workers. It knows nothing of games."""

import pickle
import signal
from collections import deque
from collections.abc import Callable, Generator, Iterator
from concurrent.futures import BrokenExecutor, Executor, Future, ProcessPoolExecutor
from contextlib import closing
from itertools import islice
from typing import Generic, NamedTuple, TypeAlias, TypeVar

from attrs import frozen

from frostgrave_rules import _checks
from frostgrave_rules._names import shown
from frostgrave_rules.chance.dice import checked_seed
from frostgrave_rules.errors import BadArgument
from frostgrave_rules.play.seeds import job_seed

R = TypeVar("R")
T = TypeVar("T")
Job: TypeAlias = Callable[[int, int], R]
"""A function of a job's number and its seed."""
Progress: TypeAlias = Callable[[int, int], object]

MOST_JOBS = 100_000_000
MOST_WORKERS = 10_000
MOST_PROCESSES = 61  # as many as Windows can wait for
INTERRUPTED = "it was interrupted"
HOPELESS = 20
"""If this many fail before any succeeds, the rest are not tried."""
_AHEAD = 8
"""Jobs in flight for each worker: enough that one long job leaves nobody idle."""
_ASSUMED_WORKERS = 16


@frozen(kw_only=True)
class Failure:
    """A job that raised an error, or whose worker died."""

    number: int
    seed: int
    error: str


class Run(NamedTuple, Generic[T]):
    tally: T
    failures: tuple[Failure, ...]
    stopped: str
    """Why some jobs were not run, if any were not."""


def run(
    job: Job[R],
    fold: Callable[[T, R], T],
    tally: T,
    *,
    count: int,
    seed: int,
    executor: Executor | None = None,
    workers: int | None = None,
    progress: Progress | None = None,
) -> Run[T]:
    """Run jobs 0 to `count` - 1, and fold their results into `tally` in that order.

    Args:
        fold: It gives a new tally and leaves the old one alone, so that Ctrl-C never leaves half a result counted.
        workers: How many processes to start; or, with an executor, how many workers it has.
    """
    if progress is not None and not callable(progress):
        raise BadArgument(f"progress must be a function of (done, total), not {shown(progress)}")
    seed = checked_seed(seed)
    tasks = ((number, job_seed(seed, number)) for number in range(_checks.whole("count", count, 0, MOST_JOBS)))
    failures: list[Failure] = []
    stopped = ""
    try:
        with closing(_results(job, tasks, count, executor, workers)) as results:
            for done, result in enumerate(results, 1):
                if isinstance(result, Failure):
                    failures.append(result)
                else:
                    tally = fold(tally, result)
                if progress is not None:
                    progress(done, count)
                if len(failures) == done == HOPELESS < count:
                    stopped = f"the first {HOPELESS} all failed"
                    break
    except KeyboardInterrupt:
        stopped = INTERRUPTED
    except BrokenExecutor:
        stopped = "the executor stopped working"
    return Run(tally, tuple(failures), stopped)


def _results(
    job: Job[R], tasks: Iterator[tuple[int, int]], count: int, executor: Executor | None, workers: int | None
) -> Generator[R | Failure, None, None]:
    if workers is not None:
        workers = _checks.whole("workers", workers, 1, MOST_PROCESSES if executor is None else MOST_WORKERS)
    if executor is None and workers in (None, 1):
        return (_attempt(job, *task) for task in tasks)
    if executor is not None and not isinstance(executor, Executor):
        raise BadArgument(f"executor must be an Executor, such as a Dask client.get_executor(), not {shown(executor)}")
    if executor is None or isinstance(executor, ProcessPoolExecutor):
        _check_sendable(job)
    workers = workers or _ASSUMED_WORKERS
    if executor is None:
        return _on_processes(job, tasks, max(1, min(workers, count)))
    return _on_executor(job, tasks, executor, workers)


def _check_sendable(job: object) -> None:
    try:
        pickle.dumps(job)
    except (pickle.PicklingError, AttributeError, TypeError) as error:
        raise BadArgument(f"what goes to another process must be defined at the top of a module: {error}") from None


def _attempt(job: Job[R], number: int, seed: int) -> R | Failure:
    # The error goes back as text, since one that cannot be unpickled would break the whole pool.
    try:
        return job(number, seed)
    except (Exception, SystemExit) as error:
        return _failure(number, seed, error)


def _failure(number: int, seed: int, error: BaseException) -> Failure:
    return Failure(number=number, seed=seed, error=f"{type(error).__name__}: {error}"[:500])


class _Flight(NamedTuple, Generic[R]):
    number: int
    seed: int
    future: Future[R | Failure]

    @property
    def lost(self) -> bool:
        """Whether the executor broke before the job was done. It waits to see."""
        return not self.future.cancelled() and isinstance(self.future.exception(), BrokenExecutor)

    def result(self) -> R | Failure:
        try:
            return self.future.result()
        except Exception as error:
            return _failure(self.number, self.seed, error)


def _send(executor: Executor, job: Job[R], number: int, seed: int) -> _Flight[R]:
    try:
        future = executor.submit(_attempt, job, number, seed)
    except RuntimeError as error:  # it is broken, or has been shut down
        future = Future()
        future.set_exception(BrokenExecutor(str(error)))
    return _Flight(number, seed, future)


def _on_executor(
    job: Job[R], tasks: Iterator[tuple[int, int]], executor: Executor, workers: int
) -> Generator[R | Failure, None, None]:
    """Somebody else's executor cannot be restarted, so if it breaks, what was in flight is reported and that is all."""
    flying: deque[_Flight[R]] = deque()
    broken = False
    try:
        while True:
            room = 0 if broken else workers * _AHEAD - len(flying)
            flying.extend(_send(executor, job, *task) for task in islice(tasks, room))
            if not flying:
                break
            result = flying[0].result()
            broken |= flying.popleft().lost
            yield result
    finally:
        for flight in flying:
            flight.future.cancel()
    if next(tasks, None):
        raise BrokenExecutor


def _on_processes(job: Job[R], tasks: Iterator[tuple[int, int]], workers: int) -> Generator[R | Failure, None, None]:
    flying: deque[_Flight[R]] = deque()
    pool = _pool(workers)
    try:
        while True:
            flying.extend(_send(pool, job, *task) for task in islice(tasks, workers * _AHEAD - len(flying)))
            if not flying:
                return
            if flying[0].lost:
                # One death fails every job in the pool. Running each of them alone shows which is to blame.
                pool.shutdown()
                while flying:
                    flight = flying.popleft()
                    yield flight.result() if flight.future.done() and not flight.lost else _alone(job, flight)
                pool = _pool(workers)
            else:
                yield flying.popleft().result()
    finally:
        pool.shutdown(wait=not flying, cancel_futures=True)


def _alone(job: Job[R], flight: _Flight[R]) -> R | Failure:
    with _pool(1) as pool:
        again = _send(pool, job, flight.number, flight.seed)
        return Failure(number=again.number, seed=again.seed, error="its worker died") if again.lost else again.result()


def _pool(workers: int) -> ProcessPoolExecutor:
    return ProcessPoolExecutor(workers, initializer=_end_quietly_on_ctrl_c)


def _end_quietly_on_ctrl_c() -> None:
    if signal.getsignal(signal.SIGINT) is not signal.SIG_IGN:
        signal.signal(signal.SIGINT, signal.SIG_DFL)
