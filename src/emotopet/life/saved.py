"""The saved pets: a JSON file for each, and a spare copy, in one folder."""

import unicodedata
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from itertools import count
from pathlib import Path

from filelock import FileLock, Timeout
from platformdirs import user_data_path

from emotopet.life.pet_file import MOST_BYTES, SavedPet, TooNewError, decoded, encoded
from emotopet.model.documents import suggest
from emotopet.model.errors import InputError
from emotopet.model.files import set_aside, user_path, write_whole

DAMAGED = "damaged"
PATIENCE_S = 10.0  # For another process to finish with the folder.
ELSEWHERE = "Put that right, or set pet_core.folder to another folder, or pet_core.save to false."


@dataclass(frozen=True)
class Entry:
    """One pet's file. If it cannot be used, `pet` is None and `fault` says why."""

    path: Path
    name: str
    pet: SavedPet | None
    fault: str = ""

    @property
    def number(self) -> int:
        """The number in its file's name, or 0 if somebody has renamed that."""
        digits = self.path.stem.removeprefix("pet-")
        return int(digits) if digits.isdecimal() else 0

    def opened(self) -> SavedPet:
        """Give the pet, or refuse."""
        if self.pet is None:
            raise InputError(self.fault)
        return self.pet


class PetFolder:
    """Files are numbered, so a name never chooses a path. `notices` tells of what was repaired."""

    def __init__(self, named: str = "") -> None:
        self.path = user_path(named) if named else user_data_path("emotopet") / "pets"
        self.notices: list[str] = []

    @contextmanager
    def held(self) -> Iterator[list[Entry]]:
        """Give every pet, the last to be saved first, and keep other processes waiting."""
        try:
            self.path.mkdir(parents=True, exist_ok=True)
            with FileLock(self.path / "folder.lock", timeout=PATIENCE_S):
                files = {*self.path.glob("pet-*.json"), *self.path.glob("pet-*.spare")}
                newest = sorted(files, key=lambda path: (-path.stat().st_mtime_ns, path))
                paths = dict.fromkeys(path.with_suffix(".json") for path in newest)
                yield [entry for path in paths if (entry := self._read(path))]
        except Timeout as error:
            raise InputError(f"Another process is holding {self.path}. Try again.") from error
        except OSError as error:
            where = error.filename or self.path
            raise InputError(f"Cannot use {where}: {error.strerror}. {ELSEWHERE}") from error

    def adopt(self, pet: SavedPet) -> Entry:
        """Add a pet, while the folder is held."""
        free = (f"pet-{n}" for n in count(1) if not any(self.path.glob(f"pet-{n}.*")))
        path = self.path / f"{next(free)}.json"
        write_pet(path, pet)
        return Entry(path, pet.name, pet)

    def _read(self, path: Path) -> Entry | None:
        """Read a pet, or else its spare copy, and set aside whichever is damaged."""
        spare = path.with_suffix(".spare")
        if isinstance(fault := _parsed(path, path), Entry):
            return fault
        copy = _parsed(spare, path)
        entry = copy if isinstance(copy, Entry) else None
        if (lock := claim(path)) is None:
            return entry  # Its keeper is about to write it afresh.
        try:
            if path.exists():
                notice = f"{path} was damaged, and is kept as {set_aside(path, DAMAGED).name}."
                notice += f" {fault}"
            else:
                notice = f"{path} was missing."
            if entry and entry.pet:
                with suppress(InputError):  # On a full disk, the spare serves until there is room.
                    write_pet(path, entry.pet)
                notice += f" {entry.name} is restored from the last good copy."
            elif not entry and spare.exists():
                aside = set_aside(spare, DAMAGED)
                notice += f" Its copy was damaged too, and is kept as {aside.name}."
            self.notices.append(notice)
        finally:
            lock.release()
        return entry


def claim(path: Path) -> FileLock | None:
    """Take the sole right to write a file, unless a process has it. It ends with the process."""
    lock = FileLock(path.with_suffix(".lock"), timeout=0, thread_local=False)
    try:
        lock.acquire()
    except Timeout:
        return None
    return lock


def named(entries: list[Entry], name: str) -> Entry | None:
    """Find a pet by its name, in any case."""
    return next((entry for entry in entries if _plain(entry.name) == _plain(name)), None)


def needed(entries: list[Entry], name: str) -> Entry:
    """Find a pet by its name, or with none the last to be saved."""
    if not entries:
        raise InputError("There is no saved pet. `emotopet pet adopt NAME` adopts one.")
    if (entry := named(entries, name) if name else entries[0]) is None:
        raise InputError(f"No pet is named {name}. {suggest(name, (e.name for e in entries))}")
    return entry


def check_unused(entries: list[Entry], name: str, own: Path | None = None) -> None:
    """Refuse a name that another pet has."""
    if (other := named(entries, name)) and other.path != own:
        raise InputError(f"There is a pet named {other.name} already. Choose another name.")


def write_pet(path: Path, pet: SavedPet) -> None:
    """Save a claimed pet. Whenever this is cut short, each file is either the old or the new."""
    data = encoded(pet)
    try:
        for target in (path, path.with_suffix(".spare")):
            write_whole(target, data, synced=True)
    except OSError as error:
        raise InputError(
            f"Cannot save {pet.name} to {path}: {error.strerror}. {ELSEWHERE}"
        ) from error


def _parsed(source: Path, path: Path) -> Entry | str:
    """Read a file, or else say how it is damaged."""
    try:
        with source.open("rb") as file:
            pet = decoded(file.read(MOST_BYTES + 1), where=str(source))
    except TooNewError as error:
        return Entry(path, error.name or path.stem, None, str(error))
    except (FileNotFoundError, InputError) as error:
        return str(error).replace(str(source), source.name)
    return Entry(path, pet.name, pet)


def _plain(name: str) -> str:
    return unicodedata.normalize("NFC", name.strip()).casefold()
