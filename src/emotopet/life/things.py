"""The bowls and toys in the room."""

import math
from collections.abc import Mapping
from dataclasses import dataclass, replace
from itertools import count
from typing import get_args

from emotopet.model.arrays import Floats, Point
from emotopet.model.percepts import Markers
from emotopet.model.pets import Thing, ThingKind
from emotopet.model.room import Surfaces
from emotopet.space.surfaces import landing
from emotopet.space.transforms import transformed

GONE_AFTER_S = 3.0  # A marker outlasts somebody walking past it.
MOVED_M = 0.3  # A marker seen this far from its thing has been put down anew.
JITTER_M = 0.05  # Less than this is not followed, so that a bowl stands still.
MOST_THINGS = 32


@dataclass
class _Entry:
    thing: Thing
    marker: int | None
    unseen_s: float = 0.0


class Things:
    """Things that stand for printed markers, and virtual ones. Each new bowl is full."""

    def __init__(self) -> None:
        self._entries: list[_Entry] = []
        self._numbers = count(1)

    def all(self) -> tuple[Thing, ...]:
        """Give every thing, oldest first."""
        return tuple(entry.thing for entry in self._entries)

    def put(self, kind: ThingKind, position: Point, marker: int | None = None) -> None:
        """Add a thing. Past the limit, the oldest goes."""
        thing = Thing(f"{kind}-{next(self._numbers)}", kind, position)
        self._entries = [*self._entries, _Entry(thing, marker)][-MOST_THINGS:]

    def see(self, markers: Markers, camera_to_world: Floats, surfaces: Surfaces) -> None:
        """Take in the markers in one image. Several copies of a marker are several things."""
        for marker in markers.markers:
            for kind in get_args(ThingKind):
                if marker.item == kind:
                    seen = transformed(camera_to_world, marker.position)
                    self._sight(marker.id, kind, landing(surfaces, camera_to_world[:3, 3], seen))

    def _sight(self, marker: int, kind: ThingKind, position: Point) -> None:
        for entry in self._entries:
            shift = math.dist(entry.thing.position, position)
            if entry.marker == marker and shift < MOVED_M:
                entry.unseen_s = 0.0
                if shift > JITTER_M:
                    entry.thing = replace(entry.thing, position=position)
                return
        self.put(kind, position, marker)

    def live(self, dt: float, eaten: Mapping[str, float]) -> None:
        """Let time pass. A thing goes with its marker, and a virtual bowl once it is empty."""
        for entry in self._entries:
            amount = max(entry.thing.amount - eaten.get(entry.thing.id, 0.0), 0.0)
            entry.thing = replace(entry.thing, amount=amount)
            if entry.marker is not None or amount == 0:
                entry.unseen_s += dt
        self._entries = [entry for entry in self._entries if entry.unseen_s < GONE_AFTER_S]
