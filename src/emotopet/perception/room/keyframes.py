"""One depth image of the room, with its pose, against which later sights are checked."""

from dataclasses import dataclass, replace
from functools import cached_property

import cv2
import numpy as np

from emotopet.model.arrays import Flags, Floats, Integers
from emotopet.model.sensors import DepthFrame
from emotopet.perception.room.walls import on_walls
from emotopet.space.cameras import (
    depth_tolerance,
    pinhole_of,
    projected,
    rays,
    thinned,
    thinning,
)
from emotopet.space.transforms import inverted, transformed

WORKING_WIDTH = 160
FLOOR_M = 0.06  # Whatever is lower than this, beyond its noise, is the floor or a rug.
GRAZING_COSINE = 0.25
NEAREST_M = 0.05
_SMOOTHING = (5, 5)


@dataclass(frozen=True, eq=False)
class Sighting:
    """What a keyframe shows in the direction of each of some points.

    `gaps` runs along the line of sight from its surface to the point, so is positive for a point
    that is hidden. It is NaN where the keyframe has no reading. `rim` marks a pixel just beside
    something nearer, which a point on that thing's outline may have been rounded to.
    """

    gaps: Floats
    tolerances: Floats
    rim: Flags
    pixels: Integers

    @property
    def known(self) -> Flags:
        """Which points it has any word on."""
        known: Flags = np.isfinite(self.gaps)
        return known

    @property
    def same(self) -> Flags:
        """Which points it shows."""
        same: Flags = np.abs(self.gaps) <= self.tolerances
        return same

    @property
    def gone(self) -> Flags:
        """Which points it sees straight through."""
        return self.gaps < -self.tolerances


class Keyframe:
    """A small pinhole depth image. `pose` takes its optical frame to one whose floor is z = 0."""

    def __init__(self, frame: DepthFrame, pose: Floats) -> None:
        self.frame = pinhole(thinned(frame, thinning(frame.lens, WORKING_WIDTH)))
        self.pose = pose

    @cached_property
    def ranges(self) -> Floats:
        """The depth of each reading. The other properties list the readings in the same order."""
        return self.frame.depth[self.frame.depth > 0]

    @cached_property
    def points(self) -> Floats:
        """Each reading's place."""
        return self.points_at(np.flatnonzero(self.frame.depth > 0))

    @cached_property
    def normals(self) -> Floats:
        """The way that each reading's surface faces."""
        return self.normals_at(np.flatnonzero(self.frame.depth > 0))

    @cached_property
    def raised(self) -> Flags:
        """Which readings are not of the floor."""
        return np.abs(self.points[:, 2]) > FLOOR_M + depth_tolerance(self.ranges) / 4

    @cached_property
    def walls(self) -> Flags:
        """Which readings are of walls, or of what lies beyond them."""
        return self.raised & on_walls(self.points, self.normals, self.ranges, self.pose[:3, 3])

    @property
    def loose(self) -> Flags:
        """Which readings are of things that stand in the room."""
        return self.raised & ~self.walls

    def look_at(self, points: Floats) -> Sighting:
        """Compare points with what this image shows."""
        lens, to_own = self.frame.lens, inverted(self.pose)
        x, y, z = (to_own[:3, :3] @ points.T + to_own[:3, 3:]).astype(np.float32)
        inside = z > NEAREST_M
        z = np.maximum(z, NEAREST_M)
        column, row = np.rint(x / z * lens.fx + lens.cx), np.rint(y / z * lens.fy + lens.cy)
        inside &= (column >= 0) & (column < lens.width) & (row >= 0) & (row < lens.height)
        pixels = ((row * lens.width + column) * inside).astype(np.intp)
        ranges = self.frame.depth.take(pixels) * inside
        # Measured to the surface's plane, since depth on a slope changes within one pixel.
        by_x, by_y, by_z, offset = self._planes.take(pixels, axis=1)
        plain, tolerances = z - ranges, depth_tolerance(ranges)
        near = np.abs(plain) <= 2 * tolerances
        gaps = np.where(near, offset - by_x * x - by_y * y - by_z * z, plain)
        return Sighting(
            np.where(ranges > 0, gaps, np.nan), tolerances, self._rims.take(pixels), pixels
        )

    def points_at(self, pixels: Integers) -> Floats:
        """Give the places that some pixels show."""
        sight = rays(self.frame.lens).reshape(-1, 3).take(pixels, axis=0)
        return transformed(self.pose, sight * self.frame.depth.take(pixels)[:, None])

    def normals_at(self, pixels: Integers) -> Floats:
        """Give the way that the surface faces at some pixels."""
        facing: Floats = self._own_normals.take(pixels, axis=1).T @ self.pose[:3, :3].T
        return facing

    def moved(self, pose: Floats) -> "Keyframe":
        """Give the same image at another pose."""
        other = Keyframe(self.frame, pose)
        other._own_normals, other._planes = self._own_normals, self._planes
        return other

    @cached_property
    def _rims(self) -> Flags:
        depth = self.frame.depth
        nearest = cv2.erode(np.where(depth > 0, depth, np.inf), np.ones((3, 3), np.uint8))
        rims: Flags = depth - nearest > 2 * depth_tolerance(depth)
        return rims

    @cached_property
    def _planes(self) -> Floats:
        """Each pixel's plane as four rows, scaled to measure along its line of sight."""
        facing = np.einsum("ij,ji->j", self._own_normals, rays(self.frame.lens).reshape(-1, 3))
        planes = np.vstack([self._own_normals, facing * self.frame.depth.ravel()])
        return np.asarray(planes / np.maximum(-facing, GRAZING_COSINE))

    @cached_property
    def _own_normals(self) -> Floats:
        """On a plane, inverse depth is linear in the image, and its coefficients are the normal."""
        lens, depth = self.frame.lens, self.frame.depth
        inverse = np.divide(1, depth, out=np.zeros_like(depth), where=depth > 0)
        slopes = []
        for axis, focal in ((1, lens.fx), (0, lens.fy)):
            step = np.diff(depth, axis=axis, append=np.float32(0))
            smooth = ((depth > 0) & (np.abs(step) < 2 * depth_tolerance(depth))).astype(np.float32)
            slope = np.diff(inverse, axis=axis, append=np.float32(0)) * smooth
            cover = np.maximum(cv2.blur(smooth, _SMOOTHING), 1e-3)
            slopes.append(focal * cv2.blur(slope, _SMOOTHING) / cover)
        x, y = slopes
        sight = rays(lens)
        away = np.array([x, y, inverse - x * sight[..., 0] - y * sight[..., 1]]).reshape(3, -1)
        normals: Floats = -away / (np.linalg.norm(away, axis=0) + 1e-9)
        return normals


def pinhole(frame: DepthFrame) -> DepthFrame:
    """Take the distortion out of a depth image."""
    lens = frame.lens
    plain = pinhole_of(lens)
    if not (lens.distortion or lens.fisheye):
        return replace(frame, lens=plain)
    columns, rows = np.array(projected(lens, *np.moveaxis(rays(plain), -1, 0)), np.float32)
    depth = np.asarray(cv2.remap(frame.depth, columns, rows, cv2.INTER_NEAREST), np.float32)
    return replace(frame, lens=plain, depth=depth)
