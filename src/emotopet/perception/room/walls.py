"""Tells the room's walls from the things that stand in it."""

import numpy as np

from emotopet.model.arrays import Flags, Floats
from emotopet.space.cameras import depth_tolerance

MOST_TRIES = 6
TRIED_LINES = 40
MOST_VOTERS = 1000
LEAST_POINTS = 100
UPRIGHT_SINE = 0.5
FACING_COSINE = 0.8
SKIRTING_M = 0.05  # Pictures, sockets and skirting boards count as their wall.
SHORTEST_M = 0.5
# A wall is an upright plane with next to nothing behind it, or one too tall for furniture.
MOST_BEHIND_SHARE = 0.3  # Of its own points, to allow for a door or a window.
TALL_M = 2.1


def on_walls(points: Floats, normals: Floats, ranges: Floats, camera: Floats) -> Flags:
    """Say which points are on or behind a wall. The floor is at z = 0."""
    plan, slack = points[:, :2], depth_tolerance(ranges)
    untried = np.abs(normals[:, 2]) < UPRIGHT_SINE
    walls, outside = np.zeros((2, len(points)), bool)
    for _ in range(MOST_TRIES):
        (left,) = np.nonzero(untried)
        if len(left) < LEAST_POINTS:
            break
        centre, facing = _longest_line(plan[left], normals[left, :2], slack[left] / 2)
        facing *= np.sign((camera[:2] - centre) @ facing)
        before = (plan - centre) @ facing
        on = untried & (np.abs(before) < slack / 2 + SKIRTING_M)
        untried &= ~on
        if on.sum() < LEAST_POINTS:
            continue
        along = plan[on] @ (-facing[1], facing[0])
        long = np.ptp(np.percentile(along, (2, 98))) > SHORTEST_M
        behind = before < -slack / 2 - SKIRTING_M
        if long and np.sum(behind & ~outside) < MOST_BEHIND_SHARE * on.sum():
            walls |= before < slack / 2 + SKIRTING_M
            outside |= behind
        elif long and np.percentile(points[on, 2], 95) > TALL_M:
            walls |= np.abs(before) < slack / 2 + SKIRTING_M
    return walls


def _longest_line(plan: Floats, normals: Floats, slack: Floats) -> tuple[Floats, Floats]:
    """Give a point on the line that most points lie on, and its normal. Tries are evenly spread."""
    normals = normals / (np.linalg.norm(normals, axis=1, keepdims=True) + 1e-9)

    def on(centres: Floats, facing: Floats, step: int) -> Flags:
        apart = np.abs(plan[::step] @ facing.T - (centres * facing).sum(axis=1))
        agreeing = np.abs(normals[::step] @ facing.T) > FACING_COSINE
        lying: Flags = (apart < slack[::step, None]) & agreeing
        return lying

    tried = np.linspace(0, len(plan) - 1, TRIED_LINES).astype(int)
    best = tried[on(plan[tried], normals[tried], 1 + len(plan) // MOST_VOTERS).sum(axis=0).argmax()]
    centre, facing = plan[best], normals[best]
    for _ in range(4):
        inside = plan[on(centre[None], facing[None], 1)[:, 0]]
        if len(inside) < LEAST_POINTS:
            break
        centre, facing = inside.mean(axis=0), np.linalg.eigh(np.cov(inside.T))[1][:, 0]
    return centre, facing
