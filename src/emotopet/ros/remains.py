"""What killed nodes leave in shared memory, which Fast DDS never clears up."""

import fcntl
import os
from contextlib import suppress
from pathlib import Path

from emotopet.ros.environment import first_time, run_folder

_MEMORY = Path("/dev/shm")  # noqa: S108 - where Fast DDS keeps it
LOCK = "_el"  # Ends the name of a file that the owner of a segment or a port keeps locked.
_BEGUN = "begun"


def free_dead_segments() -> None:
    """Delete each segment that was made during this run, and has lost its owner."""
    if not (folder := run_folder()) or first_time(_BEGUN):
        return
    for path in _MEMORY.glob(f"fast*_{'[0-9a-f]' * 16}{LOCK}"):
        # An error means that its owner is alive, is another user, or has just left.
        with suppress(OSError), path.open() as lock:
            if os.fstat(lock.fileno()).st_mtime >= (folder / _BEGUN).stat().st_mtime:
                fcntl.flock(lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
                path.with_name(path.name.removesuffix(LOCK)).unlink()
                path.unlink()
