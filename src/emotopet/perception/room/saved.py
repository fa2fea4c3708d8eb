"""The saved room: a zip file of one JSON index and a depth image for each room."""

import json
import os
import shlex
import zipfile
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Annotated

import numpy as np
from platformdirs import user_data_path
from pydantic import Field

from emotopet.model.arrays import Point
from emotopet.model.documents import Document
from emotopet.model.errors import InputError
from emotopet.model.files import user_path
from emotopet.model.furniture import Piece
from emotopet.model.sensors import DepthFrame, Lens
from emotopet.perception.room.memory import KnownPiece, KnownRoom, Memory

VERSION = 1
INDEX = "index.json"
MOST_BYTES = 20_000_000
DEPTH_UNIT_M = 0.001

_Row = tuple[float, float, float, float]
_Pose = tuple[_Row, _Row, _Row, _Row]


class _Piece(Document):
    piece: Piece
    points: Annotated[list[Point], Field(min_length=1)]
    gone: bool


class _Room(Document):
    frame: str
    lens: Lens
    camera_to_room: _Pose
    anchor: str
    room_to_world: _Pose | None
    pieces: list[_Piece]


class _Index(Document):
    version: int
    rooms: list[_Room]
    names: dict[int, str]
    next_id: int


def room_file(named: str) -> Path:
    """Give the file that `reconstruction.file` stands for."""
    return user_path(named).absolute() if named else user_data_path("emotopet") / "room.zip"


def read_memory(path: Path) -> Memory:
    """Read a saved room."""
    option = "" if path == room_file("") else f" --file {shlex.quote(str(path))}"
    cure = f"`emotopet room forget{option}` sets it aside."
    try:
        with zipfile.ZipFile(path) as archive:
            return _unpacked(archive, path, cure)
    except InputError:
        raise
    except (PermissionError, IsADirectoryError, FileNotFoundError) as error:
        raise InputError(f"Cannot read the saved room {path}: {error.strerror}.") from error
    except Exception as error:  # Zip, JSON, the index and the images each have errors of their own.
        raise InputError(
            f"{path} is damaged, or is not a saved room. Restore it from a backup, or {cure}"
        ) from error


def write_memory(path: Path, memory: Memory) -> None:
    """Save a room. Whenever this is cut short, the file is either the old one or the new."""
    rooms = list(map(_listed, memory.rooms))
    index = _Index(version=VERSION, rooms=rooms, names=dict(memory.names), next_id=memory.next_id)
    try:
        target = path.resolve()  # A link to it stays a link.
        target.parent.mkdir(parents=True, exist_ok=True)
        # Not `write_whole`, whose one draft the node and `emotopet room` might write at once.
        with TemporaryDirectory(prefix=".emotopet-", dir=target.parent) as folder:
            draft = Path(folder, target.name)
            with draft.open("wb") as file:
                with zipfile.ZipFile(file, "w") as archive:
                    archive.writestr(INDEX, index.model_dump_json())
                    for number, room in enumerate(memory.rooms):
                        depth = np.rint(room.backdrop.depth / DEPTH_UNIT_M).astype("<u2")
                        archive.writestr(f"{number}.depth", depth.tobytes())
                file.flush()
                os.fsync(file.fileno())
            draft.replace(target)
    except OSError as error:
        raise InputError(
            f"Cannot save the room to {path}: {error.strerror}. "
            "Set reconstruction.file to a place that can be written."
        ) from error


def _unpacked(archive: zipfile.ZipFile, path: Path, cure: str) -> Memory:
    if sum(member.file_size for member in archive.infolist()) > MOST_BYTES:
        raise InputError(f"{path} is over the limit of {MOST_BYTES // 10**6} MB. {cure}")
    listed = json.loads(archive.read(INDEX))
    if listed["version"] > VERSION:
        raise InputError(
            f"{path} was saved by a newer EmotoPet, in format {listed['version']}, and this one "
            f"reads format {VERSION}. Upgrade EmotoPet, or {cure}"
        )
    index = _Index.model_validate(listed)
    rooms = (_known(room, archive.read(f"{n}.depth")) for n, room in enumerate(index.rooms))
    return Memory(tuple(rooms), index.names, index.next_id)


def _listed(room: KnownRoom) -> _Room:
    return _Room(
        frame=room.backdrop.frame,
        lens=room.backdrop.lens,
        camera_to_room=room.camera_to_room.tolist(),
        anchor=room.anchor,
        room_to_world=None if room.room_to_world is None else room.room_to_world.tolist(),
        pieces=[
            _Piece(piece=known.piece, points=known.points.round(3).tolist(), gone=known.gone)
            for known in room.pieces
        ],
    )


def _known(room: _Room, image: bytes) -> KnownRoom:
    units = np.frombuffer(image, "<u2").reshape(room.lens.height, room.lens.width)
    return KnownRoom(
        DepthFrame(0, room.frame, room.lens, units * np.float32(DEPTH_UNIT_M)),
        np.array(room.camera_to_room),
        room.anchor,
        None if room.room_to_world is None else np.array(room.room_to_world),
        tuple(KnownPiece(p.piece, np.array(p.points), p.gone) for p in room.pieces),
    )
