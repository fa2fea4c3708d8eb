"""Walking up to a thing, which eating and sniffing share."""

from collections.abc import Iterator
from functools import lru_cache

import numpy as np

from emotopet.mind.situation import Situation
from emotopet.model.arrays import Point
from emotopet.model.pets import Thing
from emotopet.space.terrain import Terrain

NOSE_M = 0.20  # Ahead of its position, with its head down.
STRETCH_M = 0.12  # How much further it can reach.


def can_reach(pet: Situation, thing: Thing) -> bool:
    """Say whether the pet can walk to where its nose meets a thing."""
    terrain = pet.legs.terrain
    return terrain.region[terrain.footing(pet.legs.position)] in _regions(terrain, thing.position)


def visit(pet: Situation, thing: Thing, pace: float) -> Iterator[None]:
    """Walk to a thing, and face it."""
    routes = pet.legs.routes()
    pet.gaze = thing.position
    pet.legs.go(routes.to(routes.near(thing.position, NOSE_M)), pace)
    yield from pet.arrive()
    pet.legs.face(thing.position)
    yield from pet.arrive()


def is_at(pet: Situation, thing: Thing) -> bool:
    """Say whether its nose is at a thing."""
    return pet.legs.distance_to(thing.position) <= NOSE_M + STRETCH_M


@lru_cache(maxsize=16)
def _regions(terrain: Terrain, point: Point) -> set[int]:
    close = np.linalg.norm(terrain.points - point, axis=1) < NOSE_M + STRETCH_M / 2
    return set(terrain.region[close].tolist())
