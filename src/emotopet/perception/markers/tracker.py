"""The `marker_tracking` stage."""

from collections.abc import Iterable

import cv2
import numpy as np

from emotopet.model.arrays import as_point
from emotopet.model.documents import suggest
from emotopet.model.errors import InputError
from emotopet.model.percepts import Marker, Markers
from emotopet.model.sensors import ColorFrame, Source, Transform
from emotopet.model.settings import MarkerSettings
from emotopet.model.timing import Throttle
from emotopet.space.cameras import camera_matrix
from emotopet.space.frames import Frames

ITEMS = {0: "food", 1: "water", 2: "toy"}
_CORNERS = np.array([(-1, 1, 0), (1, 1, 0), (1, -1, 0), (-1, -1, 0)]) / 2  # As IPPE_SQUARE wants


class MarkerTracker:
    """Finds printed markers, and where they are."""

    def __init__(self, settings: MarkerSettings) -> None:
        known = [name for name in dir(cv2.aruco) if name.startswith("DICT_")]
        if settings.dictionary not in known:
            raise InputError(
                f"marker_tracking.dictionary cannot be {settings.dictionary!r}. "
                + suggest(settings.dictionary.upper(), known)
            )
        dictionary = cv2.aruco.getPredefinedDictionary(getattr(cv2.aruco, settings.dictionary))
        options = cv2.aruco.DetectorParameters()
        options.cornerRefinementMethod = cv2.aruco.CORNER_REFINE_SUBPIX
        self._detector = cv2.aruco.ArucoDetector(dictionary, options)
        self._square = _CORNERS * settings.size
        self.problem: str | None = None
        self._frames = Frames()
        self._throttle = Throttle(settings.rate)

    def place(self, transforms: Iterable[Transform]) -> None:
        """Take in a tf message."""
        self._frames.add(transforms)

    def see(self, source: Source, frame: ColorFrame, now: float) -> Markers | None:
        """Give every marker in a frame, or None if it is not yet time to look again."""
        if source != "color" or not self._throttle.due(now):
            return None
        outlines, ids, _ = self._detector.detectMarkers(frame.rgb)
        lens = camera_matrix(frame.lens), np.array(frame.lens.distortion or [0.0] * 4)
        markers = []
        for outline, number in zip(outlines, np.ravel(ids), strict=False):
            found, _, centre = cv2.solvePnP(
                self._square, outline, *lens, flags=cv2.SOLVEPNP_IPPE_SQUARE
            )
            if found and np.isfinite(centre).all():
                position = as_point(centre.ravel().astype(float))
                markers.append(Marker(int(number), ITEMS.get(int(number)), position))
        return Markers(frame.stamp_ns, frame.frame, tuple(markers))
