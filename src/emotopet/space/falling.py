"""A small body that flies, bounces, rolls and comes to rest on a surface."""

import math

from emotopet.model.arrays import STILL, Point
from emotopet.space.hollows import BALL_M, LIP_M, Hollow, Hollows
from emotopet.space.physique import GRAVITY_M_S2

STEP_S = 1 / 240
FASTEST_M_S = 9.0  # Under one cell of our own maps in a step.
BOUNCE = 0.55  # The share of a ball's speed into something with which it comes back.
SKID = 0.8  # The share of its speed along the ground that a bounce leaves.
SETTLES_M_S = 0.35  # It does not rise from a weaker bounce.
ROLLING_M_S2 = 0.9
KERB_M = 0.25  # Lower than this over seen ground, it turns back from the unseen.
ASTRAY_S = 2.0  # After this long over unseen ground, it is brought back.


class Falling:
    """The base of a ball, or with no `bounce` of a bowl. Its steps are the same whatever the tick.

    The sides of the map are walls to whatever is inside them. A body that stops where there is no
    surface is put on the nearest.
    """

    def __init__(self, position: Point, velocity: Point, bounce: float = BOUNCE) -> None:
        self._position = list(position)
        self._velocity = list(capped(velocity, FASTEST_M_S))
        self._bounce = bounce
        self._owed_s = self._astray_s = 0.0
        self.resting = False

    @property
    def position(self) -> Point:
        """Where its base is."""
        x, y, z = self._position
        return x, y, z

    @property
    def velocity(self) -> Point:
        """How it moves, in m/s."""
        x, y, z = self._velocity
        return x, y, z

    def advance(self, dt: float, room: Hollows) -> None:
        """Move for one tick. At rest, it stirs only if the room has changed under it."""
        if self.resting:
            under = room.at(*self.position)
            if under and under.ground == "surface" and self._position[2] <= under.bottom + LIP_M:
                return
            self.resting = False
        steps, self._owed_s = divmod(self._owed_s + dt + 1e-9, STEP_S)
        for _ in range(int(steps)):
            if not self.resting:
                self._step(room)

    def _step(self, room: Hollows) -> None:
        here = room.at(*self.position)
        if here is None:
            self._position = list(room.nearest_air(self.position))
            return
        rolling = self._position[2] <= here.bottom and self._velocity[2] == 0
        for axis in (0, 1):
            here = self._slide(axis, here, room)
        if rolling and self._position[2] <= here.bottom + LIP_M:
            self._roll(here)
        else:
            self._fall(here)
        self._astray_s = self._astray_s + STEP_S if here.ground == "unseen" else 0.0
        stopped = self.velocity == STILL and self._position[2] == here.bottom
        if stopped or self._astray_s > ASTRAY_S:
            if here.ground != "surface":
                self._position = list(room.nearest_surface(self.position))
            self._velocity, self.resting, self._astray_s = list(STILL), True, 0.0

    def _slide(self, axis: int, here: Hollow, room: Hollows) -> Hollow:
        """Move along one axis, or bounce if its middle or its leading side would meet something."""
        speed = self._velocity[axis]
        if not speed:
            return here
        middle, side = list(self._position), list(self._position)
        middle[axis] += speed * STEP_S
        side[axis] = middle[axis] + math.copysign(BALL_M, speed)
        there = self._entered(middle, here, room)
        if there and self._entered(side, here, room):
            self._position = middle
            return there
        self._velocity[axis] *= -self._bounce
        return here

    def _entered(self, point: list[float], here: Hollow, room: Hollows) -> Hollow | None:
        x, y, z = point
        there = room.at(x, y, z)
        if there and there.ground == "unseen":
            skimming = here.ground != "unseen" and z < here.bottom + KERB_M
            if skimming or (room.spans(*self._position[:2]) and not room.spans(x, y)):
                return None
        return there

    def _roll(self, here: Hollow) -> None:
        self._position[2] = here.bottom
        slower = max(math.hypot(*self._velocity) - ROLLING_M_S2 * STEP_S, 0.0)
        self._velocity = list(capped(self.velocity, slower) if slower else STILL)

    def _fall(self, here: Hollow) -> None:
        x, y, up = self._velocity
        z = self._position[2] + (up - GRAVITY_M_S2 * STEP_S / 2) * STEP_S
        up -= GRAVITY_M_S2 * STEP_S
        if z <= here.bottom and up < 0:
            up *= -self._bounce
            x, y, up = (SKID * x, SKID * y, up) if up > SETTLES_M_S else (x, y, 0.0)
        elif z >= here.top and up > 0:
            up *= -self._bounce
        self._position[2], self._velocity = min(max(z, here.bottom), here.top), [x, y, up]


def capped(velocity: Point, fastest: float) -> Point:
    """Slow a velocity to a speed, if it is faster."""
    x, y, z = velocity
    speed = math.hypot(x, y, z)
    share = fastest / speed if speed > fastest else 1.0
    return share * x, share * y, share * z
