"""Microphone arrays that labs own. The figures are published ones, not measured here."""

import math
from dataclasses import dataclass
from typing import Literal

PresetName = Literal["mono", "kinect_v1", "kinect_v2", "azure_kinect", "respeaker"]
SampleFormat = Literal["int8", "uint8", "int16", "int24", "int32", "float32"]

KINECT_MICROPHONES = (0.0, 0.113, 0.0, 0.0, -0.036, 0.0, 0.0, -0.076, 0.0, 0.0, -0.113, 0.0)


@dataclass(frozen=True)
class Preset:
    """A stream to open, and x, y and z of each microphone whose channel is kept, if known.

    `device` is a part of its name, or empty for the system's default.
    """

    device: str
    channels: int
    keep: tuple[int, ...]
    rate: int
    format: SampleFormat
    microphones: tuple[float, ...] = ()


def _ring(radius_m: float, *azimuths_deg: float) -> tuple[float, ...]:
    angles = map(math.radians, azimuths_deg)
    return tuple(round(radius_m * n, 5) for a in angles for n in (math.cos(a), math.sin(a), 0))


_AZURE_MICROPHONES = (0.0, 0.0, 0.0, *_ring(0.04, *range(0, -360, -60)))

PRESETS: dict[PresetName, Preset] = {
    "mono": Preset("", 1, (0,), 16_000, "int16"),
    "kinect_v1": Preset("Kinect USB Audio", 4, (0, 1, 2, 3), 16_000, "int32", KINECT_MICROPHONES),
    "kinect_v2": Preset("Xbox NUI Sensor", 4, (0, 1, 2, 3), 16_000, "int32"),
    "azure_kinect": Preset("Azure Kinect", 7, tuple(range(7)), 48_000, "int32", _AZURE_MICROPHONES),
    # Its other two channels hold its own beam and what it is playing.
    "respeaker": Preset(
        "ReSpeaker", 6, (1, 2, 3, 4), 16_000, "int16", _ring(0.032, 180, -90, 0, 90)
    ),
}
