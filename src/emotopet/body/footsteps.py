"""Where the paws go. One that is down stays put in `world`. Places on the ground are x + iy."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from emotopet.body.anatomy import Gait

MOVING_M_PER_S = 0.03
COMFORT_M = 0.012  # A paw this near its place does not bother to step.
STRETCH_M = 0.085  # One this far away steps out of turn.
QUICKEST, SLOWEST = 0.45, 1.45  # A step's duration, as a share of the gait's own.
FULL_STEP_M = 0.08  # Shorter steps are lifted less.
CURL_PER_M = 28.0  # Radians that a paw droops for each metre that it is lifted.


def gait_at(gaits: Sequence[Gait], speed: float) -> Gait:
    """Blend the two gaits whose speeds are nearest."""
    position = float(np.interp(speed, [gait.speed for gait in gaits], range(len(gaits))))
    slower, faster = gaits[math.floor(position)], gaits[math.ceil(position)]
    share = position % 1
    return Gait(*(a + (b - a) * share for a, b in zip(slower, faster, strict=True)))


@dataclass
class Paw:
    """One paw. `swing` runs from 0 to 1 through a step, and is None while the paw is down."""

    place: complex
    height: float = 0.0
    swing: float | None = None
    origin: complex = 0j
    swing_s: float = 0.0

    @property
    def curl(self) -> float:
        """How far the toes point down, in radians."""
        return self.height * CURL_PER_M * (1 - (self.swing or 0.0))


class Footsteps:
    """Four paws that take turns to keep up with their homes under the body."""

    def __init__(self, homes: Sequence[complex]) -> None:
        self.paws = [Paw(home) for home in homes]
        self.strides = 0.0

    def advance(self, dt: float, homes: Sequence[complex], velocity: complex, gait: Gait) -> None:
        """Move on by a time much shorter than a step."""
        self.strides += dt * gait.stride_hz
        swing_s, stance_s = (1 - gait.duty) / gait.stride_hz, gait.duty / gait.stride_hz
        turns = (gait.fore_left, gait.fore_right, gait.hind_left, gait.hind_right)
        for paw, home, turn in zip(self.paws, homes, turns, strict=True):
            if paw.swing is None:
                # Each step is timed to land on the gait's beat, however late or early it begins.
                landing_s = (turn + 1 - gait.duty - self.strides) % 1 / gait.stride_hz
                strain = abs(home - paw.place)
                restless = strain > COMFORT_M or abs(velocity) > MOVING_M_PER_S
                if strain > STRETCH_M or (restless and QUICKEST < landing_s / swing_s <= 1):
                    on_beat = QUICKEST < landing_s / swing_s < SLOWEST
                    paw.swing_s = landing_s if on_beat else QUICKEST * swing_s
                    paw.swing, paw.origin = 0.0, paw.place
            if paw.swing is not None:
                share = dt / paw.swing_s
                progress = paw.swing + share if paw.swing + 1.5 * share < 1 else 1.0
                # It lands as far ahead of its home as it will be behind when it next lifts.
                target = home + velocity * ((1 - progress) * paw.swing_s + stance_s / 2)
                _swing(paw, progress, target, gait.lift)

    def carry(self, homes: Sequence[complex], travel: complex, share: float) -> None:
        """Take the paws through the air with the body, and a share of the way to their homes."""
        for paw, home in zip(self.paws, homes, strict=True):
            paw.place += travel + (home - paw.place - travel) * share
            paw.height *= 1 - share
            paw.swing = None


def _swing(paw: Paw, progress: float, target: complex, lift: float) -> None:
    step = target - paw.origin
    paw.place = paw.origin + step * (1 - math.cos(math.pi * progress)) / 2
    paw.height = lift * min(abs(step) / FULL_STEP_M, 1.0) * math.sin(math.pi * progress)
    paw.swing = progress
    if progress == 1:
        paw.swing, paw.height = None, 0.0
