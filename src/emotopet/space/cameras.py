"""The geometry of cameras: pixels to lines of sight, and points to pixels."""

import math
from dataclasses import replace
from functools import lru_cache

import cv2
import numpy as np

from emotopet.model.arrays import Floats
from emotopet.model.sensors import DepthFrame, Lens

WIDEST_TANGENT = 10.0  # 84 degrees from the axis. No distortion is followed further.
UNDISTORTING_ROUNDS = 5
_TINY = 1e-6


def centred_lens(width: int, height: int, field_of_view_deg: float) -> Lens:
    """Give a pinhole with square pixels, from its horizontal field of view."""
    focal = width / 2 / math.tan(math.radians(field_of_view_deg) / 2)
    return Lens(width, height, focal, focal, (width - 1) / 2, (height - 1) / 2)


def pinhole_of(lens: Lens) -> Lens:
    """Give a lens with no distortion, and no part in a stereo pair."""
    return Lens(lens.width, lens.height, lens.fx, lens.fy, lens.cx, lens.cy)


def camera_matrix(lens: Lens) -> Floats:
    """Give the 3x3 intrinsic matrix."""
    return np.array([[lens.fx, 0, lens.cx], [0, lens.fy, lens.cy], [0, 0, 1]], float)


@lru_cache(maxsize=8)
def rays(lens: Lens) -> Floats:
    """Give each pixel's line of sight, scaled to z = 1, with the shape (height, width, 3)."""
    rows, columns = np.indices((lens.height, lens.width), dtype=float)
    flat = undistorted(lens, np.dstack([columns, rows]))
    sight: Floats = np.dstack([flat, np.ones_like(rows)]).astype(np.float32)
    sight.flags.writeable = False
    return sight


def undistorted(lens: Lens, pixels: Floats) -> Floats:
    """Turn columns and rows, with the shape (..., 2), into x/z and y/z."""
    wanted: Floats = (np.asarray(pixels, float) - (lens.cx, lens.cy)) / (lens.fx, lens.fy)
    if not (lens.distortion or lens.fisheye):
        return wanted
    if lens.fisheye:
        bend = np.array(lens.distortion or [0.0] * 4)
        flat = cv2.fisheye.undistortPoints(wanted.reshape(-1, 1, 2), np.eye(3), bend)
        return np.reshape(flat, wanted.shape)
    # OpenCV stops after five rounds, which leaves the corners of a wide lens pixels out.
    radii, bent = _radial_profile(lens)
    sight = wanted
    for _ in range(UNDISTORTING_ROUNDS):
        radial = wanted - np.stack(_tangential(lens, sight[..., 0], sight[..., 1]), axis=-1)
        radius = np.maximum(np.hypot(radial[..., :1], radial[..., 1:]), _TINY)
        sight = radial * (np.interp(radius, bent, radii) / radius)
    return sight


def projected(lens: Lens, x: Floats, y: Floats, z: Floats) -> tuple[Floats, Floats]:
    """Give the columns and rows of points in the optical frame, with the lens's distortion.

    A point behind the camera, or too far aside for the distortion to hold, is at (-1, -1).
    """
    ahead = z > _TINY
    scale = ahead / np.maximum(z, _TINY)
    x, y = x * scale, y * scale
    if lens.distortion or lens.fisheye:
        squared = np.minimum(x * x + y * y, WIDEST_TANGENT**2)
        ahead &= squared < float(_radial_profile(lens)[0][-1]) ** 2
        gain = _radial_gain(lens, squared)
        aside, down = _tangential(lens, x, y)
        x, y = x * gain + aside, y * gain + down
    return np.where(ahead, x * lens.fx + lens.cx, -1), np.where(ahead, y * lens.fy + lens.cy, -1)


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
    fx, fy, cx, cy = (
        n / step for n in (frame.lens.fx, frame.lens.fy, frame.lens.cx, frame.lens.cy)
    )
    lens = replace(frame.lens, width=width, height=height, fx=fx, fy=fy, cx=cx, cy=cy)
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
    fx, fy = lens.fx * factor, lens.fy * factor
    return replace(lens, width=width, height=height, fx=fx, fy=fy, cx=cx, cy=cy)


def pixels_of(lens: Lens, points: Floats) -> Floats:
    """Give the column and row of points in the optical frame, ignoring distortion."""
    return points[..., :2] / points[..., 2:] * (lens.fx, lens.fy) + (lens.cx, lens.cy)


def _radial_gain(lens: Lens, squared: Floats) -> Floats:
    """Give how much the lens stretches a distance from its axis, given the square of that."""
    if lens.fisheye:
        radius = np.maximum(np.sqrt(squared), _TINY)
        angle = np.arctan(radius)
        return angle / radius * _series(lens.distortion, angle * angle)
    k = (*lens.distortion, *[0.0] * 8)
    return _series((k[0], k[1], k[4]), squared) / _series(k[5:8], squared)


def _series(coefficients: tuple[float, ...], value: Floats) -> Floats:
    """Give 1 + a·value + b·value² and so on."""
    total = np.zeros_like(value)
    for coefficient in reversed(coefficients):
        total = (total + coefficient) * value
    return total + 1


def _tangential(lens: Lens, x: Floats, y: Floats) -> tuple[Floats, Floats]:
    p1, p2 = (0.0, 0.0) if lens.fisheye else lens.distortion[2:4]
    return 2 * p1 * x * y + p2 * (3 * x * x + y * y), p1 * (x * x + 3 * y * y) + 2 * p2 * x * y


@lru_cache(maxsize=8)
def _radial_profile(lens: Lens) -> tuple[Floats, Floats]:
    """Give distances from the axis before and after the lens, up to where it would fold back."""
    radii = np.linspace(0, WIDEST_TANGENT, 20_000)
    bent = radii * _radial_gain(lens, radii**2)
    rising = 1 + int(np.logical_and.accumulate(np.diff(bent) > 0).sum())
    return radii[:rising], bent[:rising]
