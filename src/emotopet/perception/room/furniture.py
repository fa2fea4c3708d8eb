"""Finds the pieces of furniture in one view of a room."""

import math

import cv2
import numpy as np
from scipy import ndimage
from skimage.segmentation import watershed

from emotopet.model.arrays import Flags, Floats, Integers
from emotopet.model.furniture import Piece
from emotopet.perception.room.keyframes import Keyframe
from emotopet.perception.room.patches import grown, shrunk
from emotopet.perception.room.sight import Sight

CELL_M = 0.05
TALLEST_M = 2.2
LEAST_POINTS = 30
LEAST_LENGTH_M = 0.2
LEAST_HEIGHT_M = 0.15
LEVEL_COSINE = 0.85
SEAT_CELLS = 2  # A top of its own reaches this far each way from its middle. A sofa's arm does not.
LEAST_SEAT_CELLS = 4
STEP_M = 0.08  # Between the tops of two pieces that touch.
STRAY_PERCENT = 1
_BORDER = SEAT_CELLS + 2
_HEADINGS = np.radians(np.arange(0, 90, 2))


def find_pieces(view: Keyframe) -> list[Floats]:
    """Give the points of each piece. Pieces that touch are told apart by their level tops."""
    heights = view.points[:, 2]
    trusted = Sight(view.frame, view.pose).trusted[view.frame.depth.ravel() > 0]
    kept = view.loose & trusted & (heights > 0) & (heights < TALLEST_M)
    if not kept.any():
        return []
    points, level = view.points[kept], view.normals[kept, 2] > LEVEL_COSINE
    cells = np.floor(points[:, :2] / CELL_M).astype(int)
    cells -= cells.min(axis=0) - _BORDER
    shape = tuple(cells.max(axis=0) + _BORDER + 1)

    covered, tops = np.zeros(shape, bool), np.zeros(shape, np.float32)
    covered[tuple(cells.T)] = True
    np.maximum.at(tops, tuple(cells[level].T), points[level, 2])
    labels = _split(grown(covered, 1), covered, tops)[tuple(cells.T)]
    found = (points[labels == label] for label in np.unique(labels))
    return [part for part in found if len(part) >= LEAST_POINTS and _large(boxed(part, 0))]


def boxed(points: Floats, number: int) -> Piece:
    """Give the upright box on the floor whose sides hug some points, with its length ahead."""
    plan = points[:: 1 + len(points) // 500, :2] @ (1, 1j)
    turned = plan * np.exp(-1j * _HEADINGS)[:, None]
    flat = np.array([turned.real, turned.imag])
    low, high = np.percentile(flat, (STRAY_PERCENT, 100 - STRAY_PERCENT), axis=2, keepdims=True)
    # The least area would do for a whole outline, but only two sides of a piece show.
    best = np.abs(np.minimum(flat - low, high - flat).min(axis=0)).mean(axis=1).argmin()
    (length, width), heading = (high - low)[:, best, 0].tolist(), float(_HEADINGS[best])
    centre = complex(*(low + high)[:, best, 0] / 2) * complex(math.cos(heading), math.sin(heading))
    if width > length:
        length, width, heading = width, length, heading - math.pi / 2
    height = float(np.percentile(points[:, 2], 100 - STRAY_PERCENT))
    return Piece(number, "", (centre.real, centre.imag, 0.0), (length, width, height), heading)


def _large(piece: Piece) -> bool:
    return piece.size[0] >= LEAST_LENGTH_M and piece.size[2] >= LEAST_HEIGHT_M


def _split(joined: Flags, covered: Flags, tops: Floats) -> Integers:
    """Label the cells of the floor plan: by island, and by the nearest broad top on each."""
    square = np.ones((3, 3), np.uint8)
    tops = np.asarray(cv2.morphologyEx(tops, cv2.MORPH_CLOSE, square), np.float32)
    step = cv2.morphologyEx(tops, cv2.MORPH_GRADIENT, square)
    middles, count = ndimage.label(shrunk((tops > 0) & (step < STEP_M), SEAT_CELLS - 1), square)
    middles[np.bincount(middles.ravel())[middles] < LEAST_SEAT_CELLS] = 0
    # Whatever stands on a top is a part of it, and leaves a gap in it or cuts it in two.
    for label in range(1, count + 1):
        own = middles == label
        if own.any():
            alike = grown(own, 3 * SEAT_CELLS) & (np.abs(tops - np.median(tops[own])) < STEP_M / 2)
            islands = ndimage.label(joined, square)[0]
            near = np.unique(middles[alike & (islands == islands[own][0]) & (middles > 0)])
            middles[np.isin(middles, near)] = label
    seated = watershed((~covered).astype(np.uint8), middles, mask=joined, connectivity=2)
    labels: Integers = np.where(seated > 0, seated, -ndimage.label(joined, square)[0])
    return labels
