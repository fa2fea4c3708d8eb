"""Carries a pet over the terrain, on foot and through the air."""

import math
from collections.abc import Sequence
from itertools import pairwise

import numpy as np
from numpy.typing import ArrayLike

from emotopet.mind.learning.limits import Limits
from emotopet.model.arrays import Floats, Point
from emotopet.space.footing import Mishap, way_out
from emotopet.space.jumps import Arc
from emotopet.space.routes import Routes, Waypoint, elbow_room, passes_clear, sampled
from emotopet.space.terrain import Terrain
from emotopet.space.transforms import wrapped

# Of a grown cat. A smaller one is slower in proportion.
WALK_M_S = 0.3
TROT_M_S = 0.6
RUN_M_S = 1.4

TURN_RAD_S = 3.0  # Standing, or at a walk. A hurrying pet turns faster.
FULL_SPEED_S = 0.3  # From a standstill, and back to one.
CREEP_M_S = 0.08  # Braking never slows it below this, so that it arrives.
CLIMB_M_S = 0.6
FACING_RAD = 0.15
CROUCH_S = 0.3  # Before a jump from a walk. A hurrying pet takes less.
CAREFUL_S = 1.5  # Before one that it doubts.
FALLING_SHORT = 0.8  # Of the height of a jump that fails.
GIVING_WAY_M, AHEAD_RAD, WAITING_S = 0.4, 1.15, 1.0
LOOK_FOR_PETS_S = 0.6
SAME_GOAL_M = 0.25
LOOK_AHEAD = 8  # Waypoints that are watched for people.
LONGEST_STEP_S = 1 / 60


class Legs:
    """A position and heading that follow a path exactly, so the pet never cuts a corner.

    A flight, and the way out of a place that has gone, are finished whatever it is told.
    `mishap` says what has just befallen it. With `limits`, a high jump may fail.
    """

    def __init__(self, terrain: Terrain, position: Floats, heading: float) -> None:
        self.terrain = terrain
        self.position = position
        self.heading = heading
        self.speed = 0.0
        self.mishap: Mishap | None = None
        self.limits: Limits | None = None
        self._path: list[Waypoint] = []
        self._way_out: Waypoint | None = None
        self._flight: Arc | None = None
        self._flown_s = self._crouched_s = 0.0
        self._pace = WALK_M_S
        self._wanted_heading = heading
        self._people: Sequence[Point] = ()
        self._pets: Sequence[Point] = ()
        self._waited_s = self._unlooked_s = 0.0
        self._unchecked = False

    @property
    def path(self) -> list[Floats]:
        """The way still to go."""
        first = [self._base] if self._flight or self._way_out else []
        return first + [waypoint.point for waypoint in self._path]

    @property
    def airborne(self) -> bool:
        """Whether it is off the ground."""
        return self._flight is not None

    @property
    def crouching(self) -> bool:
        """Whether it is about to jump."""
        return self._crouched_s > 0

    @property
    def settled(self) -> bool:
        """Whether it has nowhere to go, and faces the way that it was asked to."""
        going = self._path or self._flight or self._way_out
        return not going and abs(wrapped(self._wanted_heading - self.heading)) < FACING_RAD

    @property
    def place(self) -> int:
        """The place at which it stands, or is about to."""
        return self.terrain.footing(self._base)

    @property
    def _base(self) -> Floats:
        if self._flight:
            return self._flight.end
        return self._way_out.point if self._way_out else self.position

    def routes(self) -> Routes:
        """Find the ways from here, round people and other pets."""
        return Routes(self.terrain, self._base, self._people)

    def distance_to(self, point: ArrayLike) -> float:
        """Measure the straight line to a point."""
        return float(np.linalg.norm(np.subtract(point, self.position)))

    def go(self, path: list[Waypoint], pace: float) -> None:
        """Set off along a path, at a pace in m/s."""
        self._path, self._pace, self._crouched_s = path, pace, 0.0

    def hop(self, height_m: float) -> bool:
        """Jump on the spot, if there is room overhead."""
        base = self._base
        room = bool(Arc(base, base, base[2] + height_m).clears(self.terrain.air))
        if room:
            self.go([Waypoint(base, base[2] + height_m)], TROT_M_S)
        return room

    def stop(self) -> None:
        """Give up the path."""
        self.go([], WALK_M_S)
        self._wanted_heading = self.heading

    def put_down(self, position: Floats) -> None:
        """Be somewhere else at once, standing still."""
        self.position, self.speed, self._flight, self._way_out = position, 0.0, None, None
        self.stop()

    def face(self, point: ArrayLike) -> None:
        """Turn towards a point. A path comes first."""
        x, y, _ = np.subtract(point, self.position).tolist()
        if math.hypot(x, y) > 1e-6:  # noqa: PLR2004
            self._wanted_heading = math.atan2(y, x)

    def change_terrain(self, terrain: Terrain) -> None:
        """Move to a newer map."""
        self.terrain, self._unchecked = terrain, True

    def watch(self, people: Sequence[Point], pets: Sequence[Point] = ()) -> None:
        """Look at the way ahead. If it is blocked, find another, or else give up."""
        self._people, self._pets, self.mishap = [*people, *pets], pets, None
        if self._flight:
            return
        if self._unchecked:
            self._find_footing()
        # Between looks, it gives way to pets. But it must not jump on one.
        looking = self._unlooked_s >= LOOK_FOR_PETS_S or self.crouching
        self._unlooked_s *= not looking
        crossing = self._path and self._crosses(self._people if looking else people)
        spoilt = crossing or (self._path and self._unchecked and self._is_broken())
        self._unchecked = False
        if spoilt:
            routes, goal = self.routes(), self._path[-1].point
            distances = np.linalg.norm(self.terrain.points - goal, axis=1)
            place = int(np.argmin(np.where(np.isfinite(routes.cost), distances, np.inf)))
            found = distances[place] < SAME_GOAL_M
            self.go(routes.to(place) if found else [], self._pace)

    def advance(self, dt: float) -> None:
        """Move for one tick, in steps that are the same whatever the tick."""
        self._unlooked_s += dt
        steps = math.ceil(dt / LONGEST_STEP_S - 1e-6)
        for _ in range(steps):
            if self._flight:
                self._fly(self._flight, dt / steps)
            elif not self.settled or self.speed:
                self._stride(dt / steps)
        if not self._flight:
            self._keep_footing(dt)

    def _find_footing(self) -> None:
        was_leaving, self._way_out = self._way_out, None
        if self.terrain.beneath(self.position) >= 0:
            return
        out = way_out(self.terrain, self.position)
        self.mishap = None if was_leaving else out.mishap
        if out.waypoint.apex is None:
            self._way_out = out.waypoint
        else:
            self._take_off(out.waypoint.point, out.waypoint.apex)

    def _is_broken(self) -> bool:
        for start, end in pairwise([Waypoint(self._base), *self._path]):
            if end.apex is None:
                ground = sampled(self.terrain, start.point, end.point)
            elif Arc(start.point, end.point, end.apex).clears(self.terrain.air):
                ground = end.point
            else:
                return True
            if (self.terrain.under(ground) < 0).any():
                return True
        return False

    def _crosses(self, bodies: Sequence[Point]) -> bool:
        if not bodies:
            return False
        corners = np.array([self._base, *(each.point for each in self._path[:LOOK_AHEAD])])
        if passes_clear(self.terrain, corners.tolist(), bodies):
            return False
        room = elbow_room(self.terrain, sampled(self.terrain, corners[:-1], corners[1:]), bodies)
        # One who is already too near may move, but no nearer.
        return bool(room.min() < min(room[0, 0] - self.terrain.cell_m, 0))

    def _take_off(self, end: Floats, apex: float) -> None:
        self._flight = Arc(self.position, end, apex)
        self._flown_s = self._crouched_s = 0.0
        self.speed = math.dist(self.position[:2], end[:2]) / float(self._flight.seconds)

    def _fly(self, flight: Arc, dt: float) -> None:
        self._flown_s += dt
        if self._flown_s < flight.seconds:
            self.position = flight.at(self._flown_s / float(flight.seconds))
        else:
            self.position, self._flight, self.speed = flight.end, None, 0.0

    def _stride(self, dt: float) -> None:
        way = [self._way_out] if self._way_out else self._path
        pace = max(self._pace, RUN_M_S) if self._way_out else self._pace
        if way:
            self.face(way[0].point)
        error = wrapped(self._wanted_heading - self.heading)
        hurry = math.sqrt(pace / WALK_M_S)
        turn = TURN_RAD_S * hurry * dt
        self.heading = wrapped(self.heading + min(max(error, -turn), turn))
        if way and way[0].apex is not None:
            self.speed = 0.0
            self._crouched_s += dt * (abs(error) < FACING_RAD)
            self._jump(way, way[0].apex, CROUCH_S / hurry)
            return

        top = pace * self.terrain.physique.size
        acceleration = top / FULL_SPEED_S
        wanted = min(top, max(math.sqrt(2 * acceleration * self._to_a_halt(way)), CREEP_M_S))
        # It slows for a sharp turn, rather than slide sideways.
        wanted *= max(math.cos(error), 0.0) ** 2 if way else 0.0
        if self._pets and way and not self._way_out:
            wanted *= self._may_go_on(way, dt)
        self.speed = min(wanted, self.speed + acceleration * dt)
        self._walk(way, self.speed * dt)
        if not way:
            self._way_out = None

    def _may_go_on(self, way: list[Waypoint], dt: float) -> bool:
        """Wait for a pet that is right ahead, as that has a mind of its own. But not for ever."""
        (x, y, _), (to_x, to_y, _) = self.position.tolist(), way[0].point.tolist()
        bearing = math.atan2(to_y - y, to_x - x)
        blocked = any(
            math.hypot(at[0] - x, at[1] - y) < GIVING_WAY_M
            and abs(wrapped(math.atan2(at[1] - y, at[0] - x) - bearing)) < AHEAD_RAD
            for at in self._pets
        )
        self._waited_s = (self._waited_s + dt) * blocked
        if self._waited_s > WAITING_S:
            way.clear()
        return not blocked

    def _jump(self, way: list[Waypoint], apex: float, crouch_s: float) -> None:
        """Take off, once it has crouched for long enough."""
        limits, z, size = self.limits, float(self.position[2]), self.terrain.physique.size
        rise = float(way[0].point[2]) - z
        if self._crouched_s < (CAREFUL_S if limits and limits.doubts(rise, size) else crouch_s):
            return
        if limits is None or limits.attempt(rise, size):
            self._take_off(way.pop(0).point, apex)
        else:
            way.clear()
            self._take_off(self.position, z + FALLING_SHORT * rise)

    def _to_a_halt(self, way: list[Waypoint]) -> float:
        """Measure the walk to the next jump or the end, as far as braking needs to know."""
        metres, last = 0.0, self.position.tolist()
        for waypoint in way:
            if waypoint.apex is not None or metres > 1:
                break
            point = waypoint.point.tolist()
            metres, last = metres + math.dist(last, point), point
        return metres

    def _walk(self, way: list[Waypoint], distance: float) -> None:
        while way and way[0].apex is None:
            offset = way[0].point - self.position
            gap = math.hypot(offset[0], offset[1])
            if gap > distance:
                self.position = self.position + offset * distance / gap
                return
            self.position, distance = way.pop(0).point, distance - gap

    def _keep_footing(self, dt: float) -> None:
        if (place := self.terrain.beneath(self.position)) >= 0:
            x, y, z = self.position.tolist()
            climb = CLIMB_M_S * dt
            ground = self.terrain.points.item(place, 2)
            self.position = np.array([x, y, min(max(ground, z - climb), z + climb)])
