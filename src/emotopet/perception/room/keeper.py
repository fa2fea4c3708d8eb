"""Keeps a running `reconstruction` and its saved room in step."""

from dataclasses import replace
from pathlib import Path

from emotopet.model.errors import InputError
from emotopet.model.timing import Throttle
from emotopet.perception.room.memory import Memory
from emotopet.perception.room.reconstructor import Reconstructor
from emotopet.perception.room.saved import read_memory, write_memory

SAVES_HZ = 0.1  # Of the depth image alone. A new room, piece or name is saved at once.


class Keeper:
    """Saves what a stage learns, and tells it what `emotopet room` has done to the file.

    A file that cannot be read is never written over.
    """

    def __init__(self, path: Path, stage: Reconstructor) -> None:
        self.problem: str | None = None
        self._path, self._stage = path, stage
        self._saving = Throttle(SAVES_HZ)
        self._version: tuple[int, int, int] | None = None
        self._saved: Memory | None = stage.memory
        self._read()

    def keep(self, now: float | None = None) -> None:
        """Read the file if it has changed, and write it if that is due. With no time, it is."""
        self._read()
        memory, saved = self._stage.memory, self._saved
        if saved is None or memory is saved:
            return
        news = _outline(memory) != _outline(saved) or memory.names != saved.names
        if now is None or (news and not self.problem) or self._saving.due(now):
            try:
                write_memory(self._path, memory)
            except InputError as error:
                self.problem = str(error)
            else:
                self.problem, self._saved, self._version = None, memory, self._stat()

    def _read(self) -> None:
        if (version := self._stat()) == self._version:
            return
        self._version, self.problem = version, None
        try:
            found = read_memory(self._path) if version else Memory()
        except InputError as error:
            self.problem, self._saved = f"{error} Until then, nothing is saved.", None
            return
        before, self._saved = self._saved, found
        if before and _outline(found) == _outline(before):
            self._stage.memory = replace(self._stage.memory, names=found.names)
        elif before or version:
            self._stage.recall(found)

    def _stat(self) -> tuple[int, int, int] | None:
        try:
            status = self._path.stat()
        except OSError:
            return None
        return status.st_ino, status.st_mtime_ns, status.st_size


def _outline(memory: Memory) -> list[tuple[bytes, str, list[int]]]:
    """Give all that makes `world` and the ids what they are."""
    return [
        (room.camera_to_room.tobytes(), room.anchor, [known.piece.id for known in room.pieces])
        for room in memory.rooms
    ]
