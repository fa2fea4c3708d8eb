"""Finds a figure's head and pelvis."""

from dataclasses import dataclass

import numpy as np
from scipy.spatial.distance import cdist

from emotopet.model.arrays import Floats
from emotopet.perception.people.net import Net

HEAD_RADII_M = (0.045, 0.135)  # Hair often gives no reading, which leaves a head thin.
SKULL_M = 0.125
HALO_M = 0.24
LEAST_SKULL_M2 = 0.012
FULLEST_HALO = 1.9  # Times the skull's area. On a broad surface it would be 2.7.
TRUNK_RADIUS_M = 0.085
NECK_M = 0.42  # From a head to the nearest thick part of its trunk, at most.
STOOP_M = 0.2  # How far a head may hang below the top of its trunk.
MOST_CANDIDATES = 40
SKULL_DEPTH_M = 0.06  # From the mean of its visible surface to its middle.

SHOULDERS_M = (0.2, 0.45)  # From the head.
LEAST_SHOULDERS_M2 = 0.04
BACK_M = 0.68  # From the middle of an adult's head to between the hips.
HIPS_M = 0.12
HIPS_M2 = 0.05  # What shows within HIPS_M of that distance when nothing hides it.
TRUNK_DEPTH_M = 0.09


@dataclass(frozen=True, eq=False)
class Head:
    """The middle of a head, and its nearest knot. It is `clear` if it stands on shoulders."""

    position: Floats
    knot: int
    clear: bool


def behind(point: Floats, metres: float) -> Floats:
    """Move a point on a surface away from the camera, into the body."""
    return point * (1 + metres / np.linalg.norm(point))


def find_head(net: Net, up: Floats) -> Head | None:
    """Find the highest head-sized knob that is close to the trunk."""
    heights = net.points @ up
    trunk = net.radii >= min(TRUNK_RADIUS_M, 0.75 * net.radii.max())
    sized = (net.radii > HEAD_RADII_M[0]) & (net.radii < HEAD_RADII_M[1])
    knots = np.flatnonzero(sized & (heights > heights[trunk].max() - STOOP_M))
    knots = knots[cdist(net.points[knots], net.points[trunk]).min(axis=1) < NECK_M]
    knots = knots[np.argsort(-heights[knots])]
    knots = knots[:: 1 + len(knots) // MOST_CANDIDATES]

    # Each candidate settles on the middle of its surroundings, so a corner slides into its bulk.
    centres = net.points[knots]
    for _ in range(2):
        inside = (cdist(centres, net.points) < SKULL_M) * net.areas
        centres = inside @ net.points / inside.sum(axis=1, keepdims=True)
    distances = cdist(centres, net.points)
    inside = (distances < SKULL_M) * net.areas
    skull = inside.sum(axis=1)
    halo = (distances < HALO_M) @ net.areas - skull
    knobs = np.flatnonzero((skull > LEAST_SKULL_M2) & (halo < FULLEST_HALO * skull))
    if not len(knobs):
        return None

    best = knobs[np.argmax(centres[knobs] @ up - 4 * np.maximum(0.025 - skull[knobs], 0))]
    distance, height = distances[best], centres[best] @ up
    cut_off = (net.at_edge & (heights > height) & (net.radii > 0)).any()
    if cut_off and (net.at_edge & (heights > height + SKULL_M) & sized).any():
        return None
    shoulders = (distance > SHOULDERS_M[0]) & (distance < SHOULDERS_M[1]) & (heights < height)
    clear = (
        not cut_off
        and net.areas @ shoulders > max(LEAST_SHOULDERS_M2, 1.5 * skull[best])
        and net.radii[distance < SKULL_M].max() > 0.055
        and net.areas @ ((distance > SKULL_M * 1.25) & (distance < 0.3) & (heights > height - 0.03))
        < 0.1 * skull[best]
    )
    return Head(behind(centres[best], SKULL_DEPTH_M), int(distance.argmin()), bool(clear))


def find_pelvis(net: Net, head: Floats, up: Floats) -> tuple[Floats, float]:
    """Follow the trunk from the head. The confidence says how much of the hips is in view."""
    distance = np.linalg.norm(net.points - head, axis=1)
    weights = net.areas * np.minimum(net.radii, TRUNK_RADIUS_M) ** 2
    # Where little of the trunk shows, it is taken to hang straight down.
    lean = -up * 2e-5
    chest = weights * ((distance > SHOULDERS_M[0]) & (distance < BACK_M + HIPS_M))
    if chest.any():
        middle = behind(chest @ net.points / chest.sum(), TRUNK_DEPTH_M) - head
        lean = lean + chest.sum() * middle / np.linalg.norm(middle)
    pelvis = head + BACK_M * lean / np.linalg.norm(lean)

    near = np.linalg.norm(net.points - pelvis, axis=1) < 2 * HIPS_M
    seen = net.areas @ (near & (np.abs(distance - BACK_M) < HIPS_M))
    return pelvis, float(min(seen / HIPS_M2, 1.0))
