"""Writes bags."""

from collections.abc import Iterable, Iterator, Mapping
from contextlib import AbstractContextManager, contextmanager, suppress
from pathlib import Path

from rosbags import interfaces
from rosbags.interfaces import Connection
from rosbags.rosbag2 import StoragePlugin, Writer, WriterError
from rosbags.rosbag2.storage_mcap import McapWriter

from emotopet.lab.bags import Record
from emotopet.lab.storage.definitions import make, rooted, typestore
from emotopet.model.errors import InputError
from emotopet.model.sensors import NS_PER_S
from emotopet.wire.fields import Message

_UNLIMITED = interfaces.QosTime(0, 0)
# `ros2 bag play` offers what was recorded, and tf's listeners hear nothing else on /tf_static.
_LATCHED = interfaces.Qos(
    history=interfaces.QosHistory.KEEP_LAST,
    depth=1,
    reliability=interfaces.QosReliability.RELIABLE,
    durability=interfaces.QosDurability.TRANSIENT_LOCAL,
    deadline=_UNLIMITED,
    lifespan=_UNLIMITED,
    liveliness=interfaces.QosLiveliness.AUTOMATIC,
    liveliness_lease_duration=_UNLIMITED,
    avoid_ros_namespace_conventions=False,
)


class BagWriter(AbstractContextManager["BagWriter"]):
    """Writes a new rosbag2 folder in MCAP, with the definitions of its messages.

    With no message there is no folder. If the disk fails, what was flushed can still be played.
    """

    def __init__(self, path: Path, remappings: Mapping[str, str]) -> None:
        self._path, self._remappings = path, remappings
        self._connections: dict[str, Connection] = {}
        self._taken = f"{path} exists already. Give the new bag another name."
        try:
            self._writer = Writer(path, version=8, storage_plugin=StoragePlugin.MCAP)
        except WriterError as error:
            raise InputError(self._taken) from error

    def __exit__(self, *_: object) -> None:
        if self._writer.storage:
            with self._on_disk():
                self._writer.close()

    def tee(self, records: Iterable[Record]) -> Iterator[Record]:
        """Write records as they pass."""
        for record in records:
            self.write(record)
            yield record

    def write(self, record: Record) -> None:
        """Add one value."""
        now_ns = round(record.t * NS_PER_S)
        for name, message in record.channel.messages(make, record.value, now_ns):
            topic = rooted(self._remappings.get(name, name))
            self.add_message(topic, message, now_ns, latched=record.channel.delivery == "latched")

    def add_message(self, topic: str, message: Message, time_ns: int, *, latched: bool) -> None:
        """Add one message of rosbags' classes."""
        kind = message.__msgtype__
        self.add(topic, kind, typestore().serialize_cdr(message, kind), time_ns, latched=latched)

    def add(
        self, topic: str, kind: str, data: bytes | memoryview, time_ns: int, *, latched: bool
    ) -> None:
        """Add one serialized message, of a type such as `std_msgs/msg/String`."""
        with self._on_disk():
            if not self._connections:
                try:
                    self._writer.open()
                except WriterError as error:  # It was made while this waited for a message.
                    raise InputError(self._taken) from error
            if topic not in self._connections:
                offered = [_LATCHED] if latched else []
                self._connections[topic] = self._writer.add_connection(
                    topic, kind, typestore=typestore(), offered_qos_profiles=offered
                )
            self._writer.write(self._connections[topic], time_ns, data)

    def flush(self) -> None:
        """Hand everything so far to the system, so that it outlives this process."""
        storage = self._writer.storage
        if isinstance(storage, McapWriter):
            with self._on_disk():
                if storage.chunk.bio.tell():
                    storage.close_chunk()
                storage.bio.flush()

    @contextmanager
    def _on_disk(self) -> Iterator[None]:
        try:
            yield
        except OSError as error:
            kept = " What was written before can still be replayed." * bool(self._connections)
            with suppress(OSError):
                self._writer.abort()
            raise InputError(f"Cannot write to {self._path}: {error.strerror}.{kept}") from error
