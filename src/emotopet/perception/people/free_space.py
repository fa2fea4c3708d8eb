"""Measures how far a point is inside the space that a depth frame shows to be empty.

Whatever is at that point in another frame has come at least that far. That bounds a speed from
below without knowing what moved, and neither a hidden limb nor a wrong guess can inflate it.
"""

import numpy as np

from emotopet.model.arrays import Floats
from emotopet.model.sensors import DepthFrame
from emotopet.space.cameras import projected

FARTHEST_M = 0.32
PROBES = 320  # About 3 cm apart, so that no wrist slips between them.
_GOLDEN_ANGLE = np.pi * (3 - 5**0.5)
_ASIDE = FARTHEST_M * np.sqrt(np.arange(PROBES) / (PROBES - 1))
_OFFSETS = _ASIDE * np.exp(1j * _GOLDEN_ANGLE * np.arange(PROBES))


def way_in(frame: DepthFrame, points: Floats) -> Floats:
    """Give the shortest step to each point from anything seen, hidden or out of view."""
    lens, ranges = frame.lens, points[:, 2, None]
    columns, rows = projected(lens, *points.T)
    probes = (columns + 1j * rows + 0.5 + 0.5j)[:, None] + _OFFSETS * (lens.fx / ranges)
    columns, rows = probes.real.astype(int), probes.imag.astype(int)
    outside = (columns < 0) | (columns >= lens.width) | (rows < 0) | (rows >= lens.height)
    depth = frame.depth.take(rows * lens.width + columns, mode="clip")
    # A dropout is mostly the shadow beside something, which the next probe finds.
    beyond = np.where(depth > 0, np.maximum(depth - ranges, 0), FARTHEST_M) * ~outside
    beyond[:, -1] = 0
    nearest = np.argmin(beyond**2 + _ASIDE**2, axis=1)

    aside = np.column_stack([_OFFSETS[nearest].real, _OFFSETS[nearest].imag, np.zeros(len(points))])
    along = beyond[np.arange(len(points)), nearest, None] / ranges
    step: Floats = -(aside + points * along)
    return step
