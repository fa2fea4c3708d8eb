"""Groups foreground pixels into figures that are large enough to be people."""

from dataclasses import dataclass

import cv2
import numpy as np
from scipy.sparse.csgraph import connected_components

from emotopet.model.arrays import Flags, Floats, Integers
from emotopet.model.sensors import DepthFrame
from emotopet.space.cameras import depth_tolerance, rays

LEAST_PART_M2 = 0.004  # About half a hand.
PART_GAP_M = 0.15  # Parts this close are one figure, such as an arm held in front of its body.
MOST_PARTS = 64
_SQUARE = np.ones((3, 3), np.uint8)


@dataclass(frozen=True, eq=False)
class Figure:
    """The rows and columns of a figure's pixels, and their points in the optical frame."""

    rows: Integers
    columns: Integers
    points: Floats

    @property
    def centre(self) -> Floats:
        """The middle of what is seen."""
        centre: Floats = self.points.mean(axis=0, dtype=float)
        return centre


def find_figures(frame: DepthFrame, foreground: Flags, least_area_m2: float) -> list[Figure]:
    """Split the foreground where depth jumps, then join the parts that nearly touch."""
    smooth = (foreground & ~_steps(frame.depth)).view(np.uint8)
    # Opening removes speckle, and the thin lines that flicker along the edges of furniture.
    count, labels = cv2.connectedComponents(cv2.morphologyEx(smooth, cv2.MORPH_OPEN, _SQUARE))
    rows, columns = np.nonzero(labels)
    depth, part = frame.depth[rows, columns], labels[rows, columns]
    points = rays(frame.lens)[rows, columns] * depth[:, None]
    areas = np.bincount(part, depth**2, count) / (frame.lens.fx * frame.lens.fy)
    parts = np.argsort(-areas)[:MOST_PARTS]
    parts = parts[areas[parts] >= LEAST_PART_M2]
    if not len(parts):
        return []

    low = np.array([points[part == label].min(axis=0) for label in parts])
    high = np.array([points[part == label].max(axis=0) for label in parts])
    gaps = np.maximum(low[:, None] - high, low - high[:, None]).max(axis=-1)
    groups, group = connected_components(gaps < PART_GAP_M)
    members = (parts[group == index] for index in range(groups))
    chosen = (np.isin(part, labels) for labels in members if areas[labels].sum() >= least_area_m2)
    return [Figure(rows[pixels], columns[pixels], points[pixels]) for pixels in chosen]


def _steps(depth: Floats) -> Flags:
    """Find the pixels on the far side of a jump in depth."""
    nearest = cv2.erode(np.where(depth > 0, depth, np.float32(np.inf)), _SQUARE)
    steps: Flags = depth - nearest > 2 * depth_tolerance(depth)
    return steps
