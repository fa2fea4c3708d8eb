"""Finds the markers in one image."""

from dataclasses import dataclass, field

import cv2
import numpy as np

from emotopet.model.arrays import Floats, Pixels
from emotopet.model.sensors import ColorFrame, FieldOfView, Lens
from emotopet.perception.markers.alignment import aligned
from emotopet.space.cameras import projected, undistorted
from emotopet.space.dictionaries import Dictionary

BLURRED_RIM = 0.3  # Of a cell, on each side. Reading only the middle finds far more small markers.
DISTINCT = 0.025  # Of a perimeter. Further apart, a card's own edge does not displace its marker.
BENT_CELL_PX = 6.0  # A marker with smaller cells than this is too small for a lens to bend.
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

    def holds(self, sight: Floats) -> bool:
        """Say whether a line of sight falls on this marker."""
        corners = self.corners.astype(np.float32)
        return cv2.pointPolygonTest(corners, sight.tolist(), measureDist=False) > 0


class OutlineFinder:
    """OpenCV's detector, with exact corners."""

    def __init__(self, dictionary: Dictionary) -> None:
        self._dictionary = dictionary
        options = cv2.aruco.DetectorParameters()
        options.perspectiveRemovePixelPerCell = 8
        options.perspectiveRemoveIgnoredMarginPerCell = BLURRED_RIM
        options.minMarkerDistanceRate = DISTINCT
        self._detector = cv2.aruco.ArucoDetector(dictionary.codes, options)
        self._correction = options.errorCorrectionRate

    def find(self, frame: ColorFrame) -> list[Outline]:
        """Give every marker in an image."""
        grey, lens = np.asarray(cv2.cvtColor(frame.rgb, cv2.COLOR_RGB2GRAY), np.uint8), frame.lens
        quads, ids, unread = self._detector.detectMarkers(grey)
        found = [
            (int(n), np.array(q[0], float)) for q, n in zip(quads, np.ravel(ids), strict=False)
        ]
        if lens.distortion or lens.fisheye:
            readings = (self._read_straightened(grey, lens, np.array(q[0], float)) for q in unread)
            found += filter(None, readings)
        outlines: list[Outline] = []
        for number, rough in found:
            middle = undistorted(lens, rough).mean(axis=0)
            if any(outline.holds(middle) for outline in outlines):
                continue
            corners = aligned(grey, lens, rough, self._dictionary.pattern(number))
            if corners is not None:
                outlines.append(Outline(number, corners, lens.fx))
        return outlines

    def _read_straightened(
        self, grey: Pixels, lens: Lens, quad: Floats
    ) -> tuple[int, Floats] | None:
        """Read a large square whose rows the lens has bent. OpenCV reads along straight ones."""
        cells = self._dictionary.cells
        if cv2.arcLength(quad.astype(np.float32), closed=True) < 4 * cells * BENT_CELL_PX:
            return None
        square = np.array([(0, 0), (1, 0), (1, 1), (0, 1)], np.float32) * cells
        to_sight = cv2.getPerspectiveTransform(square, undistorted(lens, quad).astype(np.float32))
        down, across = np.indices((cells, cells)) + 0.5
        x, y, z = np.tensordot(to_sight, [across, down, np.ones_like(down)], axes=1)
        columns, rows = np.array(projected(lens, x / z, y / z, np.ones_like(z)), np.float32)
        _, bits = cv2.threshold(
            cv2.remap(grey, columns, rows, cv2.INTER_LINEAR), 0, 1, cv2.THRESH_OTSU
        )
        code = np.ascontiguousarray(bits[1:-1, 1:-1])
        known, number, turns = self._dictionary.codes.identify(code, self._correction)
        return (
            (number, np.roll(quad, turns, axis=0)) if known and bits.sum() == code.sum() else None
        )

    def field_of_view(self, lens: Lens, size: float) -> FieldOfView:
        """Give the part of a camera's view in which markers of a size are sure to be found."""
        borders = [(0, lens.cy), (lens.width, lens.cy), (lens.cx, 0), (lens.cx, lens.height)]
        slopes = np.linalg.norm(undistorted(lens, np.array(borders)), axis=1).reshape(2, 2)
        horizontal, vertical = 2 * np.minimum(np.arctan(slopes.min(axis=1)), WIDEST_RAD)
        range_m = min(lens.fx, lens.fy) * size / self._dictionary.cells / LEGIBLE_CELL_PX
        return FieldOfView(float(horizontal), float(vertical), range_m)
