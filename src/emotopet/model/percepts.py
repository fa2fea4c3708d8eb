"""What perception makes of sensor data. Each percept is in the frame of the sensor that saw it."""

from dataclasses import dataclass

from emotopet.model.arrays import Pixels, Point


@dataclass(frozen=True)
class Person:
    """One tracked person. `box` is left, top, right and bottom in depth pixels."""

    id: int
    box: tuple[int, int, int, int]
    position: Point
    hands: tuple[Point, ...] = ()


@dataclass(frozen=True)
class People:
    """Everyone in one depth frame, in its optical frame."""

    stamp_ns: int
    frame: str
    people: tuple[Person, ...]


@dataclass(frozen=True, eq=False)
class BodyMask:
    """The pixels of one depth frame that show a person: 255 there and 0 elsewhere."""

    stamp_ns: int
    frame: str
    pixels: Pixels


@dataclass(frozen=True)
class Sound:
    """A sound at its onset or while it lasts. Azimuth is anticlockwise from the array's x."""

    stamp_ns: int
    frame: str
    level_dbfs: float
    azimuth_deg: float | None
    onset: bool
    startling: bool


@dataclass(frozen=True)
class Utterance:
    """Something said: the phrase that matched and its meaning, or neither if not understood."""

    stamp_ns: int
    phrase: str | None
    intent: str | None


@dataclass(frozen=True)
class Marker:
    """One printed marker: its centre, and the kind of thing that it stands for, if any."""

    id: int
    item: str | None
    position: Point


@dataclass(frozen=True)
class Markers:
    """Every marker in one colour frame, in its optical frame."""

    stamp_ns: int
    frame: str
    markers: tuple[Marker, ...]
