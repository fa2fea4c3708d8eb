"""Which directions an array of microphones can tell apart."""

import math

import numpy as np

from emotopet.model.arrays import Floats

STEP_DEG = 3.0
THICKNESS_M = 0.003  # An array that is thinner than this along an axis is flat along it.


class Geometry:
    """An array's microphones about their centre, and the grid of directions to try.

    Seen from above, some arrays are a line. They hear a sound and its mirror image alike, so only
    the half in front of the line is tried: `front_deg` is the middle of that half.
    """

    def __init__(self, microphones: Floats) -> None:
        self.offsets: Floats = microphones - microphones.mean(axis=0)
        self.front_deg: float | None = None
        self.azimuths_deg: Floats = np.arange(-180, 180, STEP_DEG)
        match _spanning_axes(self.offsets[:, :2]).tolist():
            case []:
                self.azimuths_deg = np.empty(0)
            case [[x, y]]:
                # A line along x has no front, and reports its left.
                self.front_deg = 90 - round(math.degrees(math.atan2(-y, x)), 6) % 180
                self.azimuths_deg = self.front_deg + np.arange(-90, 90 + STEP_DEG, STEP_DEG)

        # A line tells no elevations apart, and a level array not up from down.
        self._axes = _spanning_axes(self.offsets)
        level = np.ptp(self.offsets[:, 2]) < THICKNESS_M
        self.elevations_deg: Floats = np.arange(0.0, 61, 30) if level else np.arange(-45.0, 61, 15)
        if len(self._axes) <= 1:
            self.elevations_deg = np.zeros(1)

    def heard_from(self, point: Floats) -> float:
        """Give the azimuth that a sound from a point is given, but on the point's own side."""
        x, y, z = point
        azimuth = math.atan2(y, x)
        if self.front_deg is None or len(self._axes) > 1:
            return math.degrees(azimuth)
        # A line measures only the angle to itself, so what is high or low seems nearer the middle.
        front = math.radians(self.front_deg)
        aside = math.asin(math.sin(azimuth - front) * math.cos(math.atan2(z, math.hypot(x, y))))
        ahead = wrapped(math.degrees(front + aside))
        return ahead if math.cos(azimuth - front) >= 0 else self.mirrored(ahead)

    def mirrored(self, azimuth_deg: float) -> float:
        """Give the other azimuth that sounds the same, or else this one."""
        if self.front_deg is None:
            return azimuth_deg
        return wrapped(2 * self.front_deg + 180 - azimuth_deg)


def wrapped(degrees: float) -> float:
    """Bring an angle between -180 and 180."""
    return (degrees + 180) % 360 - 180


def _spanning_axes(offsets: Floats) -> Floats:
    """Give the axes along which the microphones are spread out, the longest first."""
    axes = np.linalg.svd(offsets, full_matrices=False)[2]
    return np.asarray(axes[np.ptp(offsets @ axes.T, axis=0) > THICKNESS_M])
