"""What a depth frame says about time, motion and which way is up."""

import math
from collections import deque
from dataclasses import dataclass

import cv2
import numpy as np

from emotopet.model.arrays import Flags, Floats
from emotopet.model.sensors import NS_PER_S, DepthFrame
from emotopet.model.timing import Stopwatch
from emotopet.perception.people.background import resolution

MOTION_S = 0.2  # Motion is judged against the frame this long before.
DART_S = 0.1  # Speed is, against this one.
MOTION_STEPS = 3  # Of the camera's resolution.
FRAME_S = (0.002, 0.5)  # The least and the most time between two frames.
IMAGE_UP = np.array([0.0, -1.0, 0.0])
_SQUARE = np.ones((3, 3), np.uint8)


@dataclass(frozen=True, eq=False)
class Moment:
    """One frame at the working size.

    `arrived` is the pixels that something has just moved into, and `earlier` is the frame of
    `earlier_s` ago. `up` is in the optical frame, and `floor` is the floor's height along it, or
    minus infinity until the room is known.
    """

    frame: DepthFrame
    age_s: float
    dt: float
    earlier: DepthFrame
    earlier_s: float
    arrived: Flags
    up: Floats
    floor: float


class Moments:
    """Compares each frame of one camera with those before it."""

    def __init__(self) -> None:
        self._stopwatch = Stopwatch(FRAME_S[1])
        self._recent: deque[tuple[float, DepthFrame]] = deque()

    def take(self, frame: DepthFrame, camera_to_world: Floats | None, now: float) -> Moment:
        """Take in a frame."""
        dt, age_s = self._stopwatch.lap(now), 0.0
        if self._recent:
            age_s, last = self._recent[-1]
            # Frames that queue up arrive in a burst, so sane stamps time a speed better.
            stamped = (frame.stamp_ns - last.stamp_ns) / NS_PER_S
            dt = stamped if FRAME_S[0] < stamped < FRAME_S[1] else max(dt, FRAME_S[0])
        age_s += dt
        while len(self._recent) > 1 and age_s - self._recent[1][0] >= MOTION_S:
            self._recent.popleft()
        self._recent.append((age_s, frame))

        # Outlines wobble by a pixel, so a mover must be nearer than all that was around there.
        depth, before = frame.depth, cv2.erode(self._recent[0][1].depth, _SQUARE)
        arrived = (depth > 0) & (before - depth > MOTION_STEPS * resolution(depth))
        then_s, earlier = min(
            self._recent, key=lambda one: abs(age_s - one[0] - DART_S) + (one[1] is frame)
        )
        up, floor = IMAGE_UP, -math.inf
        if camera_to_world is not None:
            up, floor = camera_to_world[2, :3], -camera_to_world[2, 3]
        return Moment(
            frame, age_s, dt, earlier, max(age_s - then_s, FRAME_S[0]), arrived, up, floor
        )
