"""Reads the rows of a bag's SQLite file page by page, for as far as it goes.

SQLite refuses a file that is cut, as its trees point past the end. Their leaves are still there.
"""

import mmap
import sqlite3
import struct
from collections.abc import Iterator
from contextlib import closing, suppress
from pathlib import Path

from emotopet.lab.storage.definitions import Entry, Stored

MAGIC = b"SQLite format 3\0"
_TABLE_LEAF = 13
_INTEGER_BYTES = {1: 1, 2: 2, 3: 3, 4: 4, 5: 6, 6: 8, 7: 8}  # By a value's type code.
_ONE, _FIRST_STRING = 9, 12  # Type codes. From 12, even is a blob and odd is text.

Value = int | str | bytes


def has_every_page(path: Path) -> bool:
    """Say whether a file is as long as its header says. SQLite overlooks a cut in the last page."""
    with path.open("rb") as file:
        size, pages = struct.unpack(">16xH10xI", file.read(32))
    return bool(path.stat().st_size >= _page_bytes(size) * pages)


def is_whole(path: Path) -> bool:
    """Say whether SQLite finds nothing wrong with a file."""
    address = f"{path.resolve().as_uri()}?immutable=1"
    damage = sqlite3.Error, struct.error, UnicodeDecodeError  # An error may quote spoilt text.
    with suppress(*damage), closing(sqlite3.connect(address, uri=True)) as file:
        return has_every_page(path) and file.execute("PRAGMA quick_check").fetchone() == ("ok",)
    return False


def scan(path: Path) -> Iterator[Entry]:
    """Give every whole message, in the order written."""
    with path.open("rb") as file, mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ) as data:
        pages = _Pages(data)
        messages: dict[int, int] = {}
        names: dict[int, tuple[str, str]] = {}
        definitions: dict[str, str] = {}
        # A leaf does not say which table it is of, but the types of a row's values do.
        for cell in pages.cells():
            match pages.row(cell):
                case [int(key), int(), int(), bytes()]:
                    messages[key] = cell
                case [_, str(kind), "ros2msg" | "ros2idl", str(definition), *_]:
                    definitions[kind] = definition
                case [int(key), str(topic), str(kind), "cdr", *_]:
                    names[key] = topic, kind
        topics = {
            key: Stored.named(topic, kind, definitions.get(kind, ""))
            for key, (topic, kind) in names.items()
        }
        for _, cell in sorted(messages.items()):
            match pages.row(cell):
                case [_, int(key), int(time_ns), bytes(message)] if key in topics:
                    yield topics[key], time_ns, message


class _Pages:
    def __init__(self, data: mmap.mmap) -> None:
        self._data = data
        size, reserved = struct.unpack_from(">H2xB", data, len(MAGIC))
        self._size = _page_bytes(size)
        self._usable: int = self._size - reserved

    def cells(self) -> Iterator[int]:
        """Give where each row starts. The first page holds only the schema."""
        for page in range(self._size, len(self._data) - self._size + 1, self._size):
            kind, count = struct.unpack_from(">B2xH", self._data, page)
            if kind == _TABLE_LEAF:
                yield from (
                    page + at for at in struct.unpack_from(f">{count}H", self._data, page + 8)
                )

    def row(self, cell: int) -> list[Value]:
        """Give a row with its key first, or nothing if some of it is beyond the cut."""
        length, at = _varint(self._data, cell)
        key, at = _varint(self._data, at)
        payload = self._payload(at, length)
        return [key, *list(_values(payload))[1:]] if len(payload) == length else []

    def _payload(self, at: int, length: int) -> bytes:
        # The file format's rule for how much of a long row stays on its own page.
        most, least = self._usable - 35, (self._usable - 12) * 32 // 255 - 23
        if length <= most:
            return self._data[at : at + length]
        here = least + (length - least) % (self._usable - 4)
        here = here if here <= most else least
        payload, link = bytearray(self._data[at : at + here]), at + here
        while len(payload) < min(length, len(self._data)):
            page = int.from_bytes(self._data[link : link + 4], "big")
            if not 0 < page * self._size <= len(self._data):
                break
            link = (page - 1) * self._size
            payload += self._data[link + 4 : link + self._usable]
        return bytes(payload[:length])


def _page_bytes(stated: int) -> int:
    return 65_536 if stated == 1 else stated  # The largest does not fit in its two bytes.


def _values(payload: bytes) -> Iterator[Value]:
    end, at = _varint(payload, 0)
    body = end
    while at < end:
        code, at = _varint(payload, at)
        size = _INTEGER_BYTES.get(code, max(code - _FIRST_STRING, 0) // 2)
        value, body = payload[body : body + size], body + size
        if code < _FIRST_STRING:
            yield int.from_bytes(value, "big", signed=True) + (code == _ONE)
        else:
            yield value.decode(errors="replace") if code % 2 else value


def _varint(data: bytes | mmap.mmap, at: int) -> tuple[int, int]:
    """Read seven bits a byte, and give the number and where it ends."""
    number = 0
    while True:
        byte, at = data[at], at + 1
        number = number << 7 | byte & 0x7F
        if not byte & 0x80:
            return number, at
