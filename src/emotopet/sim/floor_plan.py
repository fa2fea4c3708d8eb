"""Where in a room the owner can stand, and the way from one spot to another."""

import math
from collections.abc import Iterable, Sequence
from functools import lru_cache

import numpy as np
from numpy.typing import ArrayLike
from scipy import ndimage
from skimage.graph import MCP_Geometric, route_through_array

from emotopet.model.arrays import Flags, Floats, Integers
from emotopet.sim.room import Room
from emotopet.space.pieces import Piece
from emotopet.space.transforms import inverted, transformed

CELL_M, OUTDOOR_CELL_M = 0.05, 0.1
ROUTES_KEPT = 256  # A script that repeats walks the same ways again.
BODY_RADIUS_M = 0.27
COMFORT_M = 0.42  # Where there is room, the owner keeps this far from furniture and cards.
SQUEEZE_COST = 4.0  # Of a step closer than that, against 1 in the open.
STEP_OVER_M = 0.03  # Anything lower is walked on,
HEADROOM_M = 1.7  # and anything higher is walked under.
CORNER_M = 0.1  # How much a route's corners are rounded.


class FloorPlan:
    """The floor as the owner sees it. Spots are x and y, in arrays of shape (..., 2).

    `walkable` lists those of its `cells` that can be reached from the door.
    """

    def __init__(self, room: Room) -> None:
        self._room, self._cell_m = room, OUTDOOR_CELL_M if room.outdoors else CELL_M
        self._routes = lru_cache(ROUTES_KEPT)(self._route)
        shape = [math.ceil(side / self._cell_m) for side in room.size[:2]]
        self.cells: Floats = (np.moveaxis(np.indices(shape), 0, -1) + 0.5) * self._cell_m
        self._clearance = self.clearance(self.cells)
        regions, _ = ndimage.label(self._clearance >= BODY_RADIUS_M)
        entered = regions[self._cell(room.door)]
        self._reachable: Flags = (regions == entered) & (entered > 0)
        self.walkable: Floats = self.cells[self._reachable]

    def clearance(self, spots: ArrayLike) -> Floats:
        """Give the distance to the nearest wall or piece of furniture."""
        spots = np.asarray(spots, float)
        gap: Floats = np.minimum(spots, self._room.size[:2] - spots).min(axis=-1)
        return np.minimum(gap, gap_to(self._room.furniture.values(), spots))

    def height(self, spot: Floats) -> float:
        """Give a height at which something flat lies on the floor, or on any rug near a spot."""
        tops = [0.0]
        for piece in self._room.furniture.values():
            local = transformed(inverted(piece.pose), (*spot, 0))[:2]
            top = piece.lift + piece.size[2]
            if top <= STEP_OVER_M and all(np.abs(local) < np.array(piece.size[:2]) / 2 + COMFORT_M):
                tops.append(top)
        return max(tops)

    def reachable(self, spots: ArrayLike) -> Flags:
        """Say where the owner can walk to from the door."""
        reachable: Flags = self._reachable[self._cell(spots)]
        return reachable

    def nearest_reachable(self, spot: ArrayLike) -> Floats:
        """Give a spot itself, unless furniture has been put on it or in the way to it."""
        spot, free = np.asarray(spot, float), self.walkable
        if self.reachable(spot) or not len(free):
            return spot
        return np.asarray(free[np.linalg.norm(free - spot, axis=1).argmin()])

    def distances(self, start: ArrayLike, spots: ArrayLike) -> Floats:
        """Give how far it is to walk to each of some reachable spots."""
        costs = np.where(self._reachable, 1.0, self._reachable.size)
        totals, _ = MCP_Geometric(costs).find_costs([self._cell(start)])
        metres: Floats = totals[self._cell(spots)] * self._cell_m
        return metres

    def route(self, start: ArrayLike, goal: ArrayLike, avoid: Sequence[ArrayLike] = ()) -> Floats:
        """Give closely spaced spots along a smooth way to a reachable goal."""
        return self._routes(*(tuple(np.ravel(spot).tolist()) for spot in (start, goal, *avoid)))

    def _route(self, start: ArrayLike, goal: ArrayLike, *avoid: ArrayLike) -> Floats:
        room_to_move = self._clearance
        for spot in avoid:
            room_to_move = np.minimum(
                room_to_move, np.linalg.norm(self.cells - np.asarray(spot), axis=-1)
            )
        costs = 1 + SQUEEZE_COST * np.maximum(1 - room_to_move / COMFORT_M, 0)
        # Dear, not forbidden: a walk cut short can leave the owner just off the free cells.
        costs[~self._reachable] = costs.size
        cells, _ = route_through_array(costs, self._cell(start), self._cell(goal))
        spots = np.vstack(
            [start, (np.array(cells[1:-1]).reshape(-1, 2) + 0.5) * self._cell_m, goal]
        )

        way, here, along = [spots[:1]], 0, costs[self._cell(spots)]
        while here < len(spots) - 1:
            for there in range(len(spots) - 1, here, -1):
                count = math.ceil(2 * math.dist(spots[here], spots[there]) / self._cell_m) + 1
                line = np.linspace(spots[here], spots[there], max(count, 2))[1:]
                passed, winding = costs[self._cell(line)], along[here : there + 1]
                if passed.max() <= winding.max() and passed.mean() <= 1.02 * winding.mean():
                    break
            way.append(line)
            here = there
        sigma = 2 * CORNER_M / self._cell_m
        padded = np.pad(np.vstack(way), ((math.ceil(4 * sigma),) * 2, (0, 0)), mode="edge")
        smooth: Floats = ndimage.gaussian_filter1d(padded, sigma, axis=0, mode="nearest")
        return smooth

    def _cell(self, spots: ArrayLike) -> tuple[Integers, ...]:
        index = np.clip(np.asarray(spots) // self._cell_m, 0, np.array(self.cells.shape[:2]) - 1)
        return tuple(np.moveaxis(index.astype(int), -1, 0))


def gap_to(pieces: Iterable[Piece], spots: Floats) -> Floats:
    """Give the distance to the nearest of some pieces that is in a walker's way."""
    gap: Floats = np.full(spots.shape[:-1], np.inf)
    for piece in pieces:
        if piece.lift + piece.size[2] > STEP_OVER_M and piece.lift < HEADROOM_M:
            to_piece = inverted(piece.pose)
            local = spots @ to_piece[:2, :2].T + to_piece[:2, 3]
            outside = np.maximum(np.abs(local) - np.array(piece.size[:2]) / 2, 0)
            gap = np.minimum(gap, np.linalg.norm(outside, axis=-1))
    return gap
