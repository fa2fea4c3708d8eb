"""The bowls, toys, beds and virtual furniture in the room."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import count
from typing import get_args

from scipy.spatial.transform import Rotation

from emotopet.model.arrays import STILL, Floats, Point
from emotopet.model.library import LIBRARY
from emotopet.model.percepts import Marker, Markers
from emotopet.model.pets import CardKind, Holder, Thing, ThingKind
from emotopet.model.room import Surfaces
from emotopet.space.falling import Falling
from emotopet.space.frames import WORLD, Frames
from emotopet.space.hollows import Hollows
from emotopet.space.surfaces import landing, obstructed
from emotopet.space.transforms import inverted, transformed

GONE_AFTER_S = 3.0  # A marker outlasts somebody walking past it.
MOVED_M = 0.3  # A marker seen this far from its thing has been put down anew.
JITTER_M = 0.02  # Less than this is not followed, so that a bowl stands still.
SAME_M = 0.1  # A card seen this near to a restored thing is the one that it stood for.
MOST_THINGS = 32
MOST_LOOSE = {"toy": 3, "mess": 6}  # Of those that are not the library's.
DRYING_S = 120.0
ELSEWHERE_M = 6.0  # Beyond the map, a thing has been left in another place.
BAT_M_S = (1.0, 0.8)  # Along the ground, and up.

MARGIN_M = 0.15  # A card this near the edge of a view may be partly outside it.
LEAST_FACING = math.cos(math.radians(70))  # A card seen more nearly edge on may not be read.
LEEWAY = 1.05  # A card once read can be read again from this many times as far.

_KINDS: dict[str | None, ThingKind] = {kind: kind for kind in get_args(CardKind)}


@dataclass(frozen=True, eq=False)
class _Card:
    """A marker as last seen, in `world`: the way that it faced, and where it was seen from."""

    id: int
    kind: ThingKind
    position: Point
    normal: Floats
    eye: Floats
    by_headset: bool

    def remoteness_m(self, eye: Floats) -> float:
        """Give the distance at which the card would look as narrow if it faced the eye."""
        back = eye - self.position
        facing = float(back @ self.normal)
        return float(back @ back) / facing if facing > 0 else math.inf


@dataclass(eq=False)
class _Entry:
    thing: Thing
    card: _Card | None
    missed: bool = False  # The latest look would have shown its marker, and did not.
    lacking_s: float = 0.0
    falling: Falling | None = None  # Once it has been let go.
    restored: bool = False  # From a snapshot, and so it may stand for a card not yet seen again.


class Things:
    """Things that stand for printed markers, and virtual ones. Each new bowl is full."""

    def __init__(self, frames: Frames) -> None:
        self._frames = frames
        self._surfaces: Surfaces | None = None
        self._room: Hollows | None = None
        self._reach: tuple[Point, float] = (0.0, 0.0, 0.0), math.inf  # Of the place that is mapped.
        self._entries: list[_Entry] = []
        self._numbers = count(1)
        # Until the room is known: each camera's last look at each item, and where it then was.
        self._early: dict[tuple[str | None, bool], tuple[Markers, str, Floats]] = {}

    @property
    def room(self) -> Hollows | None:
        """The air that things move through, once there is a map."""
        if self._room is None and self._surfaces:
            self._room = Hollows(self._surfaces)
        return self._room

    def all(self) -> tuple[Thing, ...]:
        """Give every thing, oldest first."""
        return tuple(entry.thing for entry in self._entries)

    def virtual(self) -> list[Thing]:
        """Give the things that stand for no card, and so can be moved, oldest first.

        Of those in another place, only toys can be had.
        """
        free = (entry.thing for entry in self._entries if entry.card is None)
        return [thing for thing in free if thing.kind == "toy" or self._is_present(thing)]

    def present(self) -> tuple[Thing, ...]:
        """Give the things that are in the place that is mapped."""
        return tuple(entry.thing for entry in self._entries if self._is_present(entry.thing))

    def restore(self, things: Sequence[Thing]) -> None:
        """Replace every thing with those of a snapshot. Any that was moving or held is let go."""
        self._entries = [_Entry(thing, None, restored=not thing.item) for thing in things]
        self._numbers = count(1 + max((thing.number for thing in things), default=0))
        for thing in things:
            if thing.holder or thing.height or thing.velocity != STILL:
                self.release(thing.id, thing.velocity)

    def clear(self) -> None:
        """Take away what is virtual, but for the library's, and fill what is left."""
        kept = (entry for entry in self._entries if entry.card or entry.thing.item)
        self._entries = list(kept)
        for entry in self._entries:
            entry.thing = replace(entry.thing, amount=1.0)
            if entry.thing.holder:
                self.release(entry.thing.id, STILL)

    def put(self, kind: ThingKind, position: Point, item: str = "", heading: float = 0.0) -> Thing:
        """Add a virtual thing. One ball or puddle too many replaces the oldest that is not held."""
        loose = [thing for thing in self.virtual() if thing.kind == kind and not thing.item]
        if not item and len(loose) >= MOST_LOOSE.get(kind, math.inf):
            self._entries.remove(self._entry(min(loose, key=lambda each: bool(each.holder)).id))
        self._add(kind, position, None)
        entry = self._entries[-1]
        entry.thing = replace(entry.thing, item=item, heading=heading)
        return entry.thing

    def stand(self, thing_id: str, position: Point, heading: float) -> None:
        """Set a virtual thing down somewhere."""
        entry = self._entry(thing_id)
        still = replace(entry.thing, holder="", velocity=STILL, height=0.0)
        entry.thing, entry.falling = replace(still, position=position, heading=heading), None

    def fill(self, thing_id: str, item: str) -> Thing:
        """Fill a virtual bowl with something."""
        entry = self._entry(thing_id)
        entry.thing = replace(entry.thing, item=item, amount=1.0)
        return entry.thing

    def remove(self, *ids: str) -> None:
        """Take some things away."""
        self._entries = [entry for entry in self._entries if entry.thing.id not in ids]

    def carry(self, mouths: Mapping[str, tuple[Point, float]]) -> None:
        """Move things, by their ids, to pets' mouths and headings. Drop whatever else they had."""
        for thing in (entry.thing for entry in self._entries if entry.card is None):
            if thing.id in mouths and thing.holder in {"", "mouth"}:
                mouth, heading = mouths[thing.id]
                self.stand(thing.id, mouth, heading)
                self.hold(thing.id, "mouth", mouth, STILL)
            elif thing.holder == "mouth":
                self.release(thing.id, STILL)

    def hold(self, thing_id: str, holder: Holder, position: Point, velocity: Point) -> None:
        """Move a virtual thing with a hand, but not through the floor."""
        entry, (x, y, z) = self._entry(thing_id), position
        entry.thing, entry.falling = replace(entry.thing, holder=holder), None
        self._move(entry, (x, y, max(z, self.room.floor) if self.room else z), velocity)

    def release(self, thing_id: str, velocity: Point) -> None:
        """Let a virtual thing go from where it is. A ball flies, and the rest just drop."""
        entry = self._entry(thing_id)
        position = entry.thing.position
        if entry.thing.kind == "furniture":
            lift = LIBRARY[entry.thing.item].lift + (self.room.floor if self.room else 0.0)
            self.stand(thing_id, (position[0], position[1], lift), entry.thing.heading)
            return
        ball = entry.thing.kind == "toy"
        entry.falling = Falling(position, velocity) if ball else Falling(position, STILL, bounce=0)
        entry.thing = replace(entry.thing, holder="", velocity=entry.falling.velocity)

    def bat(self, paws: Point, reach_m: float) -> None:
        """Knock away the balls that a pet comes down on."""
        along, up = BAT_M_S
        for thing in self.virtual():
            x, y, _ = thing.position
            near = math.dist(thing.position, paws) <= reach_m
            if thing.kind == "toy" and near and not thing.holder:
                away = math.atan2(y - paws[1], x - paws[0])
                self.release(thing.id, (along * math.cos(away), along * math.sin(away), up))

    def see_surfaces(self, surfaces: Surfaces) -> None:
        """Take in the newest map."""
        self._surfaces, self._room = surfaces, None
        depth, width = (cells * surfaces.cell_m for cells in surfaces.heights.shape[1:])
        middle = surfaces.origin[0] + width / 2, surfaces.origin[1] + depth / 2, 0.0
        self._reach = middle, math.hypot(width, depth) / 2 + ELSEWHERE_M
        for entry in self._entries:
            thing = entry.thing
            if not self._is_present(thing):
                continue
            if thing.item and thing.kind != "furniture" and not (thing.holder or entry.falling):
                self.release(thing.id, STILL)  # What it stood on may have gone.

    def see(self, markers: Markers) -> None:
        """Take in one look for markers. Several copies of a marker are several things."""
        self.catch_up()
        pose = self._frames.markers_to_world(markers)
        if pose is None or self._surfaces is None:
            self._keep_for_later(markers)
            return
        unseen, fresh = self._follow(_cards(markers, pose, self._surfaces))
        for entry, last in unseen.items():
            entry.missed = _would_show(last, markers, pose, self._surfaces)
            if entry.missed and any(card.id == last.id for card in fresh):
                self._entries.remove(entry)  # It has turned up elsewhere.
        for card in fresh:
            self._add(card.kind, card.position, card)

    def live(self, dt: float, eaten: Mapping[str, float]) -> None:
        """Let time pass. A thing goes with its marker, and a plain bowl once it is empty."""
        for entry in self._entries:
            less = dt / DRYING_S if entry.thing.kind == "mess" else eaten.get(entry.thing.id, 0.0)
            amount = max(entry.thing.amount - less, 0.0)
            if less:
                entry.thing = replace(entry.thing, amount=amount)
            if entry.missed or (entry.card is None and amount == 0 and not entry.thing.item):
                entry.lacking_s += dt
            if (body := entry.falling) and self.room and self._is_present(entry.thing):
                body.advance(dt, self.room)
                self._move(entry, body.position, body.velocity)
        self._entries = [entry for entry in self._entries if entry.lacking_s < GONE_AFTER_S]

    def _is_present(self, thing: Thing) -> bool:
        return math.dist(thing.position, self._reach[0]) < self._reach[1]

    def _entry(self, thing_id: str) -> _Entry:
        return next(entry for entry in self._entries if entry.thing.id == thing_id)

    def _move(self, entry: _Entry, position: Point, velocity: Point) -> None:
        resting = entry.falling is not None and entry.falling.resting
        height = self.room.height_of(position) if self.room and not resting else 0.0
        entry.thing = replace(entry.thing, position=position, velocity=velocity, height=height)

    def _keep_for_later(self, markers: Markers) -> None:
        root, camera_to_root = self._frames.rooted(markers.frame, markers.stamp_ns)
        for item in [marker.item for marker in markers.markers if marker.item in _KINDS]:
            only = replace(markers, markers=tuple(m for m in markers.markers if m.item == item))
            self._early[item, markers.headset] = only, root, camera_to_root

    def catch_up(self) -> None:
        """Take in what was seen before the room was known, if it now is."""
        if not self._early or self._surfaces is None or self._frames.room_camera_to_world() is None:
            return
        for markers, root, camera_to_root in self._early.values():
            if (root_to_world := self._frames.between(root, WORLD)) is not None:
                pose: Floats | None = root_to_world @ camera_to_root
            else:
                pose = self._frames.markers_to_world(markers)
            if pose is not None:
                for card in self._follow(_cards(markers, pose, self._surfaces))[1]:
                    self._add(card.kind, card.position, card)
        self._early.clear()

    def _claim(self, cards: list[_Card]) -> None:
        """Give each restored thing the card that lies where it does."""
        for entry in self._entries:
            if entry.restored and entry.card is None and not (entry.falling or entry.thing.holder):
                kind, position = entry.thing.kind, entry.thing.position
                there = (card for card in cards if math.dist(card.position, position) < SAME_M)
                entry.card = next((card for card in there if card.kind == kind), None)

    def _follow(self, cards: list[_Card]) -> tuple[dict[_Entry, _Card], list[_Card]]:
        """Move each thing with the nearest of its cards. Give the things and cards left over."""
        self._claim(cards)
        unseen = {entry: entry.card for entry in self._entries if entry.card}
        fresh = list(cards)
        shifts = [
            (math.dist(last.position, card.position), entry, card)
            for entry, last in unseen.items()
            for card in cards
            if last.id == card.id
        ]
        for shift, entry, card in sorted(shifts, key=lambda each: each[0]):
            if shift < MOVED_M and entry in unseen and card in fresh:
                del unseen[entry]
                fresh.remove(card)
                entry.card, entry.missed, entry.lacking_s = card, False, 0.0
                if math.dist(entry.thing.position, card.position) > JITTER_M:
                    entry.thing = replace(entry.thing, position=card.position)
        return unseen, fresh

    def _add(self, kind: ThingKind, position: Point, card: _Card | None) -> None:
        """Add a thing. Past the limit, the oldest goes that is not the library's."""
        plain = [entry for entry in self._entries if not entry.thing.item]
        if len(plain) >= MOST_THINGS:
            self._entries.remove(plain[0])
        self._entries.append(_Entry(Thing(f"{kind}-{next(self._numbers)}", kind, position), card))


def _cards(markers: Markers, camera_to_world: Floats, surfaces: Surfaces) -> list[_Card]:
    eye = camera_to_world[:3, 3]

    def card(marker: Marker) -> _Card:
        position = landing(surfaces, eye, transformed(camera_to_world, marker.position))
        normal = camera_to_world[:3, :3] @ Rotation.from_quat(marker.orientation).as_matrix()[:, 2]
        return _Card(marker.id, _KINDS[marker.item], position, normal, eye, markers.headset)

    return [card(marker) for marker in markers.markers if marker.item in _KINDS][:MOST_THINGS]


def _would_show(card: _Card, markers: Markers, pose: Floats, surfaces: Surfaces) -> bool:
    """Say whether a look from a pose would have found a card, had it still been there."""
    view, eye = markers.view, pose[:3, 3]
    if view is None or not (markers.headset or card.by_headset):
        return True  # The room camera has read it there before.
    x, y, z = transformed(inverted(pose), card.position)
    framed = all(
        math.atan2(abs(aside) + MARGIN_M, z) < angle / 2
        for aside, angle in ((x, view.horizontal), (y, view.vertical))
    )
    remoteness_m = card.remoteness_m(eye)
    legible = remoteness_m < view.range_m and math.hypot(x, y, z) > LEAST_FACING * remoteness_m
    as_before = markers.headset == card.by_headset and (
        remoteness_m <= LEEWAY * card.remoteness_m(card.eye)
    )
    return framed and (legible or as_before) and not obstructed(surfaces, eye, card.position)
