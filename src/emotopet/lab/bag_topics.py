"""Finds which of a bag's topics stand for ours."""

import re
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

from emotopet.lab.storage.contents import Contents, listed
from emotopet.lab.storage.definitions import Stored, rooted
from emotopet.model.errors import InputError
from emotopet.wire import audio_common, images, topics
from emotopet.wire.compressed import COMPRESSED_IMAGE, unpacked
from emotopet.wire.fields import Message, read_header
from emotopet.wire.topics import Camera, Channel

LENS_SETTINGS: dict[Channel, str] = {topics.DEPTH: "depth_lens", topics.COLOR: "color_lens"}

_CAMERA_INFO = "sensor_msgs/CameraInfo"
_NOT_ENOUGH = {topics.VOICE, topics.TF, topics.TF_STATIC, topics.RIG, topics.ANNOTATIONS}
_WORDS: dict[Channel, str] = {topics.DEPTH: "depth", topics.COLOR: "colour", topics.AUDIO: "sound"}
# Drivers give these the encodings of depth and of colour.
_OTHER_IMAGES = re.compile(r"(?<![a-z])(ir|infra|infrared|confidence|amplitude)(?![a-z])")


@dataclass(frozen=True)
class Source:
    """The topic that carries one of ours, and its `camera_info` or `AudioInfo`, if any."""

    main: Stored
    info: Stored | None = None


class Search:
    """Looks for each of our topics under the names given, then under ours, and then by its type.

    `remappings` are tried in turn. `required` are our names for the topics that must be where the
    first of them says, and `with_lens` the cameras that need no `camera_info`.
    """

    def __init__(
        self,
        contents: Contents,
        remappings: Sequence[Mapping[str, str]],
        required: Collection[str],
        with_lens: Collection[Channel],
    ) -> None:
        self._contents, self._remappings, self._required = contents, remappings, required
        self._with_lens = with_lens
        self._firsts: dict[Stored, Message] = {}
        self.warnings: list[str] = []
        self.sources: dict[Channel, Source] = {}

        mains = {channel: main for channel in topics.ALL if (main := self._named(channel))}
        # The longest first, as `sim/interventions` also ends in `interventions`.
        for channel in sorted(topics.ALL, key=lambda each: -len(each.name)):
            if channel not in mains and (main := self._in_a_namespace(channel, mains.values())):
                mains[channel] = main
        faults: dict[Channel, str] = {}
        for channel in topics.ALL:
            main = mains.get(channel)
            try:
                if main := main or self._by_type(channel, mains.values()):
                    self.sources[channel] = Source(main, self._info(channel, main))
            except InputError as error:
                faults[channel] = str(error)
        self._judge(faults)

    def _judge(self, faults: Mapping[Channel, str]) -> None:
        """Refuse a bag that is of no use as it is, or else say what is done without."""
        path, found = self._contents.path, self.sources.keys()
        needed = {c for c in faults if c is topics.DEPTH or c.types.keys() & self._required}
        if needed or (faults and not found - _NOT_ENOUGH):
            raise InputError(f"{path}: " + " ".join(faults.values()))
        absent = [c.name for c in topics.SENSORS if c not in found and c not in faults]
        if not found - _NOT_ENOUGH:
            raise InputError(
                f"{path} has none of {', '.join(absent)}, nor any other topic of depth, colour "
                f"or sound. {self._contents.described()} Record a camera or a microphone, or name "
                f"its topic, as in --remap {topics.DEPTH.name}:=/your/depth."
            )
        self.warnings += [f"{fault} Until then, it is left out." for fault in faults.values()]
        if absent and not found & {*topics.PERCEPTS, topics.PETS}:
            self.warnings.append(f"The bag has no {' or '.join(absent)}, so the pet does without.")

    def _names(self, ours: str) -> list[str]:
        names = [*(rules[ours] for rules in self._remappings if ours in rules), ours]
        return [rooted(name) for name in names[: 1 if ours in self._required else None]]

    def _first_of(self, names: Iterable[str], kinds: Collection[str]) -> Stored | None:
        held = (self._contents.topics.get(name) for name in names)
        return next((topic for topic in held if topic and topic.type in kinds), None)

    def _named(self, channel: Channel) -> Stored | None:
        names = [form for name in self._names(channel.name) for form in _forms(channel, name)]
        main = self._first_of(names, _kinds(channel))
        if main is None and channel.name in self._required:
            raise self._misnamed(channel.name, channel.types[channel.name])
        return main

    def _misnamed(self, ours: str, kind: str) -> InputError:
        return InputError(
            f"{self._contents.path} has no {self._names(ours)[0][1:]} of the type {kind}. "
            f"{self._contents.described()} Name the right one with --remap {ours}:=/your/topic."
        )

    def _free(self, channel: Channel, taken: Iterable[Stored]) -> list[Stored]:
        """Give the unclaimed topics of a channel's types, with each image in its best form."""
        used = {topics.raw_topic(topic.name) for topic in taken}
        names = sorted({topics.raw_topic(name) for name in self._contents.topics} - used)
        best = (self._first_of(_forms(channel, name), _kinds(channel)) for name in names)
        return list(filter(None, best))

    def _in_a_namespace(self, channel: Channel, taken: Iterable[Stored]) -> Stored | None:
        ending = rooted(channel.name)
        found = [t for t in self._free(channel, taken) if topics.raw_topic(t.name).endswith(ending)]
        return found[0] if len(found) == 1 else None

    def _by_type(self, channel: Channel, taken: Iterable[Stored]) -> Stored | None:
        if channel not in _WORDS:
            return None
        found = self._free(channel, taken)
        if isinstance(channel, Camera):
            found = [each for each in found if self._shows(channel, each)]
            found = _preferred(found, lambda t: self._encoding(t) not in images.GRAY_ENCODINGS)
            found = _preferred(found, lambda t: self._camera_info(t, []) is not None)
        else:
            # audio_capture publishes its sound twice, with stamps and without.
            stamped = {_folder(t) for t in found if t.type == audio_common.STAMPED_BYTES}
            found = [t for t in found if t.type != audio_common.BYTES or _folder(t) not in stamped]
        if found[1:]:
            raise InputError(
                f"{len(found)} topics could be the {_WORDS[channel]}. Choose one: "
                f"{listed([f'--remap {channel.name}:={topic.name}' for topic in found])}."
            )
        self.warnings += [f"Taking {topic.name} as {channel.name}." for topic in found]
        return found[0] if found else None

    def _shows(self, camera: Channel, topic: Stored) -> bool:
        wanted = images.DEPTH_ENCODINGS if camera is topics.DEPTH else images.COLOR_ENCODINGS
        return not _OTHER_IMAGES.search(topic.name.lower()) and self._encoding(topic) in wanted

    def _encoding(self, topic: Stored) -> str:
        """Give an image topic's encoding. One that cannot be decoded still names its source's."""
        first = self._first(topic)
        return str(getattr(first, "encoding", None) or getattr(first, "format", "").split(";")[0])

    def _first(self, topic: Stored) -> Message:
        if topic not in self._firsts:
            self._firsts[topic] = first = next(self._contents.messages(topic), None)
            with suppress(InputError):
                self._firsts[topic] = unpacked(first)
        return self._firsts[topic]

    def _info(self, channel: Channel, main: Stored) -> Stored | None:
        if main.type in {audio_common.BYTES, audio_common.STAMPED_BYTES}:
            infos = self._of_type(audio_common.INFO)
            return next((info for info in infos if _folder(info) == _folder(main)), None)
        if not isinstance(channel, Camera) or channel in self._with_lens:
            return None
        if channel.info in self._required:
            if info := self._first_of(self._names(channel.info), {_CAMERA_INFO}):
                return info
            raise self._misnamed(channel.info, _CAMERA_INFO)
        # A name given for the camera_info holds only for the image that was named with it.
        given = [
            rooted(rules.get(channel.info, channel.info))
            for rules in self._remappings
            if main.name in channel.forms(rooted(rules.get(channel.name, channel.name)))
        ]
        if info := self._camera_info(main, given):
            return info
        raise InputError(self._without_lens(channel, main))

    def _camera_info(self, image: Stored, given: list[str]) -> Stored | None:
        # The RealSense SDK's own bags have Depth_0/image/data and Depth_0/info/camera_info.
        beside = (
            topics.info_beside(image.name),
            image.name.replace("/image/data", "/info/camera_info"),
        )
        if info := self._first_of([*given, *beside], {_CAMERA_INFO}):
            return info
        camera = _camera(self._first(image))
        alike = [
            t for t in self._of_type(_CAMERA_INFO) if camera and _camera(self._first(t)) == camera
        ]
        return alike[0] if len(alike) == 1 else None

    def _without_lens(self, camera: Camera[Any], image: Stored) -> str:
        cures = []
        if others := [topic.name for topic in self._of_type(_CAMERA_INFO)]:
            cures.append(f"name it with --remap {camera.info}:= and one of {listed(others)}")
        if setting := LENS_SETTINGS.get(camera):
            cures.append(f"give its lens with --set 'bag_player.{setting}=[FX, FY, CX, CY]'")
        cure = ", or ".join(cures) or "record that too"
        return f"{image.name} has no camera_info. {cure[0].upper()}{cure[1:]}."

    def _of_type(self, kind: str) -> list[Stored]:
        return [topic for _, topic in sorted(self._contents.topics.items()) if topic.type == kind]


def _forms(channel: Channel, name: str) -> list[str]:
    return channel.forms(name) if isinstance(channel, Camera) else [name]


def _kinds(channel: Channel) -> set[str]:
    """Give the types that a bag may have for a channel's main topic."""
    own = {channel.types[channel.name]}
    if isinstance(channel, Camera):
        return own | {COMPRESSED_IMAGE}
    if channel is topics.AUDIO:
        return own | set(audio_common.TYPES)
    return own | {"tf/tfMessage"} if topics.TF.type in own else own  # Early ROS 1's name for it.


def _preferred(found: list[Stored], better: Callable[[Stored], bool]) -> list[Stored]:
    return list(filter(better, found)) or found


def _folder(topic: Stored) -> str:
    return topic.name.rpartition("/")[0]


def _camera(message: Message) -> tuple[str, int, int] | None:
    """Give the frame and size of an image or a `CameraInfo`, if it has them."""
    if hasattr(message, "width") and (frame := read_header(message)[1]):
        return frame, message.width, message.height
    return None
