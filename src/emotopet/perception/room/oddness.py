"""How unlike a real room a depth image is, if a given way is up.

A cost of 1 is about e times less likely. The costs are rounded from a fit to made-up rooms.
"""

import math

import numpy as np

from emotopet.model.arrays import Flags, Floats
from emotopet.perception.room.planes import Cloud
from emotopet.space.cameras import depth_tolerance

HEAD_ON_SINE = math.sin(math.radians(22))  # From straight down, within which a camera is overhead.
SQUARE_RAD = math.radians(20)  # From level or upright, within which a surface counts as that.
BEARING_RAD = math.radians(0.5)
OVERHANG_M = 0.04  # Further out than a picture on a wall.
SUNKEN_M = 0.2
FURNITURE_M = 1.3
DOOR_M = 2.1
CEILING_M = 3.0
GLIMPSE_SHARE = 0.1  # Of the image, that is level.

# Each of these four counts by the square root of its share of the image, so a little says a lot.
HANGING_COST = 18.0  # Something that is no top, with open air under it.
SUNKEN_COST = 8.0  # Something under the floor.
HIGH_COST = 7.0  # A top above furniture's height.
TALL_COST = 10.0  # Something above the ceiling.
SLANTED_COST = 4.0  # By the share that is neither level nor upright.
ROLL_COST = 20.0  # By the sine of the slope of the image's rows.
LOFTY_COST = 2.5  # For each metre that the camera is above the ceiling.
GLIMPSE_COST = 2.5  # A camera is aimed at where the pet will be.
OVERHEAD_COST = 3.2
NO_FLOOR_COST = 3.0  # The less of the two, so that a bare plane ahead is a wall.


def oddness(cloud: Cloud, up: Floats, height: float | None) -> float:
    """Judge a guess at the way up, and at the camera's height: None if no floor is in view."""
    rise, facing = cloud.points @ up, cloud.normals @ up
    z = rise + (-rise.min() if height is None else height)
    level, upright = facing > math.cos(SQUARE_RAD), np.abs(facing) < math.sin(SQUARE_RAD)
    signs = (
        (HANGING_COST, _overhanging(cloud, up) & (upright | (facing < 0)) & (z < DOOR_M)),
        (SUNKEN_COST, z < -SUNKEN_M),
        (HIGH_COST, level & (z > FURNITURE_M)),
        (TALL_COST, z > CEILING_M),
    )
    total = sum(cost * math.sqrt(flags.mean()) for cost, flags in signs)
    total += SLANTED_COST * float(np.mean(~upright & (np.abs(facing) < math.cos(SQUARE_RAD))))
    total += ROLL_COST * abs(float(up[0]))
    if height is None:
        return total + NO_FLOOR_COST
    total += GLIMPSE_COST * max(1 - float(level.mean()) / GLIMPSE_SHARE, 0)
    return total + OVERHEAD_COST * head_on(up) + LOFTY_COST * max(height - CEILING_M, 0)


def head_on(normal: Floats) -> bool:
    """Say whether a plane faces the camera."""
    return math.hypot(*normal[:2]) < HEAD_ON_SINE


def _overhanging(cloud: Cloud, up: Floats) -> Flags:
    """Say which points the camera sees right under, past an edge, to something further off."""
    ahead = np.cross(up, (1, 0, 0))
    ahead /= np.linalg.norm(ahead)
    x, y, z = np.array([ahead, np.cross(up, ahead), up]) @ cloud.points.T
    reach, bearing = np.hypot(x, y), np.rint(np.arctan2(y, x) / BEARING_RAD)
    order = np.lexsort((np.arctan2(z, reach), bearing))
    # Each bearing starts beyond the whole of the last, so one running maximum serves them all.
    reach = (reach + bearing * reach.max())[order]
    tolerance = depth_tolerance(cloud.points[order, 2])
    # Only an edge counts, as a stereo camera makes slow waves of a flat wall.
    under_edge = np.diff(reach, append=np.inf) < -tolerance
    hanging = np.empty(len(reach), bool)
    overhang = np.maximum.accumulate(np.where(under_edge, reach, -np.inf)) - reach
    hanging[order] = overhang > OVERHANG_M + tolerance
    return hanging
