"""What the player looks at: the simulated room from outside, or a real one through its camera."""

import math
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache

import cv2
import numpy as np

from emotopet.model.arrays import Floats, Pixels
from emotopet.model.errors import InputError
from emotopet.model.figures import PosedFigure
from emotopet.model.library import LIBRARY
from emotopet.model.pets import PetState, Thing
from emotopet.model.room import Surfaces
from emotopet.model.timing import Throttle
from emotopet.render.air import air_under
from emotopet.render.cast import Cast
from emotopet.render.diorama import Diorama
from emotopet.render.opengl import tidy
from emotopet.render.plates import Plate, Vantage
from emotopet.render.props import look_of
from emotopet.render.puppets import Puppet
from emotopet.render.quality import close_up_quality
from emotopet.render.scenery import Drawable
from emotopet.sim import building, figure, layout
from emotopet.sim.room import Room
from emotopet.sim.scenario import room_of
from emotopet.sim.script import unmovable
from emotopet.space.joinery import piece_model
from emotopet.space.pieces import Piece
from emotopet.space.solids import model
from emotopet.space.transforms import distance, inverted, placed, transformed
from emotopet.web.framing import Cropping, Framing
from emotopet.web.news import DEPTH_CAMERA, News

PET = "pet"
PET_BOX_M = (0.62, 0.36, 0.4)  # Generous, so that a hand finds it.
LEAST_BOX_M = 0.12
FOUND_WITHIN = (0.1, 0.05)  # Metres and radians. A camera that is further out has been bumped.
TIDYING_HZ = 0.25
FACET_M = 0.005  # People are drawn this coarsely.
PERSON_SHADE_M = 0.45
IN_THE_WAY_M, GHOSTLY = 0.45, 0.35  # Somebody this near the line of sight to the pet is faint.


@dataclass(frozen=True, eq=False)
class Shot:
    """A picture, and its camera in `world` if that is known."""

    rgb: Pixels
    vantage: Vantage | None


class RoomScene:
    """A simulated room. Others may set `lifted` to the pieces in the player's hand, by name.

    While the pets are visiting another place, it shows that one, which has its `own` furniture.
    """

    def __init__(self, room: Room, *, own: bool = False) -> None:
        self.room, self._own = room, own
        self._framing = Framing(room.size, room.camera.at, outdoors=room.outdoors)
        self._visit: tuple[str, RoomScene | None] = room.name, None
        self.lifted: Mapping[str, Piece] = {}
        self._to_world = room.to_world
        self._cast = Cast()
        self._diorama: Diorama | None = None
        self._standing: Mapping[str, Piece] = {}
        self._dressed: tuple[object, ...] = ()
        self._surfaces: Surfaces | None = None
        self._pets_at, self._tidying = 0.0, Throttle(TIDYING_HZ)

    @property
    def framing(self) -> Framing:
        """The camera of the place that was last shown."""
        visited = self._visit[1]
        return visited.framing if visited else self._framing

    def is_left(self, news: News) -> bool:
        """Say whether the pets are in another place."""
        return news.surfaces is not None and news.surfaces.place.name != self.room.name

    def require_pets(self, news: News) -> None:
        """Refuse to change the furniture while they are."""
        if self.is_left(news):
            raise InputError(unmovable(self.room.name))

    def pieces(self, news: News) -> Mapping[str, Piece]:
        """Give the furniture as the simulator has it."""
        if news.furniture is None or self._own:
            return self.room.standing
        return _pieces(self.room, tuple(news.furniture))

    def shoot(self, news: News, size: tuple[int, int], now: float, *, held: bool) -> Shot:
        """Draw a frame, on the thread that has OpenGL."""
        place = news.surfaces.place.name if news.surfaces and not self._own else self.room.name
        if place != self._visit[0]:
            room, mode = room_of(place) if place != self.room.name else None, self.framing.mode
            self._visit = place, RoomScene(room, own=True) if room else None
            self._diorama = None
            tidy()  # Or both places would be held at once.
            self.framing.show(mode)
        if visited := self._visit[1]:
            return visited.shoot(news, size, now, held=held)
        diorama, lifted, cast = self._dress(news), self.lifted, self._cast
        diorama.see_air(air_under(news.sky, outdoors=self.room.outdoors))
        if (camera := news.poses.get(DEPTH_CAMERA)) is not None:
            found = camera @ inverted(self.room.camera.pose)
            if np.less(distance(found, self.room.to_world), FOUND_WITHIN).all():
                self._to_world = found
        if news.surfaces and news.surfaces is not self._surfaces:
            self._surfaces = news.surfaces
            cast.see_surfaces(news.surfaces)
        if news.pets_at != self._pets_at:
            self._pets_at = news.pets_at
            cast.see_pets(news.pets, now)
        cast.see_things(news.things)
        pet = next((transformed(inverted(self._to_world), p.position) for p in news.pets), None)
        by = self.framing.vantage(pet, size, now, held=held)
        puppets = [self._person(each, by, pet) for each in news.figures]
        puppets += [
            Puppet(_piece_drawable(each.at_origin), each.pose[None], max(each.size[:2]) * 0.7)
            for each in lifted.values()
        ]
        actors, moving = cast.actors(now), self.framing.moving(now)
        rgb = diorama.draw(by, puppets, actors, self._to_world, moving=moving, now=now)
        if self._tidying.due(now):
            tidy()
        return Shot(rgb, Vantage(by.lens, self._to_world @ by.pose))

    def _dress(self, news: News) -> Diorama:
        state = news.furniture, set(self.lifted)
        if self._diorama and state == self._dressed:
            return self._diorama
        before, self._dressed = self._standing, state
        self._standing = now = {n: p for n, p in self.pieces(news).items() if n not in state[1]}
        if self._diorama and now == before:
            return self._diorama
        dressing = building.cutaway(self.room.furnished(now))
        if self._diorama:
            changed = set(before.values()) ^ set(now.values())
            self._diorama.dress(dressing, list(map(layout.corners, changed)))
        self._diorama = self._diorama or Diorama(dressing, close_up_quality())
        return self._diorama

    def _person(self, person: PosedFigure, by: Vantage, pet: Floats | None) -> Puppet:
        bones, eye = inverted(self.room.to_world) @ person.bones, by.pose[:3, 3]
        opacity = 1.0
        if pet is not None:
            way, trunk = (pet - eye)[:2], (bones[figure.Bone.CHEST, :3, 3] - eye)[:2]
            along = float(np.clip(trunk @ way / (way @ way), 0, 1))
            hides = along < 1 and math.dist(trunk, along * way) < IN_THE_WAY_M
            opacity = GHOSTLY if hides else 1.0
        body = _body(person.scale, person.girth, person.jumper)
        return Puppet(body, bones, PERSON_SHADE_M, opacity)


class CameraScene:
    """The pet as `hmd_renderer` has drawn it in the room camera's picture."""

    def __init__(self) -> None:
        self._cropping = Cropping()

    def shoot(self, news: News, now: float, *, following: bool, held: bool) -> Shot | None:
        """Give the newest picture, if there is one."""
        if (view := news.view) is None:
            return None
        if (pose := news.poses.get(view.frame)) is None:
            return Shot(view.rgb, None)
        whole = Vantage(replace(view.lens, distortion=(), fisheye=False), pose)
        pet = next((np.array(each.position) for each in news.pets if following), None)
        by = Vantage(self._cropping.lens(whole, pet, now, held=held), pose)
        return Shot(Plate(whole, view.rgb, np.empty(0, np.uint16)).seen(by), by)


def spots(
    by: Vantage, pets: Sequence[PetState], things: Sequence[Thing], boxes: Mapping[str, Floats]
) -> list[dict[str, object]]:
    """Outline all that can be touched, smallest first, in shares of the picture.

    `boxes` has the corners of a simulated room's pieces.
    """

    def everything() -> Iterator[tuple[str, str, Floats]]:
        for pet in pets:
            name, kind = (PET, PET) if pet is pets[0] else (f"{PET}:{pet.name}", "companion")
            yield name, kind, _box(pet, np.multiply(PET_BOX_M, pet.size))
        for thing in (each for each in things if each.kind != "teaser" and each.holder != "mouth"):
            size = np.maximum(
                LIBRARY[look_of(thing)].size, LEAST_BOX_M * (thing.kind != "furniture")
            )
            yield thing.id, thing.kind, _box(thing, size)
        yield from ((name, "furniture", corners) for name, corners in boxes.items())

    hulls = [
        (name, kind, cv2.convexHull((by.pixels(corners) / by.whole.size).astype(np.float32)))
        for name, kind, corners in everything()
    ]
    return [
        {"id": name, "kind": kind, "outline": hull.reshape(-1, 2).astype(float).round(3).tolist()}
        for name, kind, hull in sorted(hulls, key=lambda each: cv2.contourArea(each[2]))
    ]


def _box(what: PetState | Thing, size: Floats) -> Floats:
    return transformed(placed(what.position, what.heading), layout.UNIT_BOX * size)


@lru_cache(maxsize=2)
def _pieces(room: Room, furniture: tuple[Thing, ...]) -> Mapping[str, Piece]:
    return layout.as_pieces(room, furniture)


@lru_cache(maxsize=32)
def _piece_drawable(piece: Piece) -> Drawable:
    return Drawable(piece_model(piece))


@lru_cache(maxsize=8)
def _body(scale: float, girth: float, jumper: str) -> Drawable:
    solids = figure.solids(figure.Build(scale, girth, jumper=jumper))
    head = figure.Bone.HEAD
    return Drawable(
        model([replace(s, facet_error=FACET_M / (1 + 4 * (s.bone == head))) for s in solids])
    )
