"""The room's own depth image: steadied, and remembered behind the people who cross it."""

from dataclasses import replace

import numpy as np

from emotopet.model.arrays import Flags, Floats, Pixels
from emotopet.model.sensors import DepthFrame
from emotopet.perception.room.patches import crowded, grown, shrunk
from emotopet.space.cameras import depth_tolerance

AVERAGED_FRAMES = 8
CHANGE_AFTER_S = 0.15  # Of readings that disagree. One stray frame changes nothing.
FADING = 0.25  # Of that time, for each second with no reading.
LOSE_PATCH_AFTER_S = 0.35  # A whole patch that stops answering has something dark in front of it.
PATCH_PIXELS = 2  # Round its middle.
LOSE_PIXEL_AFTER_S = 2.0  # Single pixels come and go on any dim surface.
UNDO_WITHIN_S = 1.0  # Segmentation may be this late in finding somebody.

BODY_DEPTH_M = 0.35
OUTLINE_PIXELS = 3  # Round a person, whose depth mixes with the room's.
SHADOW_PIXELS = 14  # Round a person, who shades the room from the camera's projector.
LIKENESS_PIXELS = 7
LIKENESS_SHARE = 0.35
LIKENESS_TOLERANCE = 0.3  # Of the usual one, so that a hand is not taken for the desk under it.


class Backdrop:
    """A running average of each pixel, which starts again when the pixel really changes."""

    def __init__(self, frame: DepthFrame) -> None:
        self.frame = replace(frame, depth=np.zeros_like(frame.depth))
        self._readings = np.zeros_like(frame.depth)
        self._doubted_s = np.full_like(frame.depth, 2 * CHANGE_AFTER_S)  # First readings stand.
        self._silent_s = np.zeros_like(frame.depth)
        self._former = np.zeros_like(frame.depth)
        self._former_age_s = np.zeros_like(frame.depth)

    def add(self, depth: Floats, people: Pixels, dt: float) -> None:
        """Take in a depth image and its body mask."""
        known, measured = self.frame.depth, depth > 0
        tolerance = depth_tolerance(known)
        self._former_age_s += np.float32(dt)
        in_view = np.ones_like(measured)
        if people.any():
            body = people > 0
            self._part_from(body, depth, tolerance)
            in_view = ~grown(body, OUTLINE_PIXELS) & (measured | ~grown(body, SHADOW_PIXELS))

        change, seen = depth - known, measured & in_view
        agrees = seen & (known > 0) & (np.abs(change) < tolerance)
        self._doubted_s += np.float32(dt) * (measured * np.float32(1 + FADING) - np.float32(FADING))
        self._doubted_s *= in_view & ~agrees & (self._doubted_s > 0)
        changed = seen & (self._doubted_s >= CHANGE_AFTER_S)
        # Through a run of changes, the one to go back to is the room from before them all.
        first = changed & (self._former_age_s > UNDO_WITHIN_S)
        np.copyto(self._former, known, where=first)
        np.copyto(self._former_age_s, 0, where=first)

        self._readings *= ~changed
        self._doubted_s *= ~changed
        counted = agrees | changed
        np.minimum(self._readings + counted, AVERAGED_FRAMES, out=self._readings)
        known += counted * change / np.maximum(self._readings, 1)

        self._silent_s += np.float32(dt)
        self._silent_s *= in_view & ~measured
        silent = (self._silent_s >= LOSE_PATCH_AFTER_S) & (known > 0)
        dark = grown(shrunk(silent, PATCH_PIXELS), PATCH_PIXELS)
        known *= ~dark & (self._silent_s < LOSE_PIXEL_AFTER_S)

    def _part_from(self, body: Flags, depth: Floats, tolerance: Floats) -> None:
        """Take out anyone who was let in before they were known for a person."""
        known = self.frame.depth
        gap = known - depth
        compared = body & (known > 0) & (depth > 0)
        alike = compared & (gap < LIKENESS_TOLERANCE * tolerance)
        recent = (self._former_age_s <= UNDO_WITHIN_S) & (self._former > known + tolerance)
        swallowed = grown(crowded(alike, LIKENESS_PIXELS, LIKENESS_SHARE), 2 * LIKENESS_PIXELS)
        ghost = compared & (swallowed | recent) & (gap < BODY_DEPTH_M + tolerance)
        if ghost.any():
            ghost = grown(ghost, 1) & (ghost | ~body)
            np.copyto(known, self._former * recent, where=ghost)
