"""The owner's movements. Each gives a stance for any moment, so none depends on a tick."""

import math
from collections.abc import Callable
from dataclasses import dataclass, replace

import numpy as np

from emotopet.model.arrays import Floats
from emotopet.sim.figure import Stance
from emotopet.sim.floor_plan import BODY_RADIUS_M, CELL_M, FloorPlan
from emotopet.sim.furniture import SEAT_SHARE, seats
from emotopet.sim.room import Piece
from emotopet.space.transforms import transformed, wrapped

SPEED_UP_S = 0.35
TURN_RAD_PER_M = 5.0  # A turn takes as long as a walk, at this rate of exchange.


@dataclass(frozen=True)
class Move:
    """A stance for each share, 0 to 1, of some seconds. It is None while out of the room."""

    seconds: float
    stance: Callable[[float], Stance | None]


def hold(stance: Stance | None, seconds: float) -> Move:
    """Stay as one is."""
    return Move(seconds, lambda _: stance)


def shift(start: Stance, end: Stance, seconds: float) -> Move:
    """Ease from one stance to another."""
    return Move(seconds, lambda share: start.towards(end, _eased(share)))


def standing(stance: Stance) -> Stance:
    """Give the same stance, upright and still."""
    return replace(stance, striding=0.0, sitting=0.0, crouching=0.0)


def walk(start: Stance, route: Floats, heading: float, speed: float) -> Move:
    """Follow a route, turning into it at first and to `heading` at the end."""
    steps = np.diff(route, axis=0)
    along = np.concatenate([[0], np.cumsum(np.linalg.norm(steps, axis=1))])
    length = float(along[-1])
    bearings = np.arctan2(steps[:, 1], steps[:, 0])[np.diff(along) > CELL_M / 100]
    marks = along[1:][np.diff(along) > CELL_M / 100]
    if length < CELL_M:
        bearings, marks = np.array([start.heading]), np.zeros(1)
    bearings = np.unwrap(np.concatenate([[start.heading], bearings]))[1:]
    first_turn, last_turn = bearings[0] - start.heading, wrapped(heading - bearings[-1])
    # Most of a sharp turn is made on the spot, and a slight one on the move.
    first_s, last_s = (abs(turn) / TURN_RAD_PER_M / speed for turn in (first_turn, last_turn))
    walking_s = length / speed + SPEED_UP_S
    seconds = first_s / 2 + walking_s + last_s / 2
    ramp = min(SPEED_UP_S, walking_s / 2)

    def stance(share: float) -> Stance:
        now = share * seconds
        t = min(max(now - first_s / 2, 0), walking_s)
        rising, falling = min(t / ramp, 1), min((walking_s - t) / ramp, 1)
        cruised = min(max(t - ramp, 0), walking_s - 2 * ramp)
        gone = length * (cruised + ramp * (rising**2 + 1 - falling**2) / 2) / (walking_s - ramp)
        turned = float(np.interp(gone, marks, bearings))
        turned -= first_turn * (1 - _eased(now / (first_s / 2 + ramp)))
        turned += last_turn * (1 - _eased((seconds - now) / (last_s / 2 + ramp)))
        x, y = (float(np.interp(gone, along, axis)) for axis in route.T)
        striding = min(rising, falling) * min(length / speed / SPEED_UP_S, 1)
        return Stance(x, y, turned, start.walked + gone, striding=striding)

    return Move(seconds, stance)


def seat_stances(sofa: Piece, plan: FloorPlan) -> list[Stance]:
    """Give how the owner would sit on each of a sofa's seats that can be walked up to."""
    ahead = sofa.size[0] / 2 + BODY_RADIUS_M + CELL_M
    feet = transformed(sofa.pose, [(ahead, y, 0) for y in seats(sofa)])[:, :2]
    height = sofa.lift + SEAT_SHARE * sofa.size[2]
    return [
        Stance(x, y, math.radians(sofa.heading), seat=height, sitting=1.0)
        for x, y in feet[plan.reachable(feet)].tolist()
    ]


def _eased(share: float) -> float:
    share = min(max(share, 0), 1)
    return share * share * (3 - 2 * share)
