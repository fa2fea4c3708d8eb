"""Turns the room's points into level surfaces, several above one another.

Each grid cell is one 64-bit word, whose bits say which slices of its column hold anything. A shift
of the word moves up or down the column, so the whole room is examined in a few array operations.
"""

from functools import reduce
from operator import and_, or_

import cv2
import numpy as np
from numpy.typing import NDArray

from emotopet.model.arrays import Floats, Integers
from emotopet.model.room import Surfaces
from emotopet.model.sensors import DepthFrame
from emotopet.space.cameras import back_projected, depth_tolerance
from emotopet.space.transforms import transformed

Columns = NDArray[np.uint64]

CELL_M = 0.04
SLICE_M = 0.035
SLICES = 64
SLICES_BELOW_FLOOR = 4.5  # The half keeps the floor's noise within one slice.
CLEAR_SLICES = 3  # Empty above a surface.
WIDEST_HOLE = 3  # Cells
_BORDER = WIDEST_HOLE + 1  # Empty cells round the grid, so that nothing rolls over its edge.
_ONE = np.uint64(1)
_AXES = ((0, 1), (1, 0))
_AROUND = [(row, column) for row in (-1, 0, 1) for column in (-1, 0, 1)]


def find_surfaces(frame: DepthFrame, camera_to_world: Floats, floor_z: float) -> Surfaces:
    """Find the tops of things. Unseen space has no surface, apart from small holes."""
    points = transformed(camera_to_world.astype(np.float32), _trusted_points(frame))
    bottom_z = floor_z - SLICES_BELOW_FLOOR * SLICE_M
    points = points[(points[:, 2] >= bottom_z) & (points[:, 2] < bottom_z + SLICE_M * (SLICES - 1))]
    if not len(points):
        return Surfaces((0.0, 0.0), CELL_M, *np.empty((3, 0, 0, 0)))

    column, row = (np.floor(points[:, axis] / CELL_M).astype(int) for axis in (0, 1))
    first_column, first_row = int(column.min()) - _BORDER, int(row.min()) - _BORDER
    row, column = row - first_row, column - first_column
    level = ((points[:, 2] - bottom_z) / SLICE_M).astype(int)
    shape = (row.max() + _BORDER + 1, column.max() + _BORDER + 1, SLICES)
    voxels = np.ravel_multi_index((row, column, level), shape)
    counts = np.bincount(voxels, minlength=np.prod(shape)).reshape(shape)
    sums = np.bincount(voxels, points[:, 2], np.prod(shape)).reshape(shape)

    solid = np.packbits(counts > 0, axis=-1, bitorder="little").view("<u8")[..., 0]
    row, column, level = _voxels(_wide(_tops(solid | _holes(solid))))
    heights = _mean_height(counts, sums, row, column, level)
    above = solid[row, column] >> (level + 1).astype(np.uint64)
    # The lowest set bit of `above` is the first thing overhead.
    gap = np.log2(np.maximum(above & (~above + 1), 1))
    headroom = np.where(above > 0, bottom_z + (level + 1 + gap) * SLICE_M - heights, np.inf)

    cell = row * shape[1] + column
    layer = np.arange(len(cell)) - np.searchsorted(cell, cell)
    grids = np.full((3, layer.max(initial=-1) + 1, *shape[:2]), np.nan, np.float32)
    grids[:2, layer, row, column] = heights, headroom
    return Surfaces((first_column * CELL_M, first_row * CELL_M), CELL_M, *grids)


def _trusted_points(frame: DepthFrame) -> Floats:
    """Leave out the pixels that hang in mid-air, between an edge and what is behind it."""
    depth = frame.depth
    tolerance = 2 * depth_tolerance(depth)
    square = np.ones((3, 3), np.uint8)
    nearest = cv2.erode(np.where(depth > 0, depth, np.float32(np.inf)), square)
    hanging = (depth - nearest > tolerance) & (cv2.dilate(depth, square) - depth > tolerance)
    return back_projected(frame)[(depth > 0) & ~hanging]


def _beside(columns: Columns, offset: tuple[int, int], cells: int = 1) -> Columns:
    return np.roll(columns, (offset[0] * cells, offset[1] * cells), axis=(0, 1))


def _thickened(columns: Columns) -> Columns:
    """Add the slices above and below, so that a low step still counts as the same surface."""
    thickened: Columns = columns | columns << _ONE | columns >> _ONE
    return thickened


def _tops(solid: Columns) -> Columns:
    return solid & ~reduce(or_, (solid >> np.uint64(up) for up in range(1, CLEAR_SLICES + 1)))


def _holes(solid: Columns) -> Columns:
    """Find empty places with the same surface on opposite sides."""
    tops = _tops(solid)
    between = (
        _beside(tops, axis, one) & _thickened(_beside(tops, axis, -other))
        for axis in _AXES
        for one in range(1, WIDEST_HOLE + 1)
        for other in range(1, WIDEST_HOLE + 2 - one)
    )
    return reduce(or_, between) & ~_thickened(_thickened(solid))


def _wide(tops: Columns) -> Columns:
    """Drop whatever is under three cells wide, such as the top of a wall or of a screen."""
    middles = reduce(and_, (_thickened(_beside(tops, offset)) for offset in _AROUND), tops)
    return tops & reduce(or_, (_thickened(_beside(middles, offset)) for offset in _AROUND))


def _voxels(columns: Columns) -> tuple[Integers, Integers, Integers]:
    """List the set bits as rows, columns and slices, in that order."""
    row, column = np.nonzero(columns)
    words = columns[row, column].astype("<u8").view(np.uint8).reshape(-1, 8)
    which, level = np.nonzero(np.unpackbits(words, axis=-1, bitorder="little"))
    return row[which], column[which], level


def _mean_height(
    counts: Integers, sums: Floats, row: Integers, column: Integers, level: Integers
) -> Floats:
    """Average the points in each voxel and the one below, or those near it if it was a hole."""
    levels = np.maximum(level + np.array([[-1], [0]]), 0)
    count, total = counts[row, column, levels].sum(axis=0), sums[row, column, levels].sum(axis=0)
    hole = count == 0
    reach = np.arange(-WIDEST_HOLE, WIDEST_HOLE + 1)[:, None, None]
    at = row[hole], column[hole], levels[:, hole]
    for near in ((at[0] + reach, *at[1:]), (at[0], at[1] + reach, at[2])):
        count[hole] += counts[near].sum(axis=(0, 1))
        total[hole] += sums[near].sum(axis=(0, 1))
    heights: Floats = total / count
    return heights
