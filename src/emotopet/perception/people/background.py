"""What each depth pixel shows when nobody is in front of it."""

import cv2
import numpy as np

from emotopet.model.arrays import Flags, Floats
from emotopet.perception.people.patches import step_height

UNSEEN_M = 30.0  # Stands for a pixel that has never had a reading: anything is in front of it.
REVEAL_S = 0.1  # Seeing this long past the background proves that it was not the background.
SETTLE_S = 0.3  # Whatever stays in front for this long, and is no person, becomes background.
AVERAGING_S = 4.0
FIRST_WEIGHT_S = 0.15  # What the first guess of a pixel's noise is worth.
DEVIATIONS = 5.0  # Mean absolute deviations that noise does not reach.
RIM_SHARE = 0.7  # Of the tolerance. Next to a person, this much nearer is more of them.
UNCOVERED_M = 0.18  # A body does not draw back this far between two frames.
VOUCHED_S = 1.0
HOLE_PIXELS = 15
TILES = (8, 6)
CHANGED_SHARE = 0.1  # Of a tile.
LEAST_TILES = 8
_SQUARE = np.ones((3, 3), np.uint8)


def resolution(depth: Floats) -> Floats:
    """Give the least difference in depth that means anything, in metres.

    A Kinect's readings come in steps of 2.9 mm times the square of the range.
    """
    return 0.006 + 0.0032 * depth * depth


class Background:
    """Each pixel's depth and its noise. It starts as the first frame, with whoever is in that."""

    def __init__(self, depth: Floats) -> None:
        # A shadow or a head of hair gives no reading, and most likely hides what is around it.
        around = cv2.dilate(depth, np.ones((HOLE_PIXELS, HOLE_PIXELS), np.uint8))
        self.depth = np.where(depth > 0, depth, np.where(around > 0, around, np.float32(UNSEEN_M)))
        self._unread: Flags = depth == 0
        self._noise = resolution(self.depth) * np.float32(2 / DEVIATIONS)
        self._differed_s = np.zeros_like(depth)
        # The farthest reading of each pixel that is only a guess.
        self._farthest = np.zeros_like(depth)
        self._age_s, self._vouched_s = FIRST_WEIGHT_S, 0.0
        self._measure()

    def outdated(self, depth: Floats, people: Flags) -> bool:
        """Say whether it differs all over, as after a bump, or blank frames from a cold camera."""
        some = np.s_[::3, ::3]
        room = (depth[some] > 0) & ~people[some]
        changed = room & (np.abs(depth[some] - self.depth[some]) > self.tolerance[some])
        changes, readings, peopled = (
            cv2.resize(image.astype(np.float32), TILES, interpolation=cv2.INTER_AREA)
            for image in (changed, room, people[some])
        )
        telling = (readings > CHANGED_SHARE) & (peopled == 0)
        changed_tiles = np.count_nonzero(telling & (changes > CHANGED_SHARE * readings))
        return bool(changed_tiles > max(np.count_nonzero(telling) / 2, LEAST_TILES))

    def foreground(self, depth: Floats, people: Flags) -> Flags:
        """Find the pixels in front of it. Less will do where there were people a moment ago."""
        in_front = (depth < self._limit) | people & (depth < self.rim)
        # A pixel on the outline of furniture flickers between it and what is behind.
        flicker = self._outlines & (cv2.absdiff(depth, self._nearest) < self.tolerance)
        return (depth > 0) & in_front & ~flicker

    def vacated(self, depth: Floats) -> Flags:
        """Find the pixels in which the camera sees past it, other than by an outline's flicker."""
        seen = self.depth * (self.depth < UNSEEN_M)
        past: Flags = depth > cv2.dilate(seen, _SQUARE) + self.tolerance
        # Dark furniture is full of holes. Nothing has left one whose depth was only filled in.
        return (seen > 0) & ~self._unread & past

    @property
    def doubtful(self) -> Flags:
        """The pixels that are still only a guess, long after someone was seen to be alive there."""
        return self._farthest > (0 if self._vouched_s <= 0 else UNSEEN_M)

    def guess(self, pixels: Flags, behind: Floats) -> None:
        """Suppose that some pixels show a person, with something else behind."""
        np.copyto(self._farthest, self.depth, where=pixels)
        np.copyto(self.depth, behind, where=pixels)
        self._vouched_s = VOUCHED_S
        self._measure()

    def absorb(self, pixels: Flags, depth: Floats) -> None:
        """Take some pixels of a frame to be part of the room."""
        np.copyto(self.depth, depth, where=pixels)
        self._farthest[pixels] = 0
        self._measure()

    def learn(self, depth: Floats, people: Flags, dt: float) -> None:
        """Take in a frame, apart from the pixels that show people."""
        # The rim of a hand on a desk is within the noise, and must not wear the desk away.
        shielded = cv2.dilate(people.view(np.uint8), _SQUARE).view(bool)
        change = depth - self.depth
        size = np.abs(change)
        room = (depth > 0) & (~shielded | (change > self.tolerance))
        same = room & (size < self.tolerance)
        self._unread &= ~same
        self._age_s = min(self._age_s + dt, AVERAGING_S)
        weight = same * np.float32(dt / self._age_s)
        self.depth += weight * change
        self._noise += weight * (size - self._noise)

        self._vouched_s -= dt
        if self._farthest.any():
            self._check_guesses(depth)

        # A dropout neither adds to the count nor clears it, so a flickering pixel is learnt too.
        differs = room & ~same
        self._differed_s += differs * np.float32(dt)
        self._differed_s *= differs | (depth == 0)
        waited = self._differed_s > SETTLE_S
        settled = np.flatnonzero(differs & (waited | (change > 0) & (self._differed_s > REVEAL_S)))
        fresh = depth.ravel()[settled]
        self.depth.ravel()[settled] = fresh
        self._noise.ravel()[settled] = resolution(fresh) / DEVIATIONS
        self._differed_s.ravel()[settled] = self._farthest.ravel()[settled] = 0
        self._measure()

    def _check_guesses(self, depth: Floats) -> None:
        """Take what a person suddenly uncovers for the truth about what was behind them."""
        guessed = (self._farthest > 0) & (depth > 0)
        uncovered = guessed & (depth > self._farthest + UNCOVERED_M)
        np.copyto(self.depth, depth, where=uncovered)
        np.copyto(self._farthest, np.maximum(depth, self._farthest) * ~uncovered, where=guessed)

    def _measure(self) -> None:
        tolerance = cv2.magnitude(resolution(self.depth), DEVIATIONS * self._noise)
        self.tolerance: Floats = np.asarray(tolerance)
        self._limit = self.depth - self.tolerance
        self.rim: Floats = self.depth - RIM_SHARE * self.tolerance
        self._nearest: Floats = np.asarray(cv2.erode(self.depth, _SQUARE))
        self._outlines = self.depth - self._nearest > step_height(self._nearest)
