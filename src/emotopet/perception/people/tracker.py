"""Follows figures from frame to frame, and decides which of them are people."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import count

import numpy as np
from scipy.optimize import linear_sum_assignment

from emotopet.model.arrays import Floats
from emotopet.perception.people.figures import Figure

LONGEST_STEP_M = 0.8  # Between two sightings of one figure.
LOST_AFTER_S = 1.0
CONFIRM_S = 0.15  # Noise does not last this long in one piece.
MOVED_M = 0.05
FURNITURE_AFTER_S = 45.0  # A figure that keeps still for this long is taken for part of the room.


@dataclass
class Track:
    """One figure over time. It has an `id` once it has lasted long enough to be a person."""

    figure: Figure
    resting_place: Floats
    id: int | None = None
    seen_s: float = 0.0
    unseen_s: float = 0.0
    still_s: float = 0.0

    def follow(self, figure: Figure, dt: float) -> None:
        """Take in the newest sighting."""
        self.figure, self.unseen_s = figure, 0.0
        self.seen_s += dt
        self.still_s += dt
        if np.linalg.norm(figure.centre - self.resting_place) > MOVED_M:
            self.resting_place, self.still_s = figure.centre, 0.0


class Tracker:
    """Matches each frame's figures to the nearest tracks."""

    def __init__(self) -> None:
        self._tracks: list[Track] = []
        self._ids = count(1)

    def update(self, figures: Sequence[Figure], dt: float) -> list[Track]:
        """Give the tracks that are in view now, and have not become furniture."""
        for track in self._tracks:
            track.unseen_s += dt
        self._tracks = [track for track in self._tracks if track.unseen_s < LOST_AFTER_S]

        matches = self._match(figures)
        in_view = []
        for index, figure in enumerate(figures):
            if index not in matches:
                matches[index] = Track(figure, figure.centre)
                self._tracks.append(matches[index])
            else:
                matches[index].follow(figure, dt)
            in_view.append(matches[index])
        for track in in_view:
            if track.id is None and track.seen_s >= CONFIRM_S:
                track.id = next(self._ids)
        return [track for track in in_view if track.still_s < FURNITURE_AFTER_S]

    def _match(self, figures: Sequence[Figure]) -> dict[int, Track]:
        new = np.reshape([figure.centre for figure in figures], (-1, 1, 3))
        old = np.reshape([track.figure.centre for track in self._tracks], (1, -1, 3))
        distances = np.linalg.norm(new - old, axis=-1)
        pairs = zip(*linear_sum_assignment(np.minimum(distances, LONGEST_STEP_M)), strict=True)
        return {i: self._tracks[j] for i, j in pairs if distances[i, j] < LONGEST_STEP_M}
