"""Says when memory is collected, and when glibc gives it back to the system."""

import ctypes
import gc
import platform

import numpy as np

_GLIBC = platform.libc_ver()[0] == "glibc"
_M_ARENA_MAX = -8


def trim_heap() -> None:
    """Call it after much has been freed at once, since glibc would keep most of that."""
    if _GLIBC:
        ctypes.CDLL(None).malloc_trim(0)


def keep_heap(size_bytes: int) -> None:
    """Keep this much freed memory for reuse. glibc keeps twice the largest block it has freed."""
    np.empty(size_bytes // 2, np.uint8)


def share_heap() -> None:
    """Give all threads one heap, so that each can use what another has freed."""
    if _GLIBC:
        ctypes.CDLL(None).mallopt(_M_ARENA_MAX, 1)


def freeze_heap() -> None:
    """Put every object so far out of the collector's sight."""
    gc.freeze()
    # Python puts off a full collection until there is a quarter as much that is new as the last one
    # kept. Unless it counts again, that includes all that is frozen, and old garbage piles up.
    gc.collect()
