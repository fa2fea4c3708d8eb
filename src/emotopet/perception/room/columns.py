"""A voxel grid in which each cell of the floor plan is one 64-bit word, with a bit for each slice.

A shift of the word moves up or down the column, so a whole room is examined in a few operations.
"""

from functools import reduce
from operator import or_

import numpy as np
from numpy.typing import NDArray

from emotopet.model.arrays import Flags, Floats, Integers, Pixels

Columns = NDArray[np.uint64]

SLICES = 64
_ONE = np.uint64(1)


def packed(voxels: Pixels) -> Columns:
    """Set the bit of each voxel that is not 0, from the shape (rows, columns, slices)."""
    words = np.packbits(voxels.ravel(), bitorder="little").view("<u8")
    return words.reshape(voxels.shape[:2])


def listed(columns: Columns) -> tuple[Integers, Integers]:
    """Give the flat cell and the slice of each set bit, with each cell's lower ones first."""
    cell: Integers = np.flatnonzero(columns.ravel() != 0)
    words = columns.ravel()[cell]
    cells, levels = [cell[:0]], [cell[:0]]
    while len(cell):
        cells.append(cell)
        levels.append(_lowest(words))
        words = words & (words - _ONE)
        cell, words = cell[words != 0], words[words != 0]
    return np.concatenate(cells), np.concatenate(levels)


def gathered(like: Columns, cell: Integers, level: Integers) -> Columns:
    """Set the listed bits, none of them twice, in an empty grid."""
    words = np.zeros(like.size, np.uint64)
    np.add.at(words, cell, _ONE << level.astype(np.uint64))
    return words.reshape(like.shape)


def holds(columns: Columns, cell: Integers, level: Integers) -> Flags:
    """Say which of the listed bits are set."""
    held: Flags = (columns.ravel()[cell] >> level.astype(np.uint64)) & _ONE != 0
    return held


def next_above(columns: Columns, cell: Integers, level: Integers) -> Floats:
    """Give the first set slice above each listed one, or infinity."""
    words = columns.ravel()[cell] >> level.astype(np.uint64) >> _ONE
    return np.where(words != 0, level + 1 + _lowest(words), np.inf)


def count_below(columns: Columns, cell: Integers, level: Integers) -> Integers:
    """Count the set bits under each listed one."""
    words = columns.ravel()[cell] & ((_ONE << level.astype(np.uint64)) - _ONE)
    count = np.zeros_like(cell)
    while (left := words != 0).any():
        count += left
        words &= words - _ONE
    return count


def beneath(columns: Columns, first: int, last: int) -> Columns:
    """Give whatever is from `first` to `last` slices under a set bit."""
    return reduce(or_, (columns >> np.uint64(n) for n in range(first, last + 1)))


def covered(columns: Columns) -> Columns:
    """Give whatever is anywhere under a set bit."""
    columns = columns >> _ONE
    for power in range(SLICES.bit_length() - 1):
        columns = columns | columns >> np.uint64(1 << power)
    return columns


def thickened(columns: Columns, slices: int) -> Columns:
    """Add the slices above and below."""
    for _ in range(slices):
        columns = columns | columns << _ONE | columns >> _ONE
    return columns


def beside(columns: Columns, cells: int) -> Columns:
    """Move along the flat index. Only an empty border keeps one row from running into the next."""
    flat = columns.ravel()
    return np.concatenate([flat[cells:], flat[:cells]]).reshape(columns.shape)


def spread(columns: Columns, cells: int = 1) -> Columns:
    """Add whatever is within so many cells, in the same slice."""
    flat = columns.ravel()
    for stride in (1, columns.shape[1]) * cells:
        before, flat = flat, flat.copy()
        flat[stride:] |= before[:-stride]
        flat[:-stride] |= before[stride:]
    return flat.reshape(columns.shape)


def inner(columns: Columns, cells: int = 1) -> Columns:
    """Take so many cells off every edge, in each slice."""
    return ~spread(~columns, cells)


def _lowest(words: Columns) -> Integers:
    level: Integers = np.frexp((words & (~words + _ONE)).astype(np.float32))[1] - 1
    return level
