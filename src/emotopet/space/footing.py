"""The way out for a body whose place has gone from under it."""

from dataclasses import dataclass
from typing import Literal

import numpy as np

from emotopet.model.arrays import Floats
from emotopet.space.physique import STEP_M
from emotopet.space.routes import Waypoint, sampled
from emotopet.space.surfaces import columns_at
from emotopet.space.terrain import Terrain

Mishap = Literal["covered", "dropped"]

NEAREST_TRIED = 200
FURTHEST_WALK_M = 1.0
HOP_M = 0.03


@dataclass(frozen=True, eq=False)
class WayOut:
    """Where to go, and what happened, if it was more than an edge that came too close."""

    waypoint: Waypoint
    mishap: Mishap | None


def way_out(terrain: Terrain, position: Floats) -> WayOut:
    """Walk to the nearest place that fits, if there is ground on the way. Otherwise leap."""
    supported, buried, over_air = _ground(terrain, position[None])[:, 0]
    mishap: Mishap | None = None
    if not supported:
        mishap = "covered" if buried else "dropped" if over_air else None
    across = np.linalg.norm(terrain.points[:, :2] - position[:2], axis=1)
    near = np.flatnonzero(terrain.level_with(position) & (across < FURTHEST_WALK_M))
    if len(near) and mishap != "dropped":
        ends = terrain.points[near[np.argsort(across[near])[:NEAREST_TRIED]]]
        lines = sampled(terrain, position, ends)
        _, inside, unsupported = _ground(terrain, lines.reshape(-1, 3)).reshape(3, -1, len(ends))
        # The least time inside anything, and none over a drop.
        lengths = np.linalg.norm(ends - position, axis=1)
        costs = np.where(unsupported.any(axis=0), np.inf, lengths * (1 + 5 * inside.mean(axis=0)))
        if np.isfinite(costs.min()):
            return WayOut(Waypoint(ends[costs.argmin()]), mishap)
    # It would rather fall a long way than cross or climb a short one.
    rise = terrain.points[:, 2] - position[2]
    landing = terrain.points[np.argmin(across + np.maximum(rise, -0.1 * rise))]
    span = float(np.linalg.norm(landing[:2] - position[:2]))
    return WayOut(Waypoint(landing, max(landing[2], position[2]) + HOP_M + span / 4), mishap)


def _ground(terrain: Terrain, points: Floats) -> Floats:
    """Say which points have ground and headroom, which are inside something, and which in air."""
    heights, headroom, skyline = columns_at(terrain.surfaces, points)
    above = points[:, 2] - heights
    level = np.abs(above) <= STEP_M
    supported = (level & (headroom >= terrain.physique.height_m)).any(axis=0)
    in_air = ((above > STEP_M) & (above < headroom)).any(axis=0) | (points[:, 2] - STEP_M > skyline)
    buried = (above < -STEP_M).any(axis=0) | level.any(axis=0) | (points[:, 2] + STEP_M < skyline)
    return np.array([supported, buried & ~supported & ~in_air, in_air & ~supported])
