"""A scenario's YAML file: a room, and what people do in it."""

from collections.abc import Collection, Iterator, Mapping
from pathlib import Path
from typing import get_args

from pydantic import Field, ValidatorFunctionWrapHandler, field_validator

from emotopet.model.documents import find_document, read_document, suggest, validate
from emotopet.model.errors import InputError
from emotopet.model.microphones import KINECT_MICROPHONES
from emotopet.model.pets import CardKind
from emotopet.model.settings import NODE_SETTINGS, MarkerSettings, SoundSettings
from emotopet.sim.floor_plan import BODY_RADIUS_M, FloorPlan
from emotopet.sim.headset import Headset
from emotopet.sim.markers import Marker
from emotopet.sim.room import MOST_PIECES, Camera, Name, Room, Sun
from emotopet.sim.script import (
    AWAY,
    DOOR,
    HOME,
    LONGEST_S,
    MOST_SECONDS,
    MOST_STEPS,
    PET,
    PLACES,
    Ask,
    Event,
    Reaction,
    Role,
    Target,
)
from emotopet.sim.seats import SEATING, seats_of
from emotopet.space.dictionaries import Dictionary
from emotopet.space.pieces import Piece, Spot

OWNER = "owner"
MOST_GUESTS = 5
MOST_MARKERS = 20
MOST_REACTIONS = 50
MOST_BUMPS = 10  # Each draws the room afresh.
LARGEST_LOAD_M = 1.0


class Scenario(Role):
    """The owner's part, and all else that happens in a room.

    `camera` and `sun` take the place of the room's, and `furniture` adds to it. `cards` lie on the
    floor from the start. `settings` are by node and then by parameter. With `percepts` there
    are no sensors. On a `walk`, the pets keep up with the owner.
    """

    room: str = Field(min_length=1, max_length=1000)
    seconds: float = Field(gt=0, le=LONGEST_S)
    percepts: bool = False
    walk: bool = False
    reactions: tuple[Reaction, ...] = Field((), max_length=MOST_REACTIONS)
    guests: dict[Name, Role] = Field(default_factory=dict, max_length=MOST_GUESTS)
    events: tuple[Event, ...] = Field((), max_length=MOST_STEPS)
    camera: Camera | str | None = None
    sun: Sun | None = None
    furniture: dict[Name, Piece] = Field(default_factory=dict, max_length=MOST_PIECES)
    headset: Headset | None = None
    microphones: tuple[float, ...] = KINECT_MICROPHONES
    cards: dict[CardKind, Spot] = Field(default_factory=dict)
    markers: dict[Name, Marker] = Field(default_factory=dict, max_length=MOST_MARKERS)
    settings: dict[str, dict[str, object]] = Field(default_factory=dict)

    @property
    def roles(self) -> dict[str, Role]:
        """Everybody's part, with the owner's first."""
        return {OWNER: self, **self.guests}

    @property
    def moved(self) -> set[str]:
        """The names of the things that do not stay put."""
        steps = (step for role in self.roles.values() for step in role.script)
        return {name for name in (*(s.move for s in steps), *(e.move for e in self.events)) if name}

    @property
    def printing(self) -> MarkerSettings:
        """The dictionary and size of the owner's cards."""
        return MarkerSettings.model_validate(self.settings.get("marker_tracking", {}))

    @field_validator("events")
    @classmethod
    def _few_bumps(cls, events: tuple[Event, ...]) -> tuple[Event, ...]:
        if sum(event.bump is not None for event in events) > MOST_BUMPS:
            raise ValueError(f"has more than the limit of {MOST_BUMPS} bumps")
        return events

    @field_validator("microphones")
    @classmethod
    def _as_hearing_takes_them(cls, numbers: tuple[float, ...]) -> tuple[float, ...]:
        try:
            return validate(SoundSettings, {"microphones": numbers}, where="").microphones
        except InputError as error:
            raise ValueError(str(error).removeprefix("microphones ").rstrip(".")) from error

    @field_validator("headset", mode="before")
    @classmethod
    def _yes_or_no(cls, value: object) -> object:
        return {} if value is True else None if value is False else value

    @field_validator("camera", mode="wrap")
    @classmethod
    def _name_or_camera(cls, value: object, handler: ValidatorFunctionWrapHandler) -> object:
        # Left to itself, pydantic reports a fault against each member of the union.
        return handler(value) if isinstance(value, str | None) else Camera.model_validate(value)


def read_scenario(name: str, changes: Mapping[str, object] | None = None) -> tuple[Scenario, Room]:
    """Read a scenario, by name or file, and its room, and check that it can be acted there.

    `changes` take the place of the file's own keys.
    """
    path = find_document("scenario", name)
    scenario = read_document(Scenario, path)
    if changes:
        scenario = validate(Scenario, {**dict(scenario), **changes}, where=f"{path}: ")
    for node, values in scenario.settings.items():
        _require(node, NODE_SETTINGS, f"{path}: settings.{node} is not a node.")
        validate(NODE_SETTINGS[node], values, where=f"{path}: settings.{node}.")
    Dictionary(scenario.printing.dictionary, where=f"{path}: settings.marker_tracking.dictionary")
    room_path = find_document("room", scenario.room, beside=path.parent)
    room = _dressed(read_document(Room, room_path), scenario, path)
    checker = _Checker(scenario, room)
    spots = {DOOR: room.door} | {f"places.{key}": place.at for key, place in room.places.items()}
    for key, spot in spots.items():
        checker.way_to(spot, f"{room_path}: the owner cannot get to {key}.")
    checker.everything(f"{path}: ")
    return scenario, room


def room_of(place: str) -> Room | None:
    """Read the room that a map's place stands for, if it is one to travel to."""
    name = place or HOME
    return read_scenario(name)[1] if name in PLACES else None


def _dressed(room: Room, scenario: Scenario, path: Path) -> Room:
    camera = scenario.camera or room.camera
    if isinstance(camera, str):
        _require(camera, room.cameras, f"{path}: the room's cameras have no {camera}.")
        camera = room.cameras[camera]
    furniture = room.furniture | scenario.furniture
    changes = {"camera": camera, "sun": scenario.sun or room.sun, "furniture": furniture}
    return validate(Room, dict(room) | changes, where=f"{path}: ")


class _Checker:
    """Holds a scenario against its room as that is at the start."""

    def __init__(self, scenario: Scenario, room: Room) -> None:
        self._scenario, self._room = scenario, room
        self._plan = FloorPlan(room.furnished(room.standing))
        self._things = {*room.furniture, *scenario.markers}
        self._named = {DOOR, *room.places, *self._things}

    def way_to(self, spot: tuple[float, ...], fault: str) -> None:
        if not self._plan.reachable(spot[:2]):
            raise InputError(
                f"{fault} It, and a way to it from the door, must be over {BODY_RADIUS_M} m from "
                "walls and furniture."
            )

    def everything(self, where: str) -> None:
        scenario, room = self._scenario, self._room
        self._sensing(where)
        for number, reaction in enumerate(scenario.reactions):
            if reaction.near:
                self._target(reaction.near, self._named, f"{where}reactions.{number}.near")
        if OWNER in scenario.guests:
            raise InputError(f"{where}a guest is named {OWNER}. Choose another name.")
        for name, marker in scenario.markers.items():
            if name in {*room.furniture, *room.places, *get_args(CardKind)}:
                raise InputError(
                    f"{where}markers.{name} has the name of a card, place or piece. Rename it."
                )
            self._target(marker.at, (), f"{where}markers.{name}.at")
        for name, role in scenario.roles.items():
            self._role(role, where if name == OWNER else f"{where}guests.{name}.")
        camera = room.camera
        for number, event in sorted(enumerate(scenario.events), key=lambda pair: pair[1].at):
            if event.bump:
                camera = event.bump.applied(camera)
                self._target(camera.at, (), f"{where}events.{number}: the bumped camera")
            self._move(event.move, event.to, self._things, f"{where}events.{number}")
            self._ask(event.ask, f"{where}events.{number}")

    def _sensing(self, where: str) -> None:
        scenario, room = self._scenario, self._room
        if scenario.percepts and scenario.headset:
            raise InputError(f"{where}a headset gives raw images. Leave it or percepts out.")
        needs = {
            f"a run of over {MOST_SECONDS:g} seconds": scenario.seconds > MOST_SECONDS,
            "a place that is outdoors or apart from home": room.outdoors or room.name,
            "a walk": scenario.walk,
        }
        for what, so in needs.items():
            if so and not scenario.percepts:
                raise InputError(f"{where}{what} has no raw sensors. Add percepts: true.")

    def _ask(self, ask: Ask | None, where: str) -> None:
        if ask and ask.at:
            self._target(ask.at, self._named, f"{where}.ask.at")

    def _role(self, role: Role, where: str) -> None:
        if isinstance(role.start, str) and role.start not in self._room.places:
            known = [*self._room.places, *self._seats()]
            _require(
                role.start, known, f"{where}start: the room has no place or seat {role.start}."
            )
            seats = self._seat(role.start, f"{where}start")
            if sum(other.start == role.start for other in self._scenario.roles.values()) > seats:
                raise InputError(f"{where}start: {role.start} seats only {seats}. Choose another.")
        elif role.start:
            self._spot(role.start, f"{where}start")
        for number, step in enumerate(role.script):
            here = f"{where}script.{number}"
            self._ask(step.ask, here)
            if step.walk:
                self._spot(step.walk, here)
            if step.sit:
                self._seat(step.sit, here)
            if step.bang:
                self._target(step.bang, self._named, here)
            if target := step.look or step.reach or step.rest or step.stroke or step.lunge:
                self._target(target, {PET, *self._named}, here)
            self._move(step.move, step.to, self._room.furniture, here)
            if step.move and max(self._room.furniture[step.move].size) > LARGEST_LOAD_M:
                raise InputError(
                    f"{here}: {step.move} is over {LARGEST_LOAD_M} m, and too big to carry. "
                    "Move it under events."
                )

    def _spot(self, target: Target, where: str) -> None:
        if isinstance(target, str):
            _require(target, self._room.places, f"{where}: the room has no place {target}.")
        else:
            self._target(target, (), where)
            self.way_to(target, f"{where}: nobody can get to {list(target)}.")

    def _seats(self) -> Iterator[str]:
        return (name for name, piece in self._room.standing.items() if piece.kind in SEATING)

    def _seat(self, name: str, where: str) -> int:
        _require(name, list(self._seats()), f"{where}: the room has no chair or sofa named {name}.")
        seats = {seat.stance for seat in seats_of(self._room.furniture[name], self._plan)}
        if not seats:
            raise InputError(f"{where}: nobody can get to {name}. Clear the floor in front of it.")
        return len(seats)

    def _move(
        self, name: str | None, to: Target | None, known: Collection[str], where: str
    ) -> None:
        if name:
            _require(name, known, f"{where}: there is no {name} to move.")
        if to:
            self._target(to, {AWAY, *self._named}, where)

    def _target(self, target: Target, known: Collection[str], where: str) -> None:
        if isinstance(target, str):
            _require(target, known, f"{where}: the room has no {target}.")
        elif not all(0 <= n <= side for n, side in zip(target, self._room.size, strict=False)):
            raise InputError(
                f"{where} has {list(target)}, which is outside the room's {list(self._room.size)}."
            )


def _require(name: str, known: Collection[str], fault: str) -> None:
    if name not in known:
        raise InputError(f"{fault} {suggest(name, known) if known else 'Add one to its file.'}")
