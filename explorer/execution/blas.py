"""Holding linear algebra to one thread, for work that runs side by side or is being timed."""

from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, contextmanager
from threading import Lock

import scipy.linalg  # noqa: F401  (A limit reaches only the libraries that are loaded.)
from threadpoolctl import threadpool_limits

_lock = Lock()
_limit = ExitStack()
_users = 0


@contextmanager
def one_thread() -> Iterator[None]:
    """Limit BLAS to one thread. Usually the limit is the process's, so the last user lifts it."""
    global _users
    with _lock:
        if not _users:
            # threadpoolctl lets only the thread that set a process's limit lift it.
            owner = _limit.enter_context(ThreadPoolExecutor(1))
            limits = owner.submit(threadpool_limits, 1, "blas").result()
            _limit.callback(owner.submit, limits.restore_original_limits)
        _users += 1
    try:
        with threadpool_limits(1, "blas"):  # Some builds have a limit for each thread.
            yield
    finally:
        with _lock:
            _users -= 1
            if not _users:
                _limit.close()
