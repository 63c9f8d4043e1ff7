"""Shares a long job among the machine's cores."""

import gc
import os
import pickle
import signal
import sys
from collections.abc import Callable, Iterator
from contextlib import redirect_stderr
from multiprocessing import get_context
from typing import TypeVar, cast

MAX_PROCESSES = 8  # Each holds its own copy of the job's data.
BATCH = 4  # numbers that a process is given at a time

T = TypeVar("T")
_job: Callable[[int], object]  # in a process of the pool


def in_processes(job: Callable[[int], T], count: int) -> Iterator[T]:
    """Yield `job(n)` for each number below `count`, in any order. To cancel, stop iterating.

    The job must survive pickling. It is sent to each process once.
    """
    processes = min(os.cpu_count() or 1, MAX_PROCESSES)
    with redirect_stderr(sys.__stderr__):  # Starting one needs the real stream, not the app's.
        pool = get_context("spawn").Pool(processes, _take_job, [pickle.dumps(job)])
    with pool:
        yield from cast(Iterator[T], pool.imap_unordered(_do_job, range(count), BATCH))


def _take_job(pickled: bytes) -> None:
    global _job
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl+C is for the parent, which ends the pool.
    gc.disable()
    _job = pickle.loads(pickled)
    gc.freeze()
    gc.enable()


def _do_job(number: int) -> object:
    return _job(number)
