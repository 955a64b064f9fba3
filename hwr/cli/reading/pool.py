"""Reads sheets on several cores, in order, with only a few of them in memory."""

import ctypes
import multiprocessing
import os
import platform
import signal
import sys
import threading
from collections import deque
from collections.abc import Callable, Generator, Iterable, Iterator
from concurrent.futures import Future
from concurrent.futures.process import BrokenProcessPool, ProcessPoolExecutor
from contextlib import contextmanager
from functools import partial
from typing import Any, TypeAlias

from hwr.cli.reading.sheets import Sheet
from hwr.errors import InputError
from hwr.recognizer import Transcript

Transcribe: TypeAlias = Callable[[Any], Transcript]
Result: TypeAlias = Transcript | str  # or why there is none

_MOST_PROCESSES = 4  # one process decodes for them all, and would not keep up with more
_PAGES_EACH = 4  # for fewer, a process takes about as long to start as it saves
_M_TRIM_THRESHOLD, _M_MMAP_THRESHOLD = -1, -3  # as glibc numbers its settings

_in_this_process: list[Transcribe] = []


def processes_for(pages: int) -> int:
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    return max(min(cores or 1, _MOST_PROCESSES, pages // _PAGES_EACH), 1)


def transcribed(
    sheets: Iterable[Sheet], transcribe: Transcribe, processes: int
) -> Generator[tuple[Sheet, Result], None, None]:
    _reuse_freed_memory()
    if processes == 1:
        yield from ((sheet, _attempt(transcribe, sheet.writing, sheet.fault)) for sheet in sheets)
        return
    spawning = multiprocessing.get_context("spawn")
    pool = ProcessPoolExecutor(processes, spawning, partial(_begin, transcribe))
    waiting: deque[tuple[Sheet, Future[Result]]] = deque()
    try:
        for sheet in sheets:
            with _ctrl_c_held_back():  # since this may start a process
                waiting.append((sheet, pool.submit(_work, sheet.writing, sheet.fault)))
            if len(waiting) > processes + 1:
                first, future = waiting.popleft()
                yield first, future.result()
        yield from ((sheet, future.result()) for sheet, future in waiting)
    except BrokenProcessPool:
        raise OSError("A reading process was stopped, perhaps for lack of memory") from None
    finally:
        pool.shutdown(cancel_futures=True)


def _reuse_freed_memory() -> None:
    """glibc hands each large array back to the system, and pays a page fault to use it again."""
    if platform.libc_ver()[0] == "glibc":
        ctypes.CDLL(None).mallopt(_M_MMAP_THRESHOLD, 32 << 20)
        ctypes.CDLL(None).mallopt(_M_TRIM_THRESHOLD, 256 << 20)


@contextmanager
def _ctrl_c_held_back() -> Iterator[None]:
    """A process inherits that, and so prints no traceback if Ctrl-C comes while it starts."""
    if sys.platform == "win32":
        yield
        return
    usual = signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGINT])
    try:
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, usual)


def _attempt(transcribe: Transcribe, writing: object, fault: str) -> Result:
    try:
        return fault or transcribe(writing)
    except InputError as error:
        return str(error)
    except MemoryError:
        return "There is not enough memory."


def _begin(transcribe: Transcribe) -> None:
    _in_this_process.append(transcribe)
    _reuse_freed_memory()
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # the command answers Ctrl-C for all
    threading.Thread(target=_end_with_the_command, daemon=True).start()


def _work(writing: object, fault: str) -> Result:
    return _attempt(_in_this_process[0], writing, fault)


def _end_with_the_command() -> None:
    if command := multiprocessing.parent_process():
        command.join()
        os._exit(1)
