"""Says whose a sound is, from its bearing and where people stand."""

import math
from collections.abc import Iterable
from dataclasses import replace

import numpy as np

from emotopet.model.percepts import People, Sound
from emotopet.model.sensors import Transform
from emotopet.perception.sound.geometry import Geometry, wrapped
from emotopet.space.frames import Frames
from emotopet.space.transforms import OPTICAL_TO_BODY, transformed

STALE_S = 1.0
BEARING_ERROR_DEG = 10.0
BODY_M = 0.25  # From the head or the middle of a person to wherever they make a sound.


class Sources:
    """Knows where everyone was last seen."""

    def __init__(self) -> None:
        self._frames = Frames()
        self._people: People | None = None
        self._seen_at = -math.inf

    def place(self, transforms: Iterable[Transform]) -> None:
        """Take in a tf message."""
        self._frames.add(transforms)

    def see(self, people: People, now: float) -> None:
        """Take in everyone in one depth frame."""
        self._people, self._seen_at = people, now

    def attributed(self, sound: Sound, geometry: Geometry, now: float) -> Sound:
        """Give a sound to the person nearest its bearing, who may be behind a line's front."""
        people = self._people
        if sound.azimuth_deg is None or people is None or abs(now - self._seen_at) > STALE_S:
            return sound
        to_array = self._frames.between(people.frame, sound.frame)
        if to_array is None or people.frame == sound.frame:
            to_array = OPTICAL_TO_BODY
        claims = []
        for person in people.people:
            for point in transformed(to_array, [person.head or person.position, person.position]):
                width = math.degrees(math.atan2(BODY_M, np.linalg.norm(point[:2])))
                for azimuth in (sound.azimuth_deg, geometry.mirrored(sound.azimuth_deg)):
                    apart = abs(wrapped(azimuth - geometry.heard_from(point)))
                    if apart < BEARING_ERROR_DEG + width:
                        claims.append((apart, person.id, azimuth))
        if not claims:
            return sound
        _, number, azimuth = min(claims)
        return replace(sound, azimuth_deg=azimuth, ambiguous=False, person=number)
