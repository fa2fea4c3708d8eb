"""Signed distance to an animal's flesh: negative inside, in metres."""

from collections.abc import Iterable, Sequence

import numpy as np

from emotopet.body.anatomy import Blob, Part
from emotopet.model.arrays import Floats

FAR_OUTSIDE_M = 1.0
TINY = 1e-9


def blob_distance(blob: Blob, points: Floats) -> Floats:
    """Estimate the distance from points of shape (..., 3). It is exact on the surface."""
    offset = (points - blob.start) / blob.squash
    axis = np.subtract(blob.end, blob.start) / blob.squash
    along = np.clip(offset @ axis / (axis @ axis + TINY), 0, 1)
    offset -= along[..., None] * axis
    length = np.linalg.norm(offset, axis=-1) + TINY
    slope = (np.linalg.norm(offset / blob.squash, axis=-1) + TINY) / length
    distance: Floats = (length - np.interp(along, (0, 1), blob.radii)) / slope
    return distance


def patch_distance(patches: Iterable[Blob], points: Floats) -> Floats:
    """Give the distance to the nearest patch, or to its twin on the other side."""
    left = np.column_stack([points[:, 0], np.abs(points[:, 1]), points[:, 2]])
    nearest = np.full(len(points), FAR_OUTSIDE_M)
    for patch in patches:
        np.minimum(nearest, blob_distance(patch, left), out=nearest)
    return nearest


def flesh_distance(parts: Iterable[Part], points: Floats) -> Floats:
    """Give the distance to all the parts, melted together."""
    distance: Floats = np.full(points.shape[:-1], FAR_OUTSIDE_M)
    for part in parts:
        distance = _joined(distance, part, points)
    return distance


def sampled(parts: Sequence[Part], spacing: float) -> tuple[Floats, Floats]:
    """Give the same on a grid, true only near the skin, and the position of its first corner."""
    margin = 2 * max(part.blend for part in parts)
    boxes = np.array([_box(part.blob, margin) for part in parts])
    cells = np.round(boxes / spacing).astype(int)
    first = cells[:, 0].min(axis=0)
    grid = np.full(cells[:, 1].max(axis=0) - first, FAR_OUTSIDE_M)
    for part, (low, high) in zip(parts, cells - first, strict=True):
        window = tuple(map(slice, low, high))
        points = (np.moveaxis(np.indices(high - low), 0, -1) + low + first) * spacing
        grid[window] = _joined(grid[window], part, points)
    return grid, first * spacing


def _box(blob: Blob, margin: float) -> Floats:
    ends = np.array([blob.start, blob.end])
    reach = np.outer(blob.radii, blob.squash) + margin
    return np.array([(ends - reach).min(axis=0), (ends + reach).max(axis=0)])


def _joined(distance: Floats, part: Part, points: Floats) -> Floats:
    own = blob_distance(part.blob, points)
    if part.carved:
        return -smooth_minimum(-distance, own, part.blend)
    return smooth_minimum(distance, own, part.blend)


def smooth_minimum(first: Floats, second: Floats, width: float) -> Floats:
    """Give the lesser of each pair, with the corner rounded where they are within `width`."""
    overlap = np.maximum(width - np.abs(first - second), 0)
    least: Floats = np.minimum(first, second) - overlap**2 / (4 * width)
    return least
