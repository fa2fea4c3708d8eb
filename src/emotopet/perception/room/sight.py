"""What one depth image shows, as points in `world`."""

from functools import lru_cache

import cv2
import numpy as np

from emotopet.model.arrays import Flags, Floats, Integers
from emotopet.model.sensors import DepthFrame, Lens
from emotopet.perception.room.patches import crowded
from emotopet.space.cameras import depth_tolerance, projected, rays
from emotopet.space.transforms import inverted

SMOOTHED_PIXELS = 5
SMOOTHED_PER_M = 0.008  # In inverse depth, where noise is even and a plane stays flat.
SLOPE_PIXELS = 2
LEAST_GLANCE = 0.09  # The camera's height above a surface, over its distance.
SPECK_SHARE = 0.4  # Of the pixels round one with no reading, that have one.
_FAR_M = np.float32(1000)


class Sight:
    """Each pixel's `x`, `y` and `z` in `world`, and whether it is `trusted`, in flat arrays."""

    def __init__(self, frame: DepthFrame, camera_to_world: Floats) -> None:
        self._lens, self._pose = frame.lens, camera_to_world
        self._eye_z = float(camera_to_world[2, 3])
        depth, trusted = _mended(frame.depth)
        inverse = 1 / (depth + _FAR_M * (depth == 0))
        smooth = cv2.bilateralFilter(inverse, SMOOTHED_PIXELS, SMOOTHED_PER_M, SMOOTHED_PIXELS)
        self.trusted: Flags = trusted.ravel()
        self.depth: Floats = self.trusted / smooth.ravel()
        self.x, self.y, self.z = world_points(frame.lens, camera_to_world, self.depth)

    def look(self, places: Floats) -> tuple[Integers, Floats]:
        """Look at places of shape (3, n). Give each one's pixel, and how far above it that ends.

        That is NaN where nothing came back.
        """
        pixel, in_view = pixels_at(self._lens, in_camera(self._pose, places))
        met = self.z[pixel] - places[2]
        return pixel, np.where(self.trusted[pixel] & in_view, met, np.float32(np.nan))

    def slopes(self, pixel: Integers) -> Floats:
        """Give the rise over the run at some pixels. At an edge, the flatter side counts."""
        x, y, z = self.x[pixel], self.y[pixel], self.z[pixel]
        steps = SLOPE_PIXELS * np.array([(1, -1), (self._lens.width, -self._lens.width)])
        near = (pixel + steps[..., None]).clip(0, len(self.z) - 1)
        run = (self.x[near] - x) ** 2 + (self.y[near] - y) ** 2
        squared = (self.z[near] - z) ** 2 / np.maximum(run, 1e-12)
        squared[~self.trusted[near]] = np.inf
        # Seen from so low, the noise of an upright face would pass for a top.
        squared[..., self._eye_z - z < LEAST_GLANCE * self.depth[pixel]] = np.inf
        slopes: Floats = np.sqrt(squared.min(axis=1).sum(axis=0))
        return slopes


def world_points(lens: Lens, camera_to_world: Floats, depth: Floats) -> Floats:
    """Give the point at each pixel's depth, with the shape (3, pixels)."""
    pose = camera_to_world.astype(np.float32)
    points: Floats = pose[:3, :3] @ _flat_rays(lens)
    points *= depth.ravel()
    points += pose[:3, 3:]
    return points


def in_camera(camera_to_world: Floats, places: Floats) -> Floats:
    """Take places of shape (3, n) from `world` to a camera's optical frame."""
    to_camera = inverted(camera_to_world).astype(np.float32)
    own: Floats = to_camera[:3, :3] @ places + to_camera[:3, 3:]
    return own


def pixels_at(lens: Lens, points: Floats) -> tuple[Integers, Flags]:
    """Give the flat index of the pixel nearest each point, and whether the image holds it."""
    columns, rows = (np.rint(axis) for axis in projected(lens, *points))
    column, row = columns.clip(0, lens.width - 1), rows.clip(0, lens.height - 1)
    return (row * lens.width + column).astype(np.intp), (column == columns) & (row == rows)


@lru_cache(maxsize=4)
def _flat_rays(lens: Lens) -> Floats:
    return np.ascontiguousarray(rays(lens).reshape(-1, 3).T)


def _mended(depth: Floats) -> tuple[Floats, Flags]:
    """Fill the specks that a dim surface leaves, and say which pixels to trust.

    Those leave out lone ones, and any that hang in mid-air between an edge and what is behind.
    """
    measured, ring = depth > 0, np.array([[1, 1, 1], [1, 0, 1], [1, 1, 1]], np.uint8)
    nearest, farthest = cv2.erode(depth + _FAR_M * ~measured, ring), cv2.dilate(depth, ring)
    speck = ~measured & crowded(measured, 1, SPECK_SHARE)
    speck &= farthest - nearest < depth_tolerance(np.asarray(farthest, np.float32))
    depth = np.where(speck, (nearest + farthest) / 2, depth)
    tolerance = 2 * depth_tolerance(depth)
    hanging = (depth - nearest > tolerance) & (farthest - depth > tolerance)
    return depth, (depth > 0) & ~hanging & (nearest - depth <= tolerance)
