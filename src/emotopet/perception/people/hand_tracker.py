"""Gives one person's hands their velocities."""

from collections.abc import Sequence

import numpy as np
from scipy.optimize import linear_sum_assignment
from scipy.spatial.distance import cdist

from emotopet.model.arrays import Floats, as_point
from emotopet.model.percepts import Hand
from emotopet.perception.people.hands import Fingertip

FASTEST_M_S = 6.0
JITTER_M = 0.07
SMOOTHING_S = 0.05
EMPTIED_SHARE = 0.4  # Of the way that a hand seems to have moved.


class HandTracker:
    """Pairs each frame's hands with the last's."""

    def __init__(self) -> None:
        self._before: list[tuple[Fingertip, Floats]] = []
        self._surface: Floats = np.empty((0, 3))

    def expected(self, dt: float) -> list[Floats]:
        """Give where the fingertips should be after some time."""
        return [hand.tip + velocity * dt for hand, velocity in self._before]

    def follow(self, hands: Sequence[Fingertip], surface: Floats, dt: float) -> tuple[Hand, ...]:
        """Take in the hands in a new frame, with all of the person's surface."""
        velocities = np.zeros((len(hands), 3))
        if hands and self._before and dt > 0:
            expected = [old.middle + velocity * dt for old, velocity in self._before]
            misses = cdist([hand.middle for hand in hands], expected)
            for new, old in zip(*linear_sum_assignment(misses), strict=True):
                before, velocity = self._before[old]
                if self._travelled(before, hands[new], surface, dt):
                    measured = (hands[new].middle - before.middle) / dt
                    velocities[new] = measured + (velocity - measured) * np.exp(-dt / SMOOTHING_S)
        self._before, self._surface = list(zip(hands, velocities, strict=True)), surface
        return tuple(Hand(as_point(h.middle), as_point(v)) for h, v in self._before)

    def _travelled(self, old: Fingertip, new: Fingertip, surface: Floats, dt: float) -> bool:
        """Tell a hand that moved from a guess that jumped to another part of a still body.

        A hand that really moves is where no part of the body was, or leaves a place empty.
        """
        distance = np.linalg.norm(new.middle - old.middle)
        if not JITTER_M < distance < FASTEST_M_S * dt:
            return bool(distance <= JITTER_M)
        entered = cdist([new.tip], self._surface).min()
        left = cdist([old.tip], surface).min()
        return bool(max(entered, left) > EMPTIED_SHARE * distance)
