"""Finds a marker's corners to a small part of a pixel, by fitting its whole pattern to the image.

A corner finder is drawn inside a blurred corner, and white bleeds into black in any real camera.
Both shrink the black square, which then seems a few percent too far away. The pattern has edges
that face both ways, so a fit to all of them can tell the bleeding from the size.
"""

import math

import cv2
import numpy as np
from scipy.special import expit

from emotopet.model.arrays import Flags, Floats, Pixels
from emotopet.model.sensors import Lens
from emotopet.space.cameras import undistorted

INSET_PX = 0.7  # A rough corner is the middle of the last black pixel, this far inside a true one.
CELL_PX = 5.0  # A larger marker is binned down to about this, which loses little.
MARGIN_CELLS = 0.6  # How much of the white round the marker is used.
SOFTNESS_PX = 0.45  # The first guess at the blur, as the scale of a logistic step.
SOFTNESS_LIMITS_PX = (0.15, 3.0)
EVENLY_LIT = 0.98  # Above this likeness, allowing for a shadow only loses precision.
SHADOW_CELLS = 0.7  # The light may change over about this far, as at the edge of a sunbeam.
MOST_STEPS = 10
SETTLED_CELLS = 0.002
OUTLIER = 0.1  # Of the contrast. A pixel further from the fit, as under a finger, counts for less.
LEAST_LIKENESS = 0.85  # The share of the image's variance that a true marker's pattern explains.

# Top left, top right, bottom right and bottom left, on a marker with sides of 1 and y down.
_SQUARE = np.array([(-1, -1), (1, -1), (1, 1), (-1, 1)]) / 2


def aligned(grey: Pixels, lens: Lens, corners: Floats, pattern: Pixels) -> Floats | None:
    """Turn rough corners in pixels into exact lines of sight, as x/z and y/z.

    Gives None if what lies there does not look like the pattern after all.
    """
    cells = len(pattern)
    outwards = corners - corners.mean(axis=0)
    corners = corners + INSET_PX * outwards / np.linalg.norm(outwards, axis=1, keepdims=True)
    binning = math.ceil(math.sqrt(cv2.contourArea(corners.astype(np.float32))) / cells / CELL_PX)
    pixels, shades = _patch(grey, corners, cells, binning)
    sight = np.dstack([undistorted(lens, pixels), np.ones_like(shades)])
    rough = undistorted(lens, corners).astype(np.float32)
    to_marker = np.asarray(cv2.getPerspectiveTransform(rough, _SQUARE.astype(np.float32)), float)
    near = np.abs(_mapped(to_marker, sight)).max(axis=-1) < 0.5 + MARGIN_CELLS / cells
    sight = sight[near]
    if len(sight) < pattern.size:
        return None

    # How much of the marker one pixel spans, across and down.
    sides = np.linalg.inv([corners[1:3].sum(0), corners[2:].sum(0)] - corners.mean(0) * 2)
    fit = _Fit(pattern, shades[near], near, np.linalg.norm(sides, axis=0) * binning)
    for _ in range(MOST_STEPS):
        warp = fit.step(_mapped(to_marker, sight))
        to_marker = (np.eye(3) + warp) @ to_marker
        if np.abs(warp).max() * cells < SETTLED_CELLS:
            break
    square = np.column_stack([_SQUARE, np.ones(4)])
    exact = _mapped(np.linalg.pinv(to_marker), square)
    strayed = np.abs(_mapped(to_marker, np.column_stack([rough, np.ones(4)])) - _SQUARE).max()
    return exact if fit.likeness > LEAST_LIKENESS and strayed < 1.5 / cells else None


class _Fit:
    """Gauss-Newton on a blurred pattern: its place, its blur, and how it is lit."""

    def __init__(self, pattern: Pixels, shades: Floats, near: Flags, pixel: Floats) -> None:
        self.likeness = 0.0
        self._ink = 1.0 - pattern
        self._lines = np.linspace(-0.5, 0.5, len(pattern) + 1)
        self._shades, self._near, self._pixel = shades, near, pixel
        self._softness = np.full(2, SOFTNESS_PX)  # Across and down, as a turning head smears one.
        self._weights = np.ones_like(shades)

    def step(self, places: Floats) -> Floats:
        """Take where on the marker each pixel is thought to be. Give the homography's change."""
        (x, y), blur = places.T, self._softness * self._pixel
        across, across_by_x, across_by_blur = self._blurred_cells(x, blur[0])
        down, down_by_y, down_by_blur = self._blurred_cells(y, blur[1])
        rows, columns = down @ self._ink, across @ self._ink.T
        ink = _dot(rows, across)

        # Black and white may each change across the marker, and grey need not be half way.
        lighting = np.array([np.ones_like(x), ink, ink * (1 - ink), x, y, x * ink, y * ink])
        light = self._solve(lighting, self._shades)
        misses = self._shades - light @ lighting
        contrast = max(-light[1], 1.0)
        self.likeness = 1 - misses.var() / max(self._shades.var(), 1.0)
        shadow = np.ones_like(x)
        if self.likeness < EVENLY_LIT:
            shadow = self._shadow(light @ lighting)
            lighting *= shadow
            light = self._solve(lighting, self._shades)
            misses = self._shades - light @ lighting

        gain = shadow * (light[1] + light[2] * (1 - 2 * ink) + light[5] * x + light[6] * y)
        by_x, by_y = gain * _dot(rows, across_by_x), gain * _dot(columns, down_by_y)
        by_blur = gain * _dot(rows, across_by_blur), gain * _dot(columns, down_by_blur)
        outwards = -by_x * x - by_y * y
        by_warp = [by_x * x, by_x * y, by_x, by_y * x, by_y * y, by_y, outwards * x, outwards * y]
        change = self._solve(np.array([*by_warp, *by_blur, *lighting]), misses)

        softer = np.exp(np.clip(change[8:10], -0.5, 0.5))
        self._softness = np.clip(self._softness * softer, *SOFTNESS_LIMITS_PX)
        self._weights = 1 / (1 + (misses / (OUTLIER * contrast)) ** 2)
        return np.append(change[:8], 0).reshape(3, 3)

    def _shadow(self, expected: Floats) -> Floats:
        """Give how much brighter than expected the image is round each pixel."""
        sums = np.zeros((*self._near.shape, 2))
        sums[self._near] = np.column_stack([self._shades, expected])
        spread_px = SHADOW_CELLS / len(self._ink) / self._pixel.mean()
        seen, wanted = np.maximum(cv2.GaussianBlur(sums, (0, 0), spread_px)[self._near].T, 1e-3)
        ratio: Floats = seen / wanted
        return ratio

    def _blurred_cells(self, along: Floats, width: float) -> tuple[Floats, Floats, Floats]:
        """Give each pixel's share in each row of cells, and its slopes by place and by log blur."""
        past = (along[:, None] - self._lines) / width
        steps = expit(past)
        slopes = steps * (1 - steps)
        return -np.diff(steps), -np.diff(slopes) / width, np.diff(slopes * past)

    def _solve(self, terms: Floats, wanted: Floats) -> Floats:
        weighted = terms * self._weights
        return np.linalg.lstsq(weighted @ terms.T, weighted @ wanted, rcond=None)[0]


def _patch(grey: Pixels, corners: Floats, cells: int, binning: int) -> tuple[Floats, Floats]:
    """Give the column and row, and the shade, of each binned pixel in a box round a marker."""
    low, high = corners.min(axis=0), corners.max(axis=0)
    margin = (high - low) / cells + 1
    left, top = np.maximum(low - margin, 0).astype(int)
    right, bottom = np.minimum(high + margin + 1, grey.shape[::-1]).astype(int)
    width, height = (right - left) // binning, (bottom - top) // binning
    box = grey[top : top + height * binning, left : left + width * binning].astype(np.float32)
    shades = cv2.resize(box, (width, height), interpolation=cv2.INTER_AREA)
    centres = (np.dstack(np.meshgrid(range(width), range(height))) + 0.5) * binning - 0.5
    return centres + np.array([left, top]), shades.astype(float)


def _mapped(homography: Floats, points: Floats) -> Floats:
    moved = points @ homography.T
    return moved[..., :2] / moved[..., 2:]


def _dot(first: Floats, second: Floats) -> Floats:
    products: Floats = np.einsum("ij,ij->i", first, second)
    return products
