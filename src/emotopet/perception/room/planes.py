"""Finds the flat surfaces in one depth image, in its optical frame."""

from dataclasses import dataclass

import cv2
import numpy as np

from emotopet.model.arrays import Flags, Floats
from emotopet.model.sensors import DepthFrame
from emotopet.perception.room.patches import grown
from emotopet.space.cameras import depth_tolerance, rays

MOST_PLANES = 12
TRIED_PLANES = 150
REFITS = 6
LEAST_SHARE = 0.006  # Of the image.
FACING_COSINE = 0.85  # A point belongs to a plane only if its own normal roughly agrees.
MOST_STRETCH = 6.0  # Of the area that a pixel covers, when a surface is seen at a slant.


@dataclass(frozen=True, eq=False)
class Plane:
    """A flat surface. Its `normal` points to the camera's side, and `scatter` weighs its points."""

    normal: Floats
    centre: Floats
    scatter: Floats
    points: Floats
    area_m2: float


@dataclass(frozen=True, eq=False)
class Cloud:
    """The points of the `measured` pixels, the normal of each, and the area that each covers."""

    measured: Flags
    points: Floats
    normals: Floats
    areas: Floats


def cloud_of(frame: DepthFrame) -> Cloud:
    """Give an image's points, which way each faces, and how much each stands for."""
    seen = np.isfinite(frame.depth) & (frame.depth > 0)
    # Inverse depth is linear across a plane, so blurring it bends nothing.
    inverse = np.divide(1, frame.depth, out=np.zeros(seen.shape, np.float32), where=seen)
    cover = cv2.blur(seen.astype(np.float32), (5, 5))
    blurred = cover / np.maximum(cv2.blur(inverse, (5, 5)), 1e-6)
    smooth = rays(frame.lens) * blurred[..., None]
    down, across = (cv2.Sobel(smooth, -1, dx, 1 - dx, ksize=1, scale=0.5) for dx in (0, 1))
    normals = np.cross(down, across)
    areas = np.linalg.norm(normals, axis=-1)
    # Across a jump in depth, the blur makes up a surface that is not there.
    jump = seen & (np.abs(blurred - frame.depth) > depth_tolerance(frame.depth))
    kept = seen & (areas > 0) & ~grown(jump, 1)
    points = (rays(frame.lens)[kept] * frame.depth[kept, None]).astype(float)
    most = MOST_STRETCH * points[:, 2] ** 2 / (frame.lens.fx * frame.lens.fy)
    return Cloud(kept, points, normals[kept] / areas[kept, None], np.minimum(areas[kept], most))


def find_planes(cloud: Cloud) -> list[Plane]:
    """Take out the plane with the most pixels, again and again. Tries are spread, not random."""
    points, normals, areas = cloud.points, cloud.normals, cloud.areas
    least = max(LEAST_SHARE * cloud.measured.size, 3)
    planes: list[Plane] = []
    for _ in range(MOST_PLANES):
        if len(points) < least:
            break
        tried = np.linspace(0, len(points) - 1, TRIED_PLANES).astype(int)
        few = slice(None, None, 1 + len(points) // (10 * TRIED_PLANES))
        votes = _on_planes(points[few], normals[few], points[tried], normals[tried]).sum(axis=0)
        best = tried[votes.argmax()]
        centre, normal = points[best], normals[best]
        for _ in range(REFITS):
            inside = _on_planes(points, normals, centre[None], normal[None])[:, 0]
            if not inside.any():
                return planes
            members = points[inside]
            weights = depth_tolerance(members[:, 2]) ** -2
            centre = weights @ members / weights.sum()
            scatter = ((members - centre).T * weights) @ (members - centre)
            normal = normal_of(scatter, centre)
        if len(members) >= least:
            planes.append(Plane(normal, centre, scatter, members, float(areas[inside].sum())))
        points, normals, areas = points[~inside], normals[~inside], areas[~inside]
    return planes


def normal_of(scatter: Floats, centre: Floats) -> Floats:
    """Give the direction in which points scatter least, on the camera's side of them."""
    normal: Floats = np.linalg.eigh(scatter)[1][:, 0]
    return -normal if normal @ centre > 0 else normal


def _on_planes(points: Floats, normals: Floats, centres: Floats, facing: Floats) -> Flags:
    """Say which points lie on which planes, with the shape (points, planes)."""
    distances = np.abs(points @ facing.T - (centres * facing).sum(axis=1))
    near = distances < depth_tolerance(points[:, 2:]) / 2
    on: Flags = near & (normals @ facing.T > FACING_COSINE)
    return on
