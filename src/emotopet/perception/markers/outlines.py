"""Finds the markers in one image."""

from dataclasses import dataclass, field

import cv2
import numpy as np

from emotopet.model.arrays import Floats
from emotopet.model.sensors import ColorFrame, FieldOfView, Lens
from emotopet.perception.markers.alignment import aligned
from emotopet.perception.markers.dictionaries import Dictionary
from emotopet.space.cameras import undistorted

LEGIBLE_CELL_PX = 3.0  # With smaller cells, OpenCV misses a marker more and more often.
WIDEST_RAD = np.radians(70)  # From the axis. A fisheye's rim is too bent to be counted on.


@dataclass(frozen=True, eq=False)
class Outline:
    """A marker's corners in one image, as x/z and y/z, clockwise from its top left.

    `focal_px` turns those into pixels. `to_camera` takes points to this image's optical frame from
    the one that poses are wanted in.
    """

    id: int
    corners: Floats
    focal_px: float
    to_camera: Floats = field(default_factory=lambda: np.eye(4))


class OutlineFinder:
    """OpenCV's detector, with exact corners."""

    def __init__(self, dictionary: Dictionary) -> None:
        self._dictionary = dictionary
        self._detector = cv2.aruco.ArucoDetector(dictionary.codes)

    def find(self, frame: ColorFrame) -> list[Outline]:
        """Give every marker in an image, in the order of their ids."""
        grey = np.asarray(cv2.cvtColor(frame.rgb, cv2.COLOR_RGB2GRAY), np.uint8)
        quads, ids, _ = self._detector.detectMarkers(grey)
        outlines = []
        for quad, number in zip(quads, np.ravel(ids), strict=False):
            pattern = self._dictionary.pattern(int(number))
            corners = aligned(grey, frame.lens, np.array(quad[0], float), pattern)
            if corners is not None:
                outlines.append(Outline(int(number), corners, frame.lens.fx))
        return sorted(outlines, key=lambda outline: outline.id)

    def field_of_view(self, lens: Lens, size: float) -> FieldOfView:
        """Give the part of a camera's view in which markers of a size are sure to be found."""
        borders = [(0, lens.cy), (lens.width, lens.cy), (lens.cx, 0), (lens.cx, lens.height)]
        slopes = np.linalg.norm(undistorted(lens, np.array(borders)), axis=1).reshape(2, 2)
        horizontal, vertical = 2 * np.minimum(np.arctan(slopes.min(axis=1)), WIDEST_RAD)
        range_m = min(lens.fx, lens.fy) * size / self._dictionary.cells / LEGIBLE_CELL_PX
        return FieldOfView(float(horizontal), float(vertical), range_m)
