"""Keeps a folder to one command at a time."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from filelock import FileLock, Timeout

from emotopet.model.errors import InputError

LOCK_FILE = ".lock"


@contextmanager
def locked(folder: Path, refusal: str) -> Iterator[None]:
    """Hold a folder, or refuse at once. A process that is killed lets go."""
    try:
        lock = FileLock(folder / LOCK_FILE).acquire(0)
    except Timeout as error:
        raise InputError(refusal) from error
    with lock:
        yield
