"""Choosing places and walking up to things and people, which several behaviours share."""

import math
from collections.abc import Iterable, Iterator
from itertools import chain
from typing import TypeVar

import numpy as np

from emotopet.mind.memory import PLACE_M
from emotopet.mind.situation import Situation, at_rest
from emotopet.model.arrays import Flags, Floats, Point
from emotopet.model.pets import PetState, Thing
from emotopet.space.perches import Perch
from emotopet.space.routes import Waypoint
from emotopet.space.terrain import Terrain

T = TypeVar("T", bound=Thing | Perch)

NOSE_M = 0.20  # Ahead of a grown cat's position, with its head down.
STRETCH_M = 0.12  # How much further it can reach.
POLITE_M, CLOSEST_M = 0.55, 0.42
EFFORT_WEIGHT = 0.08  # Of a metre more to go, against a metre from where it should be.
MOVED_ON_M = 0.5
FOLLOW_S = 10.0
NOSES_M = 0.48  # Between two pets that are nose to nose.
SETTLED, USING_M = ("sleep", "lie", "squat"), 0.36
THING_M = 0.1  # The radius of a bowl.


def can_reach(pet: Situation, thing: Thing | Perch | PetState) -> bool:
    """Say whether the pet can get to where its nose meets a thing."""
    terrain = pet.legs.terrain
    return terrain.reaches(pet.legs.place, thing.position, _beside_m(terrain))


def nearest(pet: Situation, things: Iterable[T]) -> T | None:
    """Give the nearest of some things in a straight line, if there are any."""
    return min(things, key=lambda each: pet.legs.distance_to(each.position), default=None)


def visit(pet: Situation, thing: Thing, pace: float) -> Iterator[None]:
    """Go to a thing and face it, or else get as near as it can. It stops if that is `lifted`."""
    pet.gaze = thing.position
    for _ in chain(pet.walk(way_to(pet, thing.position), pace), pet.turn_to(thing.position)):
        if lifted(pet, thing):
            pet.legs.stop()
            return
        yield


def lifted(pet: Situation, thing: Thing) -> bool:
    """Say whether a thing has since been picked up or set moving."""
    now = pet.surroundings.thing(thing.id)
    return now is not None and not at_rest(now)


def way_to(pet: Situation, point: Point) -> list[Waypoint]:
    """Find the way to where its nose meets a point, or else to as near as it can get."""
    terrain, routes = pet.legs.terrain, pet.legs.routes()
    beside, _ = terrain.around(point, _beside_m(terrain))
    if not np.isfinite(routes.cost[beside]).any():
        beside = np.arange(len(terrain))
    misses = np.linalg.norm(terrain.points[beside] - point, axis=1) - _nose_m(terrain)
    place = beside[np.argmin(np.abs(misses) + EFFORT_WEIGHT * routes.cost[beside])]
    return routes.to(int(place))


def is_at(pet: Situation, thing: Thing) -> bool:
    """Say whether its nose is at a thing."""
    return pet.legs.distance_to(thing.position) <= reach_m(pet.legs.terrain)


def reach_m(terrain: Terrain) -> float:
    """Give how far from its position it can get a nose or a paw."""
    return _nose_m(terrain) + STRETCH_M


def polite_m(pet: Situation) -> float:
    """Give how close it comes to somebody."""
    return max(POLITE_M * pet.character.reserve, CLOSEST_M)


def go_to_owner(pet: Situation, pace: float) -> Iterator[None]:
    """Get as near to its owner as is polite, and follow for a while if they move on."""
    until, aim = pet.age_s + FOLLOW_S, None
    while True:
        person = pet.person
        x, y, _ = person.position if person else pet.owner
        if aim is None or (pet.age_s < until and math.dist(aim, (x, y)) > MOVED_ON_M):
            aim, routes = (x, y), pet.legs.routes()
            misses = np.abs(np.hypot(*(pet.legs.terrain.points[:, :2] - aim).T) - polite_m(pet))
            way = routes.to(int(np.argmin(misses + EFFORT_WEIGHT * routes.cost)))
            pet.posture = "stand"
            pet.legs.go(way, pace * pet.manner.pace)
        elif pet.legs.settled:
            return
        pet.gaze = pet.owner
        yield


def go_to_pet(pet: Situation, name: str, pace: float) -> Iterator[None]:
    """Get nose to nose with another pet, and follow for a while if that moves on."""
    until, aim = pet.age_s + FOLLOW_S, None
    while (other := pet.surroundings.other(name)) and pet.age_s < until:
        pet.gaze, pet.posture = other.position, "stand"
        if is_with(pet, other) and not pet.legs.airborne:
            pet.legs.stop()
            yield from pet.turn_to(other.position)
            return
        far_m = STRETCH_M / 2 if pet.legs.settled else MOVED_ON_M
        moved = aim is None or math.dist(aim, other.position) > far_m
        if moved and not (pet.legs.airborne or pet.legs.crouching):
            aim, routes = other.position, pet.legs.routes()
            pet.legs.go(routes.to(routes.near(aim, NOSES_M)), pace * pet.manner.pace)
        elif pet.legs.settled:
            return
        yield


def is_with(pet: Situation, other: PetState) -> bool:
    """Say whether it is within a paw's reach of another pet."""
    return pet.legs.distance_to(other.position) < NOSES_M + STRETCH_M


def get_away(pet: Situation, point: Point, metres: float, pace: float) -> Iterator[None]:
    """Go by the shortest way to somewhere so far from a point, or else as far as it can."""
    routes, terrain = pet.legs.routes(), pet.legs.terrain
    away = np.minimum(np.linalg.norm(terrain.points - point, axis=1), metres)
    yield from pet.walk(
        routes.to(int(np.argmax(away + terrain.clearance - 0.3 * routes.cost))), pace
    )


def is_free(pet: Situation, what: Thing | Perch) -> bool:
    """Say whether no other pet is using something."""
    return user_of(pet, what) is None


def user_of(pet: Situation, what: Thing | Perch) -> PetState | None:
    """Give the other pet that is eating from something, or is settled on it."""
    bowl = isinstance(what, Thing) and what.kind in {"food", "water"}
    for other in pet.surroundings.others:
        if (other.posture == "eat" if bowl else other.posture in SETTLED) and math.dist(
            other.position, what.position
        ) < USING_M:
            return other
    return None


def bed_for(pet: Situation) -> Thing | None:
    """Give the nearest bed that it can get into."""
    beds = (each for each in pet.surroundings.lying if each.kind == "bed" and can_reach(pet, each))
    return nearest(pet, (bed for bed in beds if is_free(pet, bed)))


def go_to_bed(pet: Situation, bed: Thing | Perch, pace: float) -> Iterator[None]:
    """Walk to the middle of a bed, a tray or a perch."""
    routes = pet.legs.routes()
    place = pet.legs.terrain.nearest(bed.position, np.isfinite(routes.cost))
    yield from pet.walk(routes.to(place), pace)


def fondness(pet: Situation) -> Floats:
    """Give what it remembers of each place, from -1, dread, to 1."""
    points = pet.legs.terrain.points
    total: Floats = np.zeros(len(points))
    for memory in pet.memories.all() if pet.feeling else ():
        if memory.place:
            near = np.linalg.norm(points - memory.place, axis=1) < 1.2 * PLACE_M
            total[near] += memory.strength * (0.5 if memory.emotion == "happy" else -1.5)
    return total.clip(-1, 1)


def taken(pet: Situation) -> Flags:
    """Say at which places its body would be in a bowl, a toy or another pet."""
    terrain = pet.legs.terrain
    within_m = THING_M + NOSE_M * terrain.physique.size
    found = np.zeros(len(terrain), bool)
    for thing in pet.surroundings.lying:
        found |= np.linalg.norm(terrain.points - thing.position, axis=1) < within_m
    for other in pet.surroundings.others:
        found |= np.linalg.norm(terrain.points - other.position, axis=1) < NOSES_M
    return found


def _nose_m(terrain: Terrain) -> float:
    return max(NOSE_M * terrain.physique.size, 0.14)


def _beside_m(terrain: Terrain) -> float:
    return _nose_m(terrain) + STRETCH_M / 2
