"""Writes records as a bag."""

from collections.abc import Iterable, Iterator, Mapping
from contextlib import AbstractContextManager
from pathlib import Path

from rosbags import interfaces
from rosbags.interfaces import Connection
from rosbags.rosbag2 import StoragePlugin, Writer, WriterError

from emotopet.lab.bags import Record, make, typestore
from emotopet.model.errors import InputError
from emotopet.model.sensors import NS_PER_S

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
    """Writes a new rosbag2 folder in MCAP, with the definitions of its messages."""

    def __init__(self, path: Path, remappings: Mapping[str, str]) -> None:
        self._remappings = remappings
        self._connections: dict[str, Connection] = {}
        try:
            self._writer = Writer(path, version=8, storage_plugin=StoragePlugin.MCAP)
        except WriterError as error:
            raise InputError(f"{path} exists already. Give the new bag another name.") from error

    def __exit__(self, *_: object) -> None:
        if self._connections:
            self._writer.close()

    def tee(self, records: Iterable[Record]) -> Iterator[Record]:
        """Write records as they pass."""
        for record in records:
            self.write(record)
            yield record

    def write(self, record: Record) -> None:
        """Add one value."""
        if not self._connections:
            self._writer.open()  # Only now, so that a run that is refused leaves no bag.
        now_ns = round(record.t * NS_PER_S)
        for name, message in record.channel.messages(make, record.value, now_ns):
            kind = message.__msgtype__
            topic = "/" + self._remappings.get(name, name).lstrip("/")
            if topic not in self._connections:
                offered = [_LATCHED] if record.channel.delivery == "latched" else []
                self._connections[topic] = self._writer.add_connection(
                    topic, kind, typestore=typestore(), offered_qos_profiles=offered
                )
            data = typestore().serialize_cdr(message, kind)
            self._writer.write(self._connections[topic], now_ns, data)
