"""The voxels round the room's points, and lists of places in them."""

from dataclasses import dataclass

import numpy as np

from emotopet.model.arrays import Flags, Floats, Integers
from emotopet.model.room import Surfaces
from emotopet.perception.room import columns
from emotopet.perception.room.columns import SLICES, Columns

CELL_M = 0.04
SLICE_M = 0.035
_GRADES = 256  # Of height within a slice. A voxel holds its highest point's, and 0 if it is empty.


@dataclass(frozen=True, eq=False)
class Places:
    """Voxels, by their flat cell and their slice, each with a height in `world`."""

    cell: Integers
    level: Integers
    heights: Floats

    def __getitem__(self, chosen: Flags) -> "Places":
        return Places(self.cell[chosen], self.level[chosen], self.heights[chosen])

    def __add__(self, other: "Places") -> "Places":
        cell, level = np.append(self.cell, other.cell), np.append(self.level, other.level)
        return Places(cell, level, np.append(self.heights, other.heights))

    def among(self, bits: Columns) -> Flags:
        """Say which of the places are set in a grid."""
        return columns.holds(bits, self.cell, self.level)


class Voxels:
    """A grid with an empty border of some cells. It lines up with `world`, so cells stay put."""

    def __init__(self, x: Floats, y: Floats, z: Floats, bottom_z: float, border: int) -> None:
        column, row = (np.floor(axis * (1 / CELL_M)).astype(np.int32) for axis in (x, y))
        left, near = int(column.min()) - border, int(row.min()) - border
        self._origin = left * CELL_M, near * CELL_M
        self._bottom_z = bottom_z
        self._width = int(column.max()) + border + 1 - left
        shape = int(row.max()) + border + 1 - near, self._width, SLICES

        fine = ((z - bottom_z) * (_GRADES / SLICE_M)).astype(np.int32)
        voxel = ((row - near) * self._width + (column - left)) * SLICES + fine // _GRADES
        self._grades = np.zeros(np.prod(shape), np.uint8)
        np.maximum.at(self._grades, voxel, fine.astype(np.uint8) | 1)
        self.solid = columns.packed(self._grades.reshape(shape))

    def highest(self, bits: Columns) -> Places:
        """List some solid voxels, each at its highest point."""
        cell, level = columns.listed(bits)
        return Places(cell, level, self._heights(level, self._grades[cell * SLICES + level]))

    def guessed(self, bits: Columns, cells: int) -> Places:
        """List some voxels, each as high as those nearby in its row and its column."""
        cell, level = columns.listed(bits)
        offsets = np.outer(np.arange(-cells, cells + 1), (1, self._width)).reshape(-1, 1)
        grades = self._grades[(cell + offsets) * SLICES + level]
        means = grades.sum(axis=0) / np.count_nonzero(grades, axis=0)
        return Places(cell, level, self._heights(level, means))

    def bits(self, places: Places) -> Columns:
        """Set some places in an empty grid."""
        return columns.gathered(self.solid, places.cell, places.level)

    def middles(self, places: Places) -> Floats:
        """Give the middle of each place, with the shape (3, n)."""
        row = places.cell // self._width
        x = self._origin[0] + (places.cell - row * self._width + 0.5) * CELL_M
        return np.array([x, self._origin[1] + (row + 0.5) * CELL_M, places.heights], np.float32)

    def surfaces(self, places: Places, roofs: Columns) -> Surfaces:
        """Stack places in layers, each with its headroom and with no brightness."""
        cell, level, heights = places.cell, places.level, places.heights
        ceilings = self._bottom_z + SLICE_M * columns.next_above(roofs, cell, level)
        layer = columns.count_below(self.bits(places), cell, level)
        layers = np.full((3, layer.max(initial=-1) + 1, roofs.size), np.nan, np.float32)
        layers[0][layer, cell], layers[1][layer, cell] = heights, ceilings - heights
        stacked, headroom, brightness = layers.reshape(*layers.shape[:2], *roofs.shape)
        slices = np.frexp(self.solid.astype(float))[1]
        skyline = np.where(slices, self._bottom_z + SLICE_M * slices, np.nan).astype(np.float32)
        return Surfaces(self._origin, CELL_M, stacked, headroom, brightness, skyline)

    def _heights(self, level: Integers, grades: Floats | Integers) -> Floats:
        heights: Floats = (self._bottom_z + (level + grades / _GRADES) * SLICE_M).astype(np.float32)
        return heights
