"""The room's map, as each size of pet can use it."""

from collections.abc import Sequence

import numpy as np

from emotopet.model.arrays import Floats, Point
from emotopet.model.furniture import Piece
from emotopet.model.library import LIBRARY
from emotopet.model.pets import Thing
from emotopet.model.room import Surfaces
from emotopet.space.perches import Perch, find_perches
from emotopet.space.physique import Physique
from emotopet.space.terrain import Terrain

SIZES = 5  # To a unit. Pets of nearly one size share a terrain, but for one of the first's own.
MOST_TERRAINS = 32
APART_M = 0.5


class Grounds:
    """`terrain` is for the first pet's size. `pieces` are the room's real furniture."""

    def __init__(self, surfaces: Surfaces, size: float, furniture: Sequence[Thing]) -> None:
        self.terrain = Terrain(surfaces, Physique(size))
        self._terrains = {self.terrain.physique: self.terrain}
        self._virtual = list(map(_as_piece, furniture))
        self._perches: tuple[Sequence[Piece], tuple[Perch, ...]] | None = None

    def relight(self, surfaces: Surfaces) -> bool:
        """Take in a newer map if only its light differs, and say whether that was so."""
        if same := self.terrain.relight(surfaces):
            for terrain in self._terrains.values():
                terrain.surfaces = surfaces
        return same

    def terrain_for(self, size: float, ceiling_m: float) -> Terrain:
        """Give the terrain of a body that tries no higher jump, or if that has none the first's."""
        exact = size == self.terrain.physique.size
        physique = Physique(size if exact else int(size * SIZES + 0.5) / SIZES, ceiling_m)
        if physique not in self._terrains:
            if len(self._terrains) > MOST_TERRAINS:
                self._terrains = {self.terrain.physique: self.terrain}
            self._terrains[physique] = Terrain(self.terrain.surfaces, physique) or self.terrain
        return self._terrains[physique]

    def perches(self, pieces: Sequence[Piece]) -> tuple[Perch, ...]:
        """Give the places to lie on these pieces, on virtual ones, and on anything else."""
        if self._perches is None or self._perches[0] is not pieces:
            self._perches = pieces, find_perches(self.terrain, [*self._virtual, *pieces])
        return self._perches[1]


def _as_piece(thing: Thing) -> Piece:
    """Its id is negative, so that it is no real piece's."""
    item = LIBRARY[thing.item]
    return Piece(-thing.number, item.title.lower(), thing.position, item.size, thing.heading)


def free_place(terrain: Terrain, near: Point, taken: Sequence[Point]) -> Floats:
    """Choose a place in the open, on the largest level, near a point and clear of some others."""
    misses = np.linalg.norm(terrain.points - near, axis=1) - 2 * terrain.clearance
    misses += 100.0 * (terrain.region != terrain.region[terrain.middle()]) + terrain.covered
    for point in taken:
        misses += 10.0 * (np.linalg.norm(terrain.points - point, axis=1) < APART_M)
    return np.asarray(terrain.points[np.argmin(misses)])
