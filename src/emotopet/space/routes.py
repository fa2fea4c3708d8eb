"""Shortest ways over a terrain."""

import math

import numpy as np
from numpy.typing import ArrayLike
from scipy.sparse.csgraph import dijkstra

from emotopet.model.arrays import Floats
from emotopet.space.terrain import Terrain

DETOUR_WEIGHT = 0.05  # It walks a metre further to end 5 cm better placed.


class Routes:
    """The ways from one position to everywhere. `cost` is about metres, and infinite if none."""

    def __init__(self, terrain: Terrain, position: Floats) -> None:
        self._terrain = terrain
        self._position = position
        self.cost: Floats
        self.cost, self._previous = dijkstra(
            terrain.graph, indices=terrain.footing(position), return_predecessors=True
        )

    def near(self, point: ArrayLike, distance_m: float) -> int:
        """Choose a reachable place at about a distance from a point, with no needless detour."""
        distances = np.linalg.norm(self._terrain.points - np.asarray(point), axis=1)
        return int(np.argmin(np.abs(distances - distance_m) + DETOUR_WEIGHT * self.cost))

    def to(self, place: int) -> list[Floats]:
        """Give the corners of the way to a reachable place, straightened to run at any angle."""
        places = [place]
        while self._previous[places[-1]] >= 0:
            places.append(self._previous[places[-1]])
        places.reverse()
        points, clearance = self._terrain.points[places], self._terrain.clearance[places]

        corners: list[Floats] = []
        start, passed = self._position, 0
        for index in range(1, len(places)):
            # A short cut may not run much closer to an edge than the way that it replaces.
            least = clearance[passed : index + 1].min() - self._terrain.cell_m
            if not is_clear(self._terrain, start, points[index], least):
                start, passed = points[index - 1], index - 1
                corners.append(start)
        return [*corners, points[-1]]


def is_clear(terrain: Terrain, start: Floats, end: Floats, clearance_m: float = 0.0) -> bool:
    """Say whether the body can walk straight from one position to another."""
    samples = 2 + math.ceil(3 * math.dist(start, end) / terrain.cell_m)
    places = terrain.under(np.linspace(start, end, samples))
    return bool((places >= 0).all() and terrain.clearance[places].min() >= clearance_m)
