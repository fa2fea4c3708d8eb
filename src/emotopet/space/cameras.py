"""Pinhole geometry."""

from dataclasses import replace
from functools import lru_cache

import cv2
import numpy as np

from emotopet.model.arrays import Floats
from emotopet.model.sensors import DepthFrame, Lens


def camera_matrix(lens: Lens) -> Floats:
    """Give the 3x3 intrinsic matrix."""
    return np.array([[lens.fx, 0, lens.cx], [0, lens.fy, lens.cy], [0, 0, 1]])


@lru_cache(maxsize=8)
def rays(lens: Lens) -> Floats:
    """Give each pixel's line of sight, scaled to z = 1, with the shape (height, width, 3)."""
    rows, columns = np.indices((lens.height, lens.width), dtype=np.float32)
    pixels = np.dstack([columns, rows]).reshape(-1, 1, 2)
    flat = cv2.undistortPoints(pixels, camera_matrix(lens), np.array(lens.distortion or [0.0] * 4))
    sight: Floats = np.dstack([flat.reshape(*rows.shape, 2), np.ones_like(rows)])
    sight.flags.writeable = False
    return sight


def back_projected(frame: DepthFrame) -> Floats:
    """Give each pixel's point in the optical frame. Pixels with no depth give the origin."""
    return rays(frame.lens) * frame.depth[..., None]


def thinning(lens: Lens, width: int) -> int:
    """Give the stride that brings an image nearest to `width` columns."""
    return max(1, round(lens.width / width))


def thinned(frame: DepthFrame, step: int) -> DepthFrame:
    """Keep every `step`-th row and column."""
    depth = np.ascontiguousarray(frame.depth[::step, ::step])
    height, width = depth.shape
    old = frame.lens
    lens = Lens(
        width, height, old.fx / step, old.fy / step, old.cx / step, old.cy / step, old.distortion
    )
    return replace(frame, lens=lens, depth=depth)


def depth_tolerance(depth: Floats) -> Floats:
    """Give how far two readings of one surface may differ, in metres.

    A structured-light camera's noise and its steps both grow with the square of the range.
    """
    return 0.025 + 0.008 * depth**2


def resized(lens: Lens, factor: float) -> Lens:
    """Give the same view with `factor` times as many pixels each way."""
    cx, cy = ((centre + 0.5) * factor - 0.5 for centre in (lens.cx, lens.cy))
    width, height = round(lens.width * factor), round(lens.height * factor)
    return Lens(width, height, lens.fx * factor, lens.fy * factor, cx, cy, lens.distortion)


def pixels_of(lens: Lens, points: Floats) -> Floats:
    """Give the column and row of points in the optical frame, ignoring distortion."""
    return points[..., :2] / points[..., 2:] * (lens.fx, lens.fy) + (lens.cx, lens.cy)
