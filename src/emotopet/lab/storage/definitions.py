"""Message types for bags: ours, and those that a bag carries."""

import re
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import cache

import zstandard
from rosbags.typesys import Stores, get_types_from_idl, get_types_from_msg, get_typestore
from rosbags.typesys.store import Typestore

from emotopet.model.documents import DEFINITIONS
from emotopet.model.errors import InputError
from emotopet.wire import audio_common
from emotopet.wire.fields import Message

MOST_RECORD_BYTES = 256_000_000  # Of a message, or of a chunk of them once it is unpacked.

_ZSTD_MAGIC = b"\x28\xb5\x2f\xfd"
_IDL_HEADING = re.compile(r"^={80}\nIDL: .*\n", re.MULTILINE)
_IDL_INCLUDE = re.compile(r"^#include .*", re.MULTILINE)  # What they name is in the bag too.


@dataclass(frozen=True)
class Stored:
    """A topic as a bag has it. Older bags carry no `definition` of its type."""

    name: str
    type: str
    definition: str = field(default="", compare=False, repr=False)
    ros1: bool = False

    @classmethod
    def named(cls, topic: str, kind: str, definition: str, *, ros1: bool = False) -> "Stored":
        """Spell the topic with a leading slash, and the type as `std_msgs/Header`."""
        return cls(rooted(topic), kind.replace("/msg/", "/"), definition, ros1)


@dataclass(frozen=True)
class Loss:
    """Stands for the messages that a damaged stretch of a file held."""

    cause: str


# A topic, the time at which one of its messages was recorded in nanoseconds, and the message.
Entry = tuple[Stored, int, bytes | Loss]


def rooted(topic: str) -> str:
    """Spell a topic as a bag does, with one leading slash."""
    return "/" + topic.lstrip("/")


def within_limit(size: int) -> int:
    """Check a size that a file states, before that much is set aside."""
    if not 0 <= size <= MOST_RECORD_BYTES:
        raise ValueError(f"a record is over the limit of {MOST_RECORD_BYTES // 10**6} MB")
    return size


def unzstd(data: bytes, most: int) -> bytes:
    """Decompress up to some bytes as a stream, which gives what it can of a part."""
    return zstandard.ZstdDecompressor().stream_reader(data, read_across_frames=True).read(most)


@cache
def typestore() -> Typestore:
    """Give the standard message types and ours."""
    store = get_typestore(Stores.ROS2_JAZZY)
    for path in sorted(DEFINITIONS.glob("*.msg")):
        store.register(get_types_from_msg(path.read_text("utf-8"), f"emotopet/msg/{path.stem}"))
    return store


def make(kind: str, /, **fields: Message) -> Message:
    """Build a message of rosbags' classes."""
    return typestore().types[_full_name(kind)](**fields)


def deserialized(topic: Stored, data: bytes) -> Message:
    """Read a message by the definition that its bag carries."""
    try:
        # rosbag2's message mode. A message in CDR never starts like this.
        if not topic.ros1 and data[: len(_ZSTD_MAGIC)] == _ZSTD_MAGIC:
            stated = zstandard.frame_content_size(data)  # Or -1, which rosbag2 never writes.
            data = unzstd(data, MOST_RECORD_BYTES if stated < 0 else within_limit(stated))
        read = _deserializer(topic.type, topic.definition, ros1=topic.ros1)
        return read(memoryview(data), _full_name(topic.type))  # It would slice a copy of bytes.
    except Exception as error:  # Parsers and generated code, each with errors of its own.
        raise InputError(
            f"A message on {topic.name} cannot be read as {topic.type} ({error!r:.100}). "
            "The bag is damaged there."
        ) from error


@cache
def _deserializer(kind: str, definition: str, *, ros1: bool) -> Callable[..., Message]:
    definition = definition or audio_common.DEFINITIONS.get(kind, "")
    if not definition:
        return typestore().deserialize_cdr
    # A store for each type, so that one that is not needed can never stop a bag from playing.
    store = get_typestore(Stores.EMPTY)
    if re.search(r"^\s*module \w+\s*\{", definition, re.MULTILINE):
        parts = filter(None, _IDL_HEADING.split(_IDL_INCLUDE.sub("", definition)))
        store.register({k: v for part in parts for k, v in get_types_from_idl(part).items()})
    else:
        store.register(get_types_from_msg(definition, _full_name(kind)))
    return store.deserialize_ros1 if ros1 else store.deserialize_cdr


def _full_name(kind: str) -> str:
    return kind.replace("/", "/msg/")
