"""Turns a pointer on the picture into places in the room, and moves what it has hold of."""

import math
from dataclasses import dataclass

import numpy as np

from emotopet.model.arrays import Floats, Point, as_point
from emotopet.model.errors import InputError
from emotopet.model.interventions import Intervention
from emotopet.model.library import LIBRARY
from emotopet.model.pets import Thing
from emotopet.model.room import Surfaces
from emotopet.model.timing import Throttle
from emotopet.render.plates import Vantage
from emotopet.sim import layout
from emotopet.space.furnishing import furnished, standing
from emotopet.space.transforms import wrapped
from emotopet.web.news import Graph, News
from emotopet.web.scenes import RoomScene

Share = tuple[float, float]  # Of the picture's width and height.

TURN_RAD = math.radians(30)
MOVES_HZ, FURNITURE_MOVES_HZ = 15.0, 4.0  # The pet plans afresh for each move of a piece.
FURTHEST_M = 12.0  # For an eye that is no more than `HIGH_M` up, and in proportion above that.
HIGH_M = 3.0


def on_level(by: Vantage, at: Share, height: float) -> Floats:
    """Give where the pointer meets a level, or a long way off if it is above the horizon."""
    eye, way = by.pose[:3, 3], by.sight(np.multiply(at, by.whole.size))
    furthest = FURTHEST_M * max(eye[2] / HIGH_M, 1)
    reach = (height - eye[2]) / way[2] if (height - eye[2]) * way[2] > 0 else furthest
    return np.array([*(eye + min(reach, furthest) * way)[:2], height])


def on_surface(by: Vantage, at: Share, surfaces: Surfaces | None) -> Point:
    """Give the first surface under the pointer, or else the nearest to the floor there."""
    floor = on_level(by, at, 0.0)
    if surfaces is None or not len(cells := surfaces.centres()):
        return as_point(floor)
    offsets, way = cells - by.pose[:3, 3], by.sight(np.multiply(at, by.whole.size))
    along = offsets @ way
    met = np.linalg.norm(offsets - along[:, None] * way, axis=1) < surfaces.cell_m / 2
    order = np.where(met, along, np.inf) if met.any() else np.linalg.norm(cells - floor, axis=1)
    return as_point(cells[order.argmin()])


@dataclass
class _Hold:
    thing: Thing
    grip: Floats  # From its base to where it was taken hold of.
    pace: Throttle


class Dragging:
    """One tab's hand. A simulated piece is only shown moving, until it is let go."""

    def __init__(self, news: News, room: RoomScene | None, graph: Graph) -> None:
        self._news, self._room, self._graph = news, room, graph
        self._hold: _Hold | None = None

    @property
    def holding(self) -> bool:
        """Whether it has hold of anything."""
        return self._hold is not None

    def place_under(self, by: Vantage, at: Share) -> Point:
        """Give the place for a thing under the pointer."""
        news = self._news
        return on_surface(by, at, news.surfaces and furnished(news.surfaces, standing(news.things)))

    def grab(self, name: str, by: Vantage, at: Share) -> None:
        """Take hold of something."""
        thing = self._named(name)
        furniture = thing.kind == "furniture"
        grip = on_level(by, at, thing.position[2] + self._height(thing) / 2) - thing.position
        self._hold = _Hold(thing, grip, Throttle(FURNITURE_MOVES_HZ if furniture else MOVES_HZ))

    def drag(self, by: Vantage, at: Share, now: float) -> None:
        """Move it under the pointer."""
        if hold := self._hold:
            position = self._position(hold, by, at)
            if self._is_simulated(hold.thing):
                self._lift(hold.thing, position, hold.thing.heading)
            elif hold.pace.due(now):
                self._move(hold.thing, position, hold.thing.heading)

    def drop(self, by: Vantage, at: Share, flung_to: Share | None) -> None:
        """Let go. A toy that was on its way somewhere is thrown there."""
        hold, self._hold = self._hold, None
        if hold and flung_to and hold.thing.kind == "toy":
            throw = Intervention(
                "throw", what=hold.thing.id, position=self.place_under(by, flung_to)
            )
            self._graph.intervene(throw, simulated=False)
        elif hold:
            self._move(hold.thing, self._position(hold, by, at), hold.thing.heading)

    def let_go(self) -> None:
        """Leave whatever it has where that was."""
        if self._hold and self._room:
            self._room.lifted = {}
        self._hold = None

    def turn(self, name: str) -> None:
        """Turn something a little way, anticlockwise."""
        thing = self._named(name)
        self._move(thing, thing.position, wrapped(thing.heading + TURN_RAD))

    def remove(self, name: str) -> None:
        """Take something away."""
        thing = self._named(name)
        remove = Intervention("remove", what=thing.id)
        self._graph.intervene(remove, simulated=self._is_simulated(thing))

    def _named(self, name: str) -> Thing:
        everything = (*(self._news.furniture or ()), *self._news.things)
        if (thing := next((each for each in everything if each.id == name), None)) is None:
            raise InputError("That is no longer in the room.")
        if self._room and self._is_simulated(thing):
            self._room.require_pets(self._news)
        return thing

    def _is_simulated(self, thing: Thing) -> bool:
        return self._room is not None and all(each.id != thing.id for each in self._news.things)

    def _height(self, thing: Thing) -> float:
        if self._room and self._is_simulated(thing):
            return layout.model_piece(self._room.room, thing.item).size[2]
        return LIBRARY[thing.item].size[2] if thing.item in LIBRARY else 0.0

    def _position(self, hold: _Hold, by: Vantage, at: Share) -> Point:
        if hold.thing.kind != "furniture":
            return self.place_under(by, at)
        return as_point(on_level(by, at, hold.thing.position[2] + hold.grip[2]) - hold.grip)

    def _move(self, thing: Thing, position: Point, heading: float) -> None:
        if simulated := self._is_simulated(thing):
            self._lift(thing, position, heading)
        move = Intervention("move", what=thing.id, position=position, heading=heading)
        self._graph.intervene(move, simulated=simulated)

    def _lift(self, thing: Thing, position: Point, heading: float) -> None:
        """Show a piece where the simulator will stand it."""
        if scene := self._room:
            piece = layout.piece_at(scene.room, thing.item, position, heading)
            to = layout.within_walls(scene.room, piece)
            changes = layout.moved(scene.pieces(self._news), thing.id, to)
            scene.lifted = {name: piece for name, piece in changes.items() if piece}
