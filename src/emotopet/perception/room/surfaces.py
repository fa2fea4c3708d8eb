"""Turns the room's points into level surfaces, several above one another.

The top of each stack of voxels is a guess at a place to stand, and so is each small hole between
them. The depth image then has the last word: it says what the camera meets when it looks there.
"""

import numpy as np

from emotopet.model.arrays import Floats, Integers
from emotopet.model.room import Surfaces
from emotopet.perception.room import columns
from emotopet.perception.room.columns import SLICES, Columns
from emotopet.perception.room.sight import Sight

CELL_M = 0.04
SLICE_M = 0.035
SLICES_BELOW_FLOOR = 5.5  # The half keeps the floor's noise within one slice.
CLEAR_SLICES = 3  # Empty above a surface.
STEP_SLICES = 2  # Clutter this low is a part of the surface that it lies on.
WIDEST_HOLE = 3  # Cells
SOLID_CELLS = 2  # Behind an upright face, which may be the inside of something.
IN_FRONT_M = 0.025  # A point this far above a place, on its line of sight, hides it.

_GRADES = 256  # Of height within a slice. A voxel holds its highest point's, and 0 if it is empty.
_BORDER = WIDEST_HOLE + 2


def find_surfaces(sight: Sight, floor_z: float) -> Surfaces:
    """Find the tops of things, with no brightness. Unseen space has none, but for small holes."""
    bottom_z = floor_z - SLICES_BELOW_FLOOR * SLICE_M
    kept = sight.trusted & (sight.z > bottom_z) & (sight.z < bottom_z + SLICE_M * (SLICES - 1))
    if not kept.any():
        return Surfaces((0.0, 0.0), CELL_M, *np.empty((3, 0, 0, 0), np.float32))
    grid = _Grid(sight.x[kept], sight.y[kept], sight.z[kept], bottom_z)

    def look(cell: Integers, heights: Floats) -> Floats:
        """Give how far above each place its line of sight ends, or NaN if nothing came back."""
        pixel, in_view = sight.pixels(grid.places(cell, heights))
        return np.where(kept[pixel] & in_view, sight.z[pixel] - heights, np.float32(np.nan))

    solid = grid.solid
    tops = solid & ~columns.beneath(solid, 1, CLEAR_SLICES)
    cell, level = columns.listed(tops)
    heights = grid.heights(cell, level)
    met, step_m = look(cell, heights), STEP_SLICES * SLICE_M
    good = (met < IN_FRONT_M) & (met > -step_m) & (heights < sight.eye_z)
    cell, level, heights = cell[good], level[good], heights[good]
    seen = columns.gathered(solid, cell, level)

    hole_cell, hole_level = columns.listed(_holes(seen, solid))
    hole_heights = grid.heights_around(hole_cell, hole_level)
    good = ~(look(hole_cell, hole_heights) <= -step_m)  # A real gap shows what is below it.
    filled = columns.gathered(solid, hole_cell[good], hole_level[good])
    cell, level = np.append(cell, hole_cell[good]), np.append(level, hole_level[good])
    heights = np.append(heights, hole_heights[good])

    standing = (seen | filled) & _wide(tops | filled)
    good = columns.holds(standing, cell, level)
    cell, level, heights = cell[good], level[good], heights[good]
    ceilings = bottom_z + SLICE_M * columns.next_above(solid | filled, cell, level)
    layer = columns.count_below(standing, cell, level)
    layers = np.full((3, layer.max(initial=-1) + 1, solid.size), np.nan, np.float32)
    layers[0][layer, cell], layers[1][layer, cell] = heights, ceilings - heights
    return Surfaces(grid.origin, CELL_M, *layers.reshape(*layers.shape[:2], *solid.shape))


class _Grid:
    """The voxels round some points. Its cells line up with `world`, so they stay put."""

    def __init__(self, x: Floats, y: Floats, z: Floats, bottom_z: float) -> None:
        column, row = (np.floor(axis * (1 / CELL_M)).astype(np.int32) for axis in (x, y))
        left, near = int(column.min()) - _BORDER, int(row.min()) - _BORDER
        self.origin = left * CELL_M, near * CELL_M
        self._bottom_z = bottom_z
        self._width = int(column.max()) + _BORDER + 1 - left
        shape = int(row.max()) + _BORDER + 1 - near, self._width, SLICES

        fine = ((z - bottom_z) * (_GRADES / SLICE_M)).astype(np.int32)
        voxel = ((row - near) * self._width + (column - left)) * SLICES + fine // _GRADES
        self._grades = np.zeros(np.prod(shape), np.uint8)
        np.maximum.at(self._grades, voxel, fine.astype(np.uint8) | 1)
        self.solid = columns.packed(self._grades.reshape(shape))

    def places(self, cell: Integers, heights: Floats) -> Floats:
        """Give the middles of cells, with the shape (3, n)."""
        row = cell // self._width
        x = self.origin[0] + (cell - row * self._width + 0.5) * CELL_M
        return np.array([x, self.origin[1] + (row + 0.5) * CELL_M, heights], np.float32)

    def heights(self, cell: Integers, level: Integers) -> Floats:
        """Give the highest point in each of some voxels."""
        return self._height(level, self._grades[cell * SLICES + level])

    def heights_around(self, cell: Integers, level: Integers) -> Floats:
        """Average the nearby voxels in the same slice, along each one's row and column."""
        offsets = np.outer(np.arange(-WIDEST_HOLE, WIDEST_HOLE + 1), (1, self._width)).reshape(
            -1, 1
        )
        grades = self._grades[cell * SLICES + level + offsets * SLICES]
        return self._height(level, grades.sum(axis=0) / np.count_nonzero(grades, axis=0))

    def _height(self, level: Integers, grades: Floats | Integers) -> Floats:
        heights: Floats = (self._bottom_z + (level + grades / _GRADES) * SLICE_M).astype(np.float32)
        return heights


def _holes(seen: Columns, solid: Columns) -> Columns:
    """Find the places with one surface close by on opposite sides, which nothing could stand in."""
    between, within_step = np.zeros_like(seen), columns.thickened(seen, STEP_SLICES)
    for stride in (1, -1, seen.shape[1], -seen.shape[1]):
        opposite = np.zeros_like(seen)
        for cells in range(1, WIDEST_HOLE + 1):
            opposite |= columns.beside(within_step, -cells * stride)
            between |= columns.beside(seen, (WIDEST_HOLE + 1 - cells) * stride) & opposite
    upright = columns.spread(columns.beneath(solid, STEP_SLICES + 1, CLEAR_SLICES + 1), SOLID_CELLS)
    # Only something wider than a hole is known not to reach the ground.
    roofed = columns.covered(solid >> np.uint64(STEP_SLICES))
    unsure = roofed & ~columns.inner(roofed, SOLID_CELLS)
    holes = between & ~upright & ~unsure & ~columns.thickened(seen, CLEAR_SLICES)
    return holes & ~columns.beneath(holes, 1, CLEAR_SLICES)


def _wide(tops: Columns) -> Columns:
    """Give what is level and three cells wide, with the clutter on it. A wall's top is neither."""
    level = tops & columns.inner(columns.thickened(tops, 1))
    broad = tops & columns.inner(columns.thickened(tops, STEP_SLICES))
    broad &= columns.spread(columns.thickened(level, STEP_SLICES), WIDEST_HOLE)
    return columns.spread(columns.thickened(broad, STEP_SLICES))
