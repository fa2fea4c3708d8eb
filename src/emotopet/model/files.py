"""Users' files, which are read up to a limit, replaced whole, and never simply deleted."""

import os
from contextlib import suppress
from itertools import count
from pathlib import Path

from emotopet.model.errors import InputError

KB, MB = 10**3, 10**6


def user_path(name: str) -> Path:
    """Give a path as a user wrote it, which may begin with `~`."""
    try:
        return Path(name).expanduser()
    except RuntimeError as error:
        raise InputError(
            f"{name:.300} is in no known user's home. For your own, begin it with ~/."
        ) from error


def read_whole(path: Path, most_bytes: int) -> bytes:
    """Read a file, and refuse one that is over a limit."""
    try:
        with path.open("rb") as file:
            data = file.read(most_bytes + 1)
    except OSError as error:
        raise InputError(f"Cannot read {path}: {error.strerror}.") from error
    if len(data) > most_bytes:
        limit = f"{most_bytes // MB} MB" if most_bytes >= MB else f"{most_bytes // KB} kB"
        raise InputError(f"{path} is over the limit of {limit}.")
    return data


def write_whole(path: Path, data: bytes, *, synced: bool = False) -> None:
    """Replace a file whole, or leave it as it was. One that is `synced` outlives a power cut."""
    draft = path.with_suffix(".draft")
    try:
        with draft.open("wb") as file:
            file.write(data)
            if synced:
                file.flush()
                os.fsync(file.fileno())
        draft.replace(path)
    except OSError as error:
        with suppress(OSError):
            draft.unlink()
        raise OSError(error.errno, error.strerror, str(path)) from error


def unused_name(path: Path, label: str) -> Path:
    """Give a file's path, ending in a label and the first free number."""
    names = (path.with_name(f"{path.name}.{label}{number}") for number in count(1))
    return next(name for name in names if not os.path.lexists(name))


def set_aside(path: Path, label: str) -> Path:
    """Rename a file to an `unused_name`, and give its new path."""
    return path.rename(unused_name(path, label))
