"""Questions about the room's surfaces."""

import numpy as np

from emotopet.model.arrays import Floats, Point, as_point
from emotopet.model.room import Surfaces

RANGE_ERROR = 0.15  # Of a small marker's distance, as judged from its size in the image.
RESTING_M = 0.02


def landing(surfaces: Surfaces, eye: Floats, seen: Floats) -> Point:
    """Slide a point along its line of sight onto a surface, if one is within the range's error."""
    scales = 1 + np.linspace(-RANGE_ERROR, RANGE_ERROR, 121)
    points = eye + scales[:, None] * (seen - eye)
    column, row = np.floor((points[:, :2] - surfaces.origin) / surfaces.cell_m).astype(int).T
    _, rows, columns = surfaces.heights.shape
    inside = (row >= 0) & (row < rows) & (column >= 0) & (column < columns)
    points, heights = points[inside], surfaces.heights[:, row[inside], column[inside]]
    gaps = np.nan_to_num(np.abs(heights - points[:, 2]), nan=np.inf)
    if gaps.min(initial=np.inf) > RESTING_M:
        return as_point(seen)
    layer, best = np.unravel_index(gaps.argmin(), gaps.shape)
    return as_point(np.append(points[best, :2], heights[layer, best]))
