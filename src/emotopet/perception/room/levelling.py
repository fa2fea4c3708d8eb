"""Finds which way is up, and the floor, from the flat surfaces in one depth image.

Depth does not feel gravity, and a floor seen from above looks much like a wall. So each set of
parallel planes is tried as the level one, and the one that makes the least odd room is taken.
"""

import math

import numpy as np

from emotopet.model.arrays import Floats
from emotopet.model.sensors import DepthFrame
from emotopet.perception.room.oddness import SQUARE_RAD, head_on, oddness
from emotopet.perception.room.planes import Cloud, Plane, cloud_of, find_planes, normal_of
from emotopet.space.cameras import thinned, thinning
from emotopet.space.transforms import rigid

WORKING_WIDTH = 160
PARALLEL_COSINE = math.cos(math.radians(8))
TRUE_RAD = math.radians(2)
MOST_RAISED_SINE = math.sin(math.radians(20))  # How far a camera may look above the horizon.
NO_HEADING_SINE = 0.25
LARGE_M2 = 0.15  # A level surface is large from this area, and this share of the largest one's.
LARGE_SHARE = 0.05
NEARBY_SHARE = 0.05  # Of the image. A table right under the camera fills this with little area.
WALL_M2 = 2.0  # Larger than a screen or a sofa's back, which lean.
TRUSTED_RATIO = 4.0  # Of their areas, for a wall to outweigh a level surface.
UPRIGHT_SINE = math.sin(3 * TRUE_RAD)
ROOF_SINE = math.sin(math.radians(30))  # What leans further may be an attic's roof.
ONE_LEVEL_M = 0.1  # A warped floor comes out as several planes, within this of each other.
WAVY_M = 0.15  # How far from flat a stereo camera may see a wall.
BARE_SHARE = 0.8  # Of what is measured.


def level_camera(frame: DepthFrame) -> Floats | None:
    """Give the optical frame's pose in `world`, or None if no level surface is in view."""
    cloud = _cloud(frame)
    planes = find_planes(cloud)
    guesses = _guesses(cloud, planes) if any(plane.area_m2 >= LARGE_M2 for plane in planes) else []
    up, height = min(guesses, key=lambda guess: oddness(cloud, *guess), default=(None, None))
    return None if up is None or height is None or _slopes(up, planes) else _pose(up, height)


def why_unlevelled(frame: DepthFrame) -> str:
    """Say why `level_camera` makes nothing of a frame, and what to do."""
    cloud = _cloud(frame)
    for plane in find_planes(cloud)[:1]:
        flat = np.abs((cloud.points - plane.centre) @ plane.normal) < WAVY_M
        if plane.area_m2 >= LARGE_M2 and flat.mean() > BARE_SHARE:
            return (
                "No level surface is in view, only a bare wall "
                f"{-plane.normal @ plane.centre:.1f} m away. Aim the camera at the floor or a "
                "table. If it does look straight down, put a box in the middle of its view."
            )
    return (
        "No level surface is in view. Aim the camera at the floor or a table, the right way up, "
        "or give its pose in `world` on tf."
    )


def _cloud(frame: DepthFrame) -> Cloud:
    return cloud_of(thinned(frame, thinning(frame.lens, WORKING_WIDTH)))


def _guesses(cloud: Cloud, planes: list[Plane]) -> list[tuple[Floats, float | None]]:
    """List the ways that might be up, each with the camera's height if a floor is in view."""
    floors, left = [], planes
    while left:
        normal = left[0].normal
        level = [plane for plane in left if plane.normal @ normal > PARALLEL_COSINE]
        left = [plane for plane in left if plane not in level]
        large = max(plane.area_m2 for plane in level) >= LARGE_M2
        nearby = len(level[0].points) >= NEARBY_SHARE * cloud.measured.size
        sideways, down, ahead = normal
        upright = abs(sideways) < -down and ahead < MOST_RAISED_SINE
        if large if head_on(normal) else upright and (large or nearby):
            floors.append(_floor(level, planes))
    # What faces the camera may be a wall, whose floor is out of view.
    walled = [_across(np.array([0, -1, 0]), up) for up, _ in floors if head_on(up)]
    bare = [way for way in walled if all(way @ up < math.cos(SQUARE_RAD) for up, _ in floors)]
    return [*floors, *((way, None) for way in bare)]


def _floor(level: list[Plane], planes: list[Plane]) -> tuple[Floats, float]:
    """Give the normal of some parallel planes, and the distance to the lowest large one."""
    # A seat slopes, so go by the plane that the rest of the room is most square with.
    truest = max(level, key=lambda plane: _squareness(plane.normal, planes))
    true = [plane for plane in level if plane.normal @ truest.normal > math.cos(TRUE_RAD)]
    scatter = np.sum([plane.scatter for plane in true], axis=0)
    for wall in planes:
        if wall.area_m2 > WALL_M2 and abs(wall.normal @ truest.normal) < UPRIGHT_SINE:
            # The taller a wall is, the surer its lean.
            tallness = truest.normal @ wall.scatter @ truest.normal
            scatter += tallness * np.outer(wall.normal, wall.normal)
    up = normal_of(scatter, truest.centre)
    most_m2 = max(plane.area_m2 for plane in level)
    least_m2 = max(min(LARGE_M2, most_m2), LARGE_SHARE * most_m2)
    drops = [float(-up @ plane.centre) for plane in level if plane.area_m2 >= least_m2]
    return up, next(drop for drop in drops if drop > max(drops) - ONE_LEVEL_M)


def _slopes(up: Floats, planes: list[Plane]) -> bool:
    """Say whether a wall leans that is far larger than the supposed floor, which is a cushion."""
    level_m2 = sum(plane.area_m2 for plane in planes if plane.normal @ up > PARALLEL_COSINE)
    walls = [plane for plane in planes if plane.area_m2 > max(WALL_M2, TRUSTED_RATIO * level_m2)]
    return any(UPRIGHT_SINE < abs(wall.normal @ up) < ROOF_SINE for wall in walls)


def _squareness(up: Floats, planes: list[Plane]) -> float:
    """Count the pixels of the planes that are level or upright, the less the more they lean."""
    angles = np.arccos(np.abs([plane.normal @ up for plane in planes]).clip(max=1))
    leans = np.minimum(angles, math.pi / 2 - angles)
    return float(np.exp(-((leans / TRUE_RAD) ** 2)) @ [len(plane.points) for plane in planes])


def _pose(up: Floats, height: float) -> Floats:
    # An overhead camera looks along no heading, so the top of its image stands for one.
    overhead = math.hypot(*up[:2]) < NO_HEADING_SINE
    ahead = _across(np.array([0, -1, 0] if overhead else [0, 0, 1]), up)
    return rigid([ahead, np.cross(up, ahead), up], (0, 0, height))


def _across(direction: Floats, normal: Floats) -> Floats:
    """Give the direction in a plane that is nearest to a given one."""
    along: Floats = direction - (direction @ normal) * normal
    return along / np.linalg.norm(along)
