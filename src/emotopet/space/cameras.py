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


def thinned(frame: DepthFrame, step: int) -> DepthFrame:
    """Keep every `step`-th row and column."""
    depth = np.ascontiguousarray(frame.depth[::step, ::step])
    old = frame.lens
    height, width = depth.shape
    focus = (value / step for value in (old.fx, old.fy, old.cx, old.cy))
    return replace(frame, lens=Lens(width, height, *focus, distortion=old.distortion), depth=depth)  # type: ignore[misc]
