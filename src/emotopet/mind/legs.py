"""Carries a pet over the terrain."""

import math
from itertools import pairwise

import numpy as np
from numpy.typing import ArrayLike

from emotopet.model.arrays import Floats
from emotopet.space.routes import Routes, is_clear
from emotopet.space.terrain import Terrain
from emotopet.space.transforms import wrapped

BODY_RADIUS_M = 0.10
BODY_HEIGHT_M = 0.30

WALK_M_S = 0.3
TROT_M_S = 0.6
RUN_M_S = 1.4
TURN_RAD_S = 3.0  # Standing, or at a walk. A hurrying pet turns faster in proportion.
FULL_SPEED_S = 0.3  # From a standstill, and back to one.
CREEP_M_S = 0.08  # Braking never slows it below this, so that it arrives.
CLIMB_M_S = 0.6
FACING_RAD = 0.15


class Legs:
    """A position and heading that follow a path exactly, so the pet never cuts a corner."""

    def __init__(self, terrain: Terrain, position: Floats, heading: float) -> None:
        self.terrain = terrain
        self.position = position
        self.heading = heading
        self.speed = 0.0
        self.path: list[Floats] = []
        self._pace = WALK_M_S
        self._wanted_heading = heading

    @property
    def settled(self) -> bool:
        """Whether it has nowhere to go, and faces the way that it was asked to."""
        return not self.path and abs(wrapped(self._wanted_heading - self.heading)) < FACING_RAD

    def routes(self) -> Routes:
        """Find the ways from here."""
        return Routes(self.terrain, self.position)

    def distance_to(self, point: ArrayLike) -> float:
        """Measure the straight line to a point."""
        return float(np.linalg.norm(np.subtract(point, self.position)))

    def go(self, path: list[Floats], pace: float) -> None:
        """Set off along a path, at a pace in m/s."""
        self.path, self._pace = path, pace

    def stop(self) -> None:
        """Give up the path."""
        self.path, self._pace, self._wanted_heading = [], WALK_M_S, self.heading

    def face(self, point: ArrayLike) -> None:
        """Turn towards a point. A path comes first."""
        x, y, _ = np.subtract(point, self.position)
        self._wanted_heading = math.atan2(y, x)

    def change_terrain(self, terrain: Terrain) -> None:
        """Move to a newer map. A blocked path is planned again, or given up if there is no way.

        It keeps the old map if the new has nothing at its level, as it cannot climb or jump.
        """
        if not terrain.level_with(self.position).any():
            return
        self.terrain = terrain
        if all(is_clear(terrain, a, b) for a, b in pairwise([self.position, *self.path])):
            return
        routes, goal = self.routes(), terrain.nearest(self.path[-1])
        self.path = routes.to(goal) if np.isfinite(routes.cost[goal]) else []

    def advance(self, dt: float) -> None:
        """Turn and walk for one tick."""
        if self.path and math.dist(self.path[0][:2], self.position[:2]) > 0:
            self.face(self.path[0])
        error = wrapped(self._wanted_heading - self.heading)
        turn = TURN_RAD_S * math.sqrt(self._pace / WALK_M_S) * dt
        self.heading = wrapped(self.heading + min(max(error, -turn), turn))

        acceleration = self._pace / FULL_SPEED_S
        remaining = sum(math.dist(a, b) for a, b in pairwise([self.position, *self.path]))
        wanted = min(self._pace, max(math.sqrt(2 * acceleration * remaining), CREEP_M_S))
        # It slows for a sharp turn, rather than slide sideways.
        wanted *= max(math.cos(error), 0.0) ** 2 if self.path else 0.0
        self.speed = min(wanted, self.speed + acceleration * dt)
        self._walk(self.speed * dt)
        self._keep_footing(dt)

    def _walk(self, distance: float) -> None:
        while self.path and distance > 0:
            offset = self.path[0] - self.position
            gap = math.hypot(offset[0], offset[1])
            if gap > distance:
                self.position = self.position + offset * distance / gap
                return
            self.position, distance = self.path.pop(0), distance - gap

    def _keep_footing(self, dt: float) -> None:
        (place,) = self.terrain.under(self.position)
        if place >= 0:
            x, y, z = self.position
            climb = CLIMB_M_S * dt
            ground = self.terrain.points[place, 2]
            self.position = np.array([x, y, np.clip(ground, z - climb, z + climb)])
