"""The room as it stands at one moment: its furniture, its markers, its camera and the pet."""

import math
from collections.abc import Callable
from dataclasses import replace

import numpy as np

from emotopet.model.arrays import Floats, as_point
from emotopet.model.interventions import Intervention
from emotopet.model.pets import PetState
from emotopet.sim import building
from emotopet.sim.floor_plan import BODY_RADIUS_M, FloorPlan
from emotopet.sim.room import Room
from emotopet.sim.scenario import Scenario
from emotopet.sim.script import AWAY, DOOR, Ask, Event, Target
from emotopet.space import matter
from emotopet.space.joinery import furnish
from emotopet.space.pieces import Piece
from emotopet.space.solids import Solid
from emotopet.space.transforms import heading_of, inverted, placed, transformed

HIGHEST_TOP_M = 1.5  # Nothing is put or rested on anything higher.


class Stage:
    """Everything is in the room's frame.

    `loose` holds the pose of each piece that the scenario moves, or None while it is away.
    """

    def __init__(self, scenario: Scenario, room: Room) -> None:
        self._scenario, self.room = scenario, room
        self.camera = room.camera
        self.markers = dict(scenario.markers)
        self._pet: PetState | None = None
        self._found: Callable[[], Floats | None] | None = None
        self.pieces = room.standing
        self.loose: dict[str, Floats | None] = {
            name: None if piece.away else piece.pose
            for name, piece in room.furniture.items()
            if piece.away or name in scenario.moved
        }
        self._fixed_solids: list[Solid] = []
        self._plan: FloorPlan | None = None
        self._settle()

    @property
    def plan(self) -> FloorPlan:
        """The floor. It is another object after any change to the furniture."""
        self._plan = self._plan or FloorPlan(self.room.furnished(self.pieces))
        return self._plan

    @property
    def pet(self) -> PetState | None:
        """The pet that people attend to, if it is known."""
        return self._pet and self.in_room(self._pet)

    def see_pet(self, pet: PetState, found: Callable[[], Floats | None] | None = None) -> None:
        """Take in the pet to attend to. `found` gives where perception has put its `world`."""
        self._pet, self._found = pet, found

    def in_room(self, pet: PetState) -> PetState:
        """Take a pet from `world` to the room."""
        found = self._found() if self._found else None
        to_room = inverted(self.room.to_world) if found is None else found
        pose = to_room @ placed(pet.position, pet.heading)
        return replace(pet, position=as_point(pose[:3, 3]), heading=heading_of(pose))

    def request(self, ask: Ask) -> Intervention:
        """Take what a script asks from the room to `world`."""
        to_world = self.room.to_world
        at = as_point(transformed(to_world, self.point(ask.at))) if ask.at else None
        turn = 0.0 if ask.heading is None else heading_of(to_world) + math.radians(ask.heading)
        return Intervention(ask.action, ask.name, ask.what, at, ask.strength, ask.duration, turn)

    def parts(self, name: str) -> list[Solid]:
        """Give a loose piece's solids, in its own frame."""
        return furnish(name, self.room.furniture[name], np.eye(4))

    def solids(self) -> list[Solid]:
        """Give everything solid but the people."""
        here = ((name, pose) for name, pose in self.loose.items() if pose is not None)
        loose = [part.moved(pose) for name, pose in here for part in self.parts(name)]
        self._fixed_solids = self._fixed_solids or building.solids(self.fixed)
        return self._fixed_solids + loose

    def point(self, target: Target, but: str = "") -> Floats:
        """Find a point. Given only x and y, or a name, it is on top of whatever is there."""
        if isinstance(target, str):
            if target in self.markers:
                return np.array(self.markers[target].at)
            if piece := self.pieces.get(target):
                target = piece.at
            else:
                named = self.room.places.get(target) or self.room.furniture.get(target)
                target = named.at if named and target != DOOR else self.room.door
        if len(target) == len("xyz"):
            return np.array(target)
        others = [solid for solid in self.solids() if solid.piece != but]
        return np.array([*target, matter.top(others, target, HIGHEST_TOP_M)])

    def beyond_view_m(self, spots: Floats) -> Floats:
        """Give how far somebody at each spot would be from having all of their width in view."""
        camera = self.camera
        to_camera = inverted(placed(camera.at, math.radians(camera.heading)))
        ahead, aside = (spots @ to_camera[:2, :2].T + to_camera[:2, 3]).T
        in_view = ahead * math.tan(math.radians(camera.field_of_view) / 2) - 2 * BODY_RADIUS_M
        return np.asarray(np.abs(aside) - in_view)

    def set_down(self, name: str, pose: Floats | None) -> None:
        """Stand a loose piece somewhere, or with None take it out of the room."""
        self.loose[name] = pose
        self.pieces.pop(name, None)
        if pose is not None:
            x, y, z = pose[:3, 3].tolist()
            heading = math.degrees(heading_of(pose))
            where = {"at": (x, y), "lift": z, "heading": heading}
            self.pieces[name] = self.room.furniture[name].model_copy(update=where)
        self._plan = None

    def rearrange(self, name: str, piece: Piece | None) -> None:
        """Put any piece anywhere, whether or not the room has had it, or with None take it out."""
        if piece:
            self.room = self.room.furnished(self.room.furniture | {name: piece})
        if name in self.loose:
            self.set_down(name, piece.pose if piece else None)
            return
        self.pieces.pop(name, None)
        self.pieces |= {name: piece} if piece else {}
        self._settle()

    def _settle(self) -> None:
        fixed = {name: piece for name, piece in self.pieces.items() if name not in self.loose}
        self.fixed, self._plan, self._fixed_solids = self.room.furnished(fixed), None, []

    def happen(self, event: Event) -> None:
        """Change something in an instant."""
        if event.bump:
            self.camera = event.bump.applied(self.camera)
        elif event.move in self.markers:
            marker, away = self._scenario.markers[event.move], event.to == AWAY
            at = tuple(self.point(event.to)) if event.to and not away else marker.at
            self.markers[event.move] = marker.model_copy(update={"at": at, "away": away})
        elif event.move:
            self.set_down(event.move, self.destination(event.move, event.to))

    def destination(self, name: str, to: Target | None) -> Floats | None:
        """Give a piece's pose after a move. With no `to`, it is where its file puts it."""
        if to == AWAY:
            return None
        if to is None:
            return self.room.furniture[name].pose
        piece = self.pieces.get(name, self.room.furniture[name])
        return placed(self.point(to, but=name), math.radians(piece.heading))
