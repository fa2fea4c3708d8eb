"""What perception makes of sensor data. Each percept is in the frame of the sensor that saw it."""

from dataclasses import dataclass

from emotopet.model.arrays import STILL, Pixels, Point, Quaternion
from emotopet.model.sensors import FieldOfView


@dataclass(frozen=True)
class Hand:
    """The middle of a hand, and its velocity in m/s."""

    position: Point
    velocity: Point = STILL


@dataclass(frozen=True)
class Person:
    """One tracked person. `box` is left, top, right and bottom in depth pixels.

    `pelvis_confidence` runs from 0, a guess, to 1, in plain view.
    """

    id: int
    box: tuple[int, int, int, int]
    position: Point
    velocity: Point = STILL
    head: Point | None = None
    pelvis: Point | None = None
    pelvis_confidence: float = 0.0
    hands: tuple[Hand, ...] = ()

    @property
    def only_arms(self) -> bool:
        """Whether they are just reaching into view, so that `position` is not their body's."""
        return bool(self.hands) and self.head is None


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


@dataclass(frozen=True, eq=False)
class BodyIndex:
    """Somebody else's segmentation of one depth frame: a number for each person's pixels."""

    stamp_ns: int
    frame: str
    pixels: Pixels


@dataclass(frozen=True)
class Sound:
    """A sound at its onset or while it lasts. Azimuth is anticlockwise from the array's x.

    `confidence` is how much of it came from there. If `ambiguous`, the array is a line, and it may
    have come from the mirror image. `person` is the id of whoever stands on its bearing.
    """

    stamp_ns: int
    frame: str
    level_dbfs: float
    azimuth_deg: float | None
    onset: bool
    startling: bool
    confidence: float = 0.0
    ambiguous: bool = False
    person: int | None = None


@dataclass(frozen=True)
class Utterance:
    """Something said: the phrase that matched and its meaning, or neither if not understood."""

    stamp_ns: int
    phrase: str | None
    intent: str | None


@dataclass(frozen=True)
class Marker:
    """One printed marker: its centre, and the kind of thing that it stands for, if any.

    Its own frame has x to its right, y to its top and z out of its face.
    """

    id: int
    item: str | None
    position: Point
    orientation: Quaternion = (0.0, 0.0, 0.0, 1.0)


@dataclass(frozen=True)
class Markers:
    """Every marker seen at one moment, in the optical frame of the room camera or a `headset`.

    `view` is where a marker would have been seen, had it been there. None stands for everywhere.
    """

    stamp_ns: int
    frame: str
    markers: tuple[Marker, ...]
    headset: bool = False
    view: FieldOfView | None = None
