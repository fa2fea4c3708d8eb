"""Finds which way is up, and the floor, from the flat surfaces in one depth image.

Depth does not feel gravity, so this leans on how cameras are mounted: either the top of the image
is roughly up, or the camera looks straight down. A plane that faces the camera may then be a wall
or a floor, and is a wall until something shows otherwise.
"""

import math

import cv2
import numpy as np

from emotopet.model.arrays import Floats
from emotopet.model.sensors import DepthFrame
from emotopet.perception.room.planes import Cloud, Plane, cloud_of, find_planes, normal_of
from emotopet.space.cameras import depth_tolerance, thinned, thinning
from emotopet.space.transforms import rigid

WORKING_WIDTH = 160
PARALLEL_COSINE = math.cos(math.radians(8))
SQUARE_SINE = math.sin(math.radians(5))
HEAD_ON_SINE = math.sin(math.radians(20))
MOST_RAISED_SINE = math.sin(math.radians(15))  # How far a camera may look above the horizon.
NO_HEADING_SINE = 0.25
WALLS_WEIGHT = 0.3  # How much an upright square metre says for a direction, against a level one.
LARGE_M2 = 0.15  # A level surface is large from this area, and this share of the largest one's.
LARGE_SHARE = 0.05
ONE_LEVEL_M = 0.1  # A warped floor comes out as several planes, within this of each other.

WALL_HEIGHT_M = 2.4  # More of a wall than this does not show without its floor or ceiling.
TABLE_M2 = 0.5  # Larger than the front of a person.
PROUD_M = 0.05  # Further out than a picture or a door.
FURNITURE_M = (0.38, 1.3)  # Taller than a wall cupboard is deep, and no taller than a sideboard.
THING_SHARE = 0.003  # Of the image, as are these:
FURNITURE_SHARE = 0.02
SUNKEN_SHARE = 0.05
BARE_SHARE = 0.8  # Of what is measured.


def level_camera(frame: DepthFrame) -> Floats | None:
    """Give the optical frame's pose in `world`, or None if no level surface is in view."""
    cloud = _cloud(frame)
    planes = find_planes(cloud)
    large = [plane for plane in planes if plane.area_m2 >= LARGE_M2]
    upright = [plane for plane in large if _upright(plane.normal)]
    level = max(upright, key=lambda plane: _squared_m2(plane, planes), default=None)
    facing = next((plane for plane in large if math.hypot(*plane.normal[:2]) < HEAD_ON_SINE), None)
    if facing and _from_above(cloud, _parallel(facing, large), level and _parallel(level, large)):
        level = facing
    return _pose(_parallel(level, large)) if level else None


def why_unlevelled(frame: DepthFrame) -> str:
    """Say why `level_camera` makes nothing of a frame, and what to do."""
    cloud = _cloud(frame)
    for plane in find_planes(cloud)[:1]:
        if len(plane.points) > BARE_SHARE * len(cloud.points):
            return (
                "No level surface is in view, only a bare wall "
                f"{-plane.normal @ plane.centre:.1f} m away. Aim the camera at the floor or a "
                "table. If it does look straight down, put something in the middle of its view."
            )
    return (
        "No level surface is in view. Aim the camera at the floor or a table, the right way up, "
        "or give its pose in `world` on tf."
    )


def _cloud(frame: DepthFrame) -> Cloud:
    return cloud_of(thinned(frame, thinning(frame.lens, WORKING_WIDTH)))


def _upright(up: Floats) -> bool:
    """Say whether a camera that saw this as up would be rolled by under 45 degrees."""
    sideways, down, ahead = up
    return bool(
        abs(sideways) < -down
        and math.hypot(sideways, down) >= HEAD_ON_SINE
        and ahead < MOST_RAISED_SINE
    )


def _parallel(plane: Plane, planes: list[Plane]) -> list[Plane]:
    return [other for other in planes if other.normal @ plane.normal > PARALLEL_COSINE]


def _squared_m2(plane: Plane, planes: list[Plane]) -> float:
    """Weigh how much of the room is level or upright, if this plane is level."""
    walls = [other for other in planes if abs(other.normal @ plane.normal) < SQUARE_SINE]
    level_m2, walls_m2 = (
        sum(p.area_m2 for p in part) for part in (_parallel(plane, planes), walls)
    )
    return level_m2 + WALLS_WEIGHT * walls_m2


def _from_above(cloud: Cloud, facing: list[Plane], rivals: list[Plane] | None) -> bool:
    """Say whether the planes that face the camera are level, and not `rivals` across them."""
    ground = facing[0]
    out = (cloud.points - ground.centre) @ ground.normal
    proud = out > np.maximum(PROUD_M, depth_tolerance(cloud.points[:, 2]))
    # Before a wall, things reach down to the bottom of the image. On a floor they lie anywhere.
    things = ~cloud.measured
    things[cloud.measured] = proud
    labels = cv2.connectedComponents(things.view(np.uint8))[1]
    adrift = proud & ~np.isin(labels[cloud.measured], labels[-1])
    too_tall = np.ptp(ground.points[:, :2], axis=0).min() > WALL_HEIGHT_M
    pixels = cloud.measured.size
    if not rivals:
        tables = [plane for plane in facing if plane.area_m2 > TABLE_M2]
        distances = [float(plane.centre @ ground.normal) for plane in tables] or [0.0]
        tiered = np.ptp(distances) > FURNITURE_M[0]
        return bool(too_tall or tiered or adrift.sum() > THING_SHARE * pixels)

    tops = (out > FURNITURE_M[0]) & (cloud.normals @ ground.normal > math.sqrt(0.5))
    if (tops & adrift).sum() > max(FURNITURE_SHARE * pixels, (tops & ~adrift).sum()):
        return True
    # A rival that much is seen beneath is no floor, but a table's top or a sofa's side.
    pose = _pose(rivals)
    sunken = cloud.points @ pose[2, :3] + pose[2, 3] < -2 * ONE_LEVEL_M
    low = (out > FURNITURE_M[1]).sum() < FURNITURE_SHARE * pixels
    return bool(too_tall and low and sunken.sum() > SUNKEN_SHARE * pixels)


def _pose(level: list[Plane]) -> Floats:
    """Put `world` on the lowest large one of some parallel planes."""
    least_m2 = LARGE_SHARE * max(plane.area_m2 for plane in level)
    level = [plane for plane in level if plane.area_m2 >= least_m2]
    up = normal_of(np.sum([plane.scatter for plane in level], axis=0), level[0].centre)
    drops = [float(-up @ plane.centre) for plane in level]
    height = next(drop for drop in drops if drop > max(drops) - ONE_LEVEL_M)
    # An overhead camera looks along no heading, so the top of its image stands for one.
    ahead = np.array([0, 0, 1]) - up[2] * up
    if np.linalg.norm(ahead) < NO_HEADING_SINE:
        ahead = np.cross(up, [1, 0, 0])
    ahead /= np.linalg.norm(ahead)
    return rigid([ahead, np.cross(up, ahead), up], (0, 0, height))
