"""Fits one pose to a marker's outlines in one or two images."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import cv2
import numpy as np
from scipy.optimize import leastsq

from emotopet.model.arrays import Floats
from emotopet.perception.markers.outlines import Outline
from emotopet.space.transforms import inverted, rigid, transformed

MOST_TRIALS = 70  # About ten steps. A fit that needs more is to two views that disagree.
_CORNERS = np.array([(-1, 1, 0), (1, 1, 0), (1, -1, 0), (-1, -1, 0)]) / 2  # As IPPE_SQUARE wants


@dataclass(frozen=True, eq=False)
class Sighting:
    """One marker, `size` metres wide, in each of the images that show it at one moment."""

    outlines: Sequence[Outline]
    size: float

    @property
    def id(self) -> int:
        """The marker's id."""
        return self.outlines[0].id

    @cached_property
    def guesses(self) -> list[Floats]:
        """Rough poses from the first image alone.

        A small square looks nearly the same tilted towards the camera as away, so there are two.
        """
        first, square = self.outlines[0], _CORNERS * self.size
        _, turns, shifts, _ = cv2.solvePnPGeneric(
            square, first.corners, np.eye(3), np.zeros(4), flags=cv2.SOLVEPNP_IPPE_SQUARE
        )
        poses = (_pose(np.append(turn, shift)) for turn, shift in zip(turns, shifts, strict=True))
        return [inverted(first.to_camera) @ pose for pose in poses if np.isfinite(pose).all()]

    @cached_property
    def poses(self) -> list[Floats]:
        """Each guess fitted to every image, best first."""
        return sorted(map(self._fitted, self.guesses), key=self.miss_px)

    def miss_px(self, pose: Floats) -> float:
        """Give the RMS distance between the corners as seen and as a pose would put them."""
        return float(np.sqrt(2 * np.mean(self._misses(pose) ** 2)))

    def shift_px(self, pose: Floats, other: Floats) -> float:
        """Give the RMS distance between where two poses would put the corners."""
        return float(np.sqrt(2 * np.mean((self._misses(pose) - self._misses(other)) ** 2)))

    def _fitted(self, guess: Floats) -> Floats:
        # Counted from 1, as MINPACK sizes its trial steps by the values themselves.
        change, *_ = leastsq(
            lambda x: self._misses(guess @ _pose(x - 1)),
            np.ones(6),
            xtol=1e-5,
            maxfev=MOST_TRIALS,
            full_output=True,  # Or else running out of trials is a warning.
        )
        return guess @ _pose(change - 1)

    def _misses(self, pose: Floats) -> Floats:
        misses = []
        for outline in self.outlines:
            points = transformed(outline.to_camera @ pose, _CORNERS * self.size)
            misses.append((points[:, :2] / points[:, 2:] - outline.corners) * outline.focal_px)
        return np.ravel(misses)


def _pose(turn_and_shift: Floats) -> Floats:
    return rigid(cv2.Rodrigues(turn_and_shift[:3])[0], turn_and_shift[3:])
