"""Reads our topics from bags."""

import math
from collections import defaultdict
from collections.abc import Callable, Collection, Iterator, Mapping
from contextlib import AbstractContextManager, ExitStack, suppress
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from emotopet.lab.bag_topics import LENS_SETTINGS, Search, Source
from emotopet.lab.storage.contents import Contents
from emotopet.lab.storage.definitions import Loss, Stored, deserialized, make, rooted, typestore
from emotopet.model.errors import InputError
from emotopet.model.heap import keep_heap
from emotopet.model.sensors import Lens, Transform
from emotopet.model.settings import PlayerSettings
from emotopet.model.setups import NodeSetup
from emotopet.wire import audio_common, topics
from emotopet.wire.compressed import unpacked
from emotopet.wire.fields import Message
from emotopet.wire.topics import Camera, Channel

__all__ = ["Bag", "DamageError", "Record", "make", "typestore"]

KEPT_BYTES = 16_000_000

# Takes a message and when it was recorded, in nanoseconds, and gives any value.
_Read = Callable[[Message, int], Any]
_Readers = Mapping[Stored, list[tuple[Channel, _Read]]]


class DamageError(InputError):
    """Stands for all the messages of a topic that a stretch of a bag has lost."""


@dataclass(frozen=True)
class Record:
    """One value on one of our topics, or why its message was refused, `t` seconds in."""

    t: float
    channel: Channel
    value: Any


class Bag(AbstractContextManager["Bag"]):
    """What a bag holds of our topics, as `channels`, and of its rig, as each node's first setup.

    `remappings` gives the bag's name for any topic that is not ours, and `required` our names for
    the topics that it must have. `player` supplies what the bag lacks. `warnings` says what was
    taken for granted, and what the pet must do without. It is `copied` if it had to be unpacked.
    """

    def __init__(
        self,
        path: Path,
        remappings: Mapping[str, str],
        required: Collection[str] = (),
        player: PlayerSettings | None = None,
    ) -> None:
        keep_heap(KEPT_BYTES)  # Or faulting each frame's memory in costs more than all the reading.
        self._player = player = player or PlayerSettings()
        self._lenses = {c: given for c, s in LENS_SETTINGS.items() if (given := getattr(player, s))}
        with ExitStack() as stack:
            self._contents = Contents(path, stack)
            self.setups = self._read_setups(remappings)
            recorded = (setup.remappings for setup in self.setups.values())
            search = Search(self._contents, [remappings, *recorded], required, self._lenses)
            self._sources = search.sources
            self.channels, self.copied = tuple(self._sources), self._contents.copied
            timeline = self._contents.timeline
            self.first_ns, self.seconds = timeline.first_ns, timeline.seconds
            self.warnings = self._contents.warnings + search.warnings
            self._coding = self._read_coding()
            self._stack = stack.pop_all()

    def __exit__(self, *_: object) -> None:
        self._stack.close()

    def records(
        self,
        channels: Collection[Channel] = topics.INPUTS,
        start: float = 0.0,
        end: float = math.inf,
    ) -> Iterator[Record]:
        """Read in recorded order. What is latched before `start` is delivered at `start`."""
        readers: dict[Stored, list[tuple[Channel, _Read]]] = defaultdict(list)
        lasting = set()
        for channel, source in self._sources.items():
            # Registered depth and colour can share one camera_info.
            for topic, read in self._readers(channel, source) if channel in channels else ():
                readers[topic].append((channel, read))
                if channel.delivery == "latched" or topic is source.info:
                    lasting.add(topic)
        latched: dict[object, Record] = {}
        for record in self._read({t: readers[t] for t in lasting}, 0, math.nextafter(start, -1)):
            node = record.value.node if isinstance(record.value, NodeSetup) else None
            key = record.channel, node, isinstance(record.value, InputError)
            latched[key] = Record(start, record.channel, record.value)
        yield from latched.values()
        yield from self._read(readers, start, end)

    def _read(self, readers: _Readers, start: float, end: float) -> Iterator[Record]:
        t = 0.0
        for topic, time_ns, data in self._contents.entries(readers, start) if start <= end else ():
            t = max(t, self._contents.timeline.time(time_ns))
            if t > end:
                return
            for channel, read in readers[topic] if t >= start else ():
                if isinstance(data, Loss):
                    damage = f"{self._contents.path} is damaged at {t:.1f} s: {data.cause}."
                    yield Record(t, channel, DamageError(f"{damage} Some messages are left out."))
                elif (value := _value(read, topic, data, time_ns)) is not None:
                    yield Record(t, channel, value)

    def _readers(self, channel: Channel, source: Source) -> Iterator[tuple[Stored, _Read]]:
        read = channel.reader(source.main.name)
        main: _Read
        if source.main.type in audio_common.TYPES:
            main = audio_common.Stream(self._coding).read
        elif channel is topics.TF_STATIC:
            main = _all_edges()
        elif isinstance(channel, Camera) and channel in self._lenses:
            main = _through(channel, self._lenses[channel])
        else:
            main = lambda message, _: read(channel.name, message)  # noqa: E731
        if channel is topics.DEPTH and (unit_mm := self._depth_unit_mm(source.main)) != 1:
            main = _scaled(main, unit_mm)
        yield source.main, main
        if isinstance(channel, Camera) and source.info:
            # Read ahead, so that no image is lost to a camera_info that comes late.
            for info in self._contents.messages(source.info):
                with suppress(InputError):
                    read(channel.info, info)
                    break
            yield source.info, lambda message, _: read(channel.info, message)

    def _depth_unit_mm(self, depth: Stored) -> float:
        """Find the unit of a RealSense's depth, which the SDK records in a topic of its own."""
        sensor = depth.name.partition("/Depth_")[0]
        names = (f"{sensor}/option/Depth{space}Units/value" for space in " _")  # .bag, and .db3.
        for topic in filter(None, map(self._contents.topics.get, names)):
            for metres in self._contents.messages(topic):
                with suppress(ValueError):
                    return round(1000 * float(metres.data), 6) or 1
        return 1

    def _read_setups(self, remappings: Mapping[str, str]) -> dict[str, NodeSetup]:
        held = self._contents.topics
        rigs = sorted(name for name, topic in held.items() if topic.type == topics.RIG.type)
        named = rooted(remappings.get(topics.RIG.name, topics.RIG.name))
        if rigs[1:] and named not in rigs:
            raise InputError(
                f"{self._contents.path} holds {len(rigs)} rigs. Choose one: "
                f"{', '.join(f'--remap {topics.RIG.name}:={name}' for name in rigs)}."
            )
        setups: dict[str, NodeSetup] = {}
        for message in (
            self._contents.messages(held[named if rigs[1:] else rigs[0]]) if rigs else ()
        ):
            setups.setdefault(message.node, topics.RIG.read(message))
        return setups

    def _read_coding(self) -> audio_common.Coding | None:
        """Find what the audio's bytes stand for, if bytes are all that it has."""
        source = self._sources.get(topics.AUDIO)
        if not source or source.main.type not in {audio_common.BYTES, audio_common.STAMPED_BYTES}:
            return None
        if source.info and (info := next(self._contents.messages(source.info), None)):
            return audio_common.read_coding(info)
        rate, channels = self._player.audio_rate, self._player.audio_channels
        if audio_common.is_mp3(self._contents.messages(source.main)):
            return audio_common.Coding("MP3", rate, channels)
        self.warnings.append(
            f"{source.main.name} has no AudioInfo, so it is read as 16-bit samples with "
            f"bag_player.audio_rate={rate} and bag_player.audio_channels={channels}."
        )
        return audio_common.Coding("S16LE", rate, channels)


def _value(read: _Read, topic: Stored, data: bytes, time_ns: int) -> object:
    try:
        return read(deserialized(topic, data), time_ns)
    except InputError as error:
        return error
    except AttributeError as error:
        return InputError(
            f"The bag's {topic.type} on {topic.name} has no {error.name}. "
            "Use the version of EmotoPet that recorded it."
        )


def _all_edges() -> _Read:
    """Each publisher's static edges stay true, so one record must hold them all when replayed."""
    edges: dict[str, Transform] = {}

    def read(message: Message, _: int) -> topics.Transforms:
        edges.update({edge.child: edge for edge in topics.TF_STATIC.read(message)})
        return tuple(edges.values())

    return read


def _scaled(read_depth: _Read, factor: float) -> _Read:
    def read(message: Message, time_ns: int) -> object:
        frame = read_depth(message, time_ns)
        return frame and replace(frame, depth=frame.depth * factor)

    return read


def _through(camera: Camera[Any], pinhole: tuple[float, ...]) -> _Read:
    """Read images through a lens that was given, and so has whatever size they have."""
    fx, fy, cx, cy = pinhole

    def read(message: Message, _: int) -> object:
        image = unpacked(message)
        return camera.read(image, Lens(image.width, image.height, fx, fy, cx, cy))

    return read
