"""One depth image of the room, with its pose, against which later sights are checked."""

from dataclasses import dataclass, replace
from functools import cached_property

import cv2
import numpy as np

from emotopet.model.arrays import Flags, Floats
from emotopet.model.sensors import DepthFrame, Lens
from emotopet.perception.room.walls import on_walls
from emotopet.space.cameras import (
    depth_tolerance,
    pixels_of,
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
    nearest: Floats
    normals: Floats
    rim: Flags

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
        sight = rays(self.frame.lens)[self.frame.depth > 0]
        return transformed(self.pose, sight * self.ranges[:, None])

    @cached_property
    def normals(self) -> Floats:
        """The way that each reading's surface faces."""
        facing: Floats = self._own_normals[self.frame.depth > 0] @ self.pose[:3, :3].T
        return facing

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
        lens, depth = self.frame.lens, self.frame.depth
        own = transformed(inverted(self.pose), points)
        ahead = own[:, 2] > NEAREST_M
        own[~ahead, 2] = NEAREST_M
        column, row = np.rint(pixels_of(lens, own)).astype(int).T
        inside = ahead & (column >= 0) & (column < lens.width) & (row >= 0) & (row < lens.height)
        pixel = np.where(inside, row * lens.width + column, 0)
        ranges = depth.take(pixel) * inside
        sight = rays(lens).reshape(-1, 3).take(pixel, axis=0)
        normals = self._own_normals.reshape(-1, 3).take(pixel, axis=0)
        nearest = sight * ranges[:, None]
        # Measured to the surface's plane, since depth on a slope changes within one pixel.
        slant = np.maximum(-np.einsum("ij,ij->i", normals, sight), GRAZING_COSINE)
        gaps = np.einsum("ij,ij->i", nearest - own, normals) / slant
        plain, tolerances = own[:, 2] - ranges, depth_tolerance(ranges)
        gaps = np.where(np.abs(plain) > 2 * tolerances, plain, gaps)
        return Sighting(
            np.where(ranges > 0, gaps, np.nan),
            tolerances,
            transformed(self.pose, nearest),
            normals @ self.pose[:3, :3].T,
            self._rims.take(pixel),
        )

    def moved(self, pose: Floats) -> "Keyframe":
        """Give the same image at another pose."""
        other = Keyframe(self.frame, pose)
        other._own_normals = self._own_normals
        return other

    @cached_property
    def _rims(self) -> Flags:
        depth = self.frame.depth
        nearest = cv2.erode(np.where(depth > 0, depth, np.inf), np.ones((3, 3), np.uint8))
        rims: Flags = depth - nearest > 2 * depth_tolerance(depth)
        return rims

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
        away = np.dstack([x, y, inverse - x * sight[..., 0] - y * sight[..., 1]])
        normals: Floats = -away / (np.linalg.norm(away, axis=-1, keepdims=True) + 1e-9)
        return normals


def pinhole(frame: DepthFrame) -> DepthFrame:
    """Take the distortion out of a depth image."""
    lens = frame.lens
    plain = Lens(lens.width, lens.height, lens.fx, lens.fy, lens.cx, lens.cy)
    if not (lens.distortion or lens.fisheye):
        return replace(frame, lens=plain)
    columns, rows = np.array(projected(lens, *np.moveaxis(rays(plain), -1, 0)), np.float32)
    depth = np.asarray(cv2.remap(frame.depth, columns, rows, cv2.INTER_NEAREST), np.float32)
    return replace(frame, lens=plain, depth=depth)
