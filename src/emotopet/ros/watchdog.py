"""Ends a process that is stuck in a library.

Fast DDS can loop for ever while it holds Python's lock, so that no thread or signal handler runs.
So a thread keeps putting off a timer with which the kernel would end the process. The timer counts
processor time, so a process that is paused by Ctrl-Z or a debugger is safe.
"""

import faulthandler
import os
import signal
from collections.abc import Iterator
from contextlib import contextmanager
from threading import Event, Thread

RENEW_S = 2.0
STUCK_S = 30.0  # Of processor time. No honest call holds the lock for nearly as long.
STDERR = 2


@contextmanager
def ending_if_stuck() -> Iterator[None]:
    """Print the stack and die of SIGPROF, if Python's lock is held for too long in here."""
    faulthandler.register(signal.SIGPROF, STDERR, chain=True)
    done = Event()
    Thread(target=_put_off, args=(done,), daemon=True).start()
    try:
        yield
    finally:
        done.set()


def _put_off(done: Event) -> None:
    # Between two renewals, a healthy process may keep every core busy.
    allowed_s = STUCK_S + RENEW_S * (os.cpu_count() or 1)
    while not done.is_set():
        signal.setitimer(signal.ITIMER_PROF, allowed_s)
        done.wait(RENEW_S)
    signal.setitimer(signal.ITIMER_PROF, 0)
