"""The room's own depth image: steadied, and remembered behind the people who cross it."""

from dataclasses import replace

import cv2
import numpy as np

from emotopet.model.arrays import Pixels
from emotopet.model.sensors import DepthFrame
from emotopet.space.cameras import depth_tolerance

AVERAGED_FRAMES = 8
FORGET_AFTER_S = 2.0  # Of dropouts in a row. What was seen there may have gone.
BODY_DEPTH_M = 0.35
_MARGIN = np.ones((7, 7), np.uint8)  # Pixels round a person mix their depth with the room's.


class Backdrop:
    """A running average of each pixel, which starts again when the pixel really changes."""

    def __init__(self, frame: DepthFrame) -> None:
        self.frame = replace(frame, depth=np.zeros_like(frame.depth))
        self._readings = np.zeros_like(frame.depth)
        self._missing_s = np.zeros_like(frame.depth)

    def add(self, frame: DepthFrame, people: Pixels, dt: float) -> None:
        """Take in a frame and its body mask."""
        depth, known = frame.depth, self.frame.depth
        hidden = cv2.dilate(people, _MARGIN) > 0
        seen = (depth > 0) & ~hidden
        change = depth - known
        self._readings *= ~seen | (np.abs(change) < depth_tolerance(known))
        np.minimum(self._readings + seen, AVERAGED_FRAMES, out=self._readings)
        known += seen * change / np.maximum(self._readings, 1)

        self._missing_s += ~hidden * np.float32(dt)
        self._missing_s *= ~seen
        # What is remembered just behind a person may be that person, from before they moved.
        suspect = (people > 0) & (np.abs(change) < BODY_DEPTH_M + depth_tolerance(known))
        known *= ~suspect & (self._missing_s < FORGET_AFTER_S)
