"""Finds which way is up, and the floor, from the flat surfaces in one depth image."""

from dataclasses import dataclass

import cv2
import numpy as np

from emotopet.model.arrays import Flags, Floats
from emotopet.model.sensors import DepthFrame
from emotopet.space.cameras import depth_tolerance, rays, thinned, thinning
from emotopet.space.transforms import rigid

WORKING_WIDTH = 160
MOST_PLANES = 8
TRIED_PLANES = 150
LEAST_POINTS = 150
FACING_COSINE = 0.85  # A point belongs to a plane only if its own normal roughly agrees.
PARALLEL_COSINE = 0.99  # 8 degrees
LARGE_M2 = 0.15  # A level surface is large from this area, and this share of the largest one's.
LARGE_SHARE = 0.1
MOST_ROLL_SINE = 0.6
# An upright camera sees up as -y. It never sees a wall's normal so, unless it is tilted upwards.
UPRIGHT_SINE = 0.25
OVERHEAD_TRUST = 0.03


@dataclass(frozen=True, eq=False)
class _Plane:
    normal: Floats  # Towards the camera
    centre: Floats
    scatter: Floats
    area_m2: float


def level_camera(frame: DepthFrame) -> Floats | None:
    """Give the optical frame's pose in `world`, or None if no level surface is in view."""
    planes = _planes(*_oriented_points(thinned(frame, thinning(frame.lens, WORKING_WIDTH))))
    families = [[p for p in planes if p.normal @ q.normal > PARALLEL_COSINE] for q in planes]
    level = max(families, key=_likelihood, default=None)
    if level is None or _likelihood(level) == 0:
        return None
    least_m2 = max(LARGE_M2, LARGE_SHARE * max(plane.area_m2 for plane in level))
    large = [plane for plane in level if plane.area_m2 >= least_m2]
    if not large:
        return None

    up = _normal(np.sum([plane.scatter for plane in large], axis=0), large[0].centre)
    height = max(float(-up @ plane.centre) for plane in large)
    # An overhead camera looks along no heading, so the top of its image stands for one.
    ahead = np.array([0, 0, 1]) - up[2] * up
    if np.linalg.norm(ahead) < UPRIGHT_SINE:
        ahead = np.cross(up, [1, 0, 0])
    ahead /= np.linalg.norm(ahead)
    return rigid([ahead, np.cross(up, ahead), up], (0, 0, height))


def _likelihood(family: list[_Plane]) -> float:
    """Weigh parallel planes as the level ones, by their area and how a camera is usually held."""
    sideways, down, _ = family[0].normal
    if abs(sideways) > MOST_ROLL_SINE or down > UPRIGHT_SINE:
        return 0.0
    trust = 1.0 if down < -UPRIGHT_SINE else OVERHEAD_TRUST
    return trust * sum(plane.area_m2 for plane in family)


def _oriented_points(frame: DepthFrame) -> tuple[Floats, Floats, Floats]:
    """Give the measured points, the normal of each, and the area that each covers."""
    seen = (frame.depth > 0).astype(np.float32)
    # Inverse depth is linear across a plane, so blurring it bends nothing.
    inverse = np.divide(1, frame.depth, out=np.zeros_like(seen), where=seen > 0)
    cover = cv2.blur(seen, (5, 5))
    smooth = rays(frame.lens) * (cover / np.maximum(cv2.blur(inverse, (5, 5)), 1e-6))[..., None]
    if min(seen.shape) < 2:  # noqa: PLR2004 - a gradient needs two rows and two columns
        return np.empty((0, 3)), np.empty((0, 3)), np.empty(0)
    normals = np.cross(np.gradient(smooth, axis=0), np.gradient(smooth, axis=1))
    areas = np.linalg.norm(normals, axis=-1)
    kept = (seen > 0) & (areas > 0)
    points = (rays(frame.lens)[kept] * frame.depth[kept, None]).astype(float)
    # At a jump in depth, a pixel would seem to cover a huge area.
    head_on = points[:, 2] ** 2 / (frame.lens.fx * frame.lens.fy)
    return points, normals[kept] / areas[kept, None], np.minimum(areas[kept], 4 * head_on)


def _planes(points: Floats, normals: Floats, areas: Floats) -> list[_Plane]:
    """Take out the largest plane, again and again. Tries are evenly spread, not random."""
    planes: list[_Plane] = []
    while len(planes) < MOST_PLANES and len(points) >= LEAST_POINTS:
        tried = np.linspace(0, len(points) - 1, TRIED_PLANES).astype(int)
        votes = _on_planes(points[::4], normals[::4], points[tried], normals[tried]).sum(axis=0)
        best = tried[votes.argmax()]
        centre, normal = points[best], normals[best]
        for _ in range(6):
            inside = _on_planes(points, normals, centre[None], normal[None])[:, 0]
            if not inside.any():
                return planes
            weights = depth_tolerance(points[inside, 2]) ** -2
            centre = np.average(points[inside], axis=0, weights=weights)
            offsets = points[inside] - centre
            scatter = (offsets.T * weights) @ offsets
            normal = _normal(scatter, centre)
        if inside.sum() >= LEAST_POINTS:
            planes.append(_Plane(normal, centre, scatter, float(areas[inside].sum())))
        elif votes.max() * 4 < LEAST_POINTS:
            break
        points, normals, areas = points[~inside], normals[~inside], areas[~inside]
    return planes


def _on_planes(points: Floats, normals: Floats, centres: Floats, facing: Floats) -> Flags:
    """Say which points lie on which planes, with the shape (points, planes)."""
    distances = np.abs(points @ facing.T - (centres * facing).sum(axis=1))
    near = distances < depth_tolerance(points[:, 2:]) / 2
    on: Flags = near & (normals @ facing.T > FACING_COSINE)
    return on


def _normal(scatter: Floats, centre: Floats) -> Floats:
    normal: Floats = np.linalg.eigh(scatter)[1][:, 0]
    return -normal if normal @ centre > 0 else normal
