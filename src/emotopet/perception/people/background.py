"""What each depth pixel shows when nobody is in front of it."""

import numpy as np

from emotopet.model.arrays import Flags, Floats
from emotopet.space.cameras import depth_tolerance

REVEAL_S = 0.1  # Seeing this long past the background proves that it was not the background.
SETTLE_S = 1.0  # Whatever stays in front for this long, and is no person, becomes background.
AVERAGING_S = 1.0
BLANK_SHARE = 0.01


class Background:
    """Starts as the first frame, and recedes as whoever stood in that frame moves away."""

    def __init__(self, depth: Floats) -> None:
        self._depth = depth.copy()
        self._differed_s = np.zeros_like(depth)

    @property
    def blank(self) -> bool:
        """Whether it has next to no readings."""
        return bool(np.count_nonzero(self._depth) < BLANK_SHARE * self._depth.size)

    def foreground(self, depth: Floats) -> Flags:
        """Find the pixels in front of the background, or where there has never been a reading."""
        nearer = depth < self._depth - depth_tolerance(self._depth)
        foreground: Flags = (depth > 0) & (nearer | (self._depth == 0))
        return foreground

    def learn(self, depth: Floats, people: Flags, dt: float) -> None:
        """Take in a frame, apart from the pixels that show people."""
        room = (depth > 0) & ~people
        change = depth - self._depth
        same = np.abs(change) < depth_tolerance(self._depth)
        self._depth += change * (room & same) * np.float32(min(1.0, dt / AVERAGING_S))

        # A dropout neither adds to the count nor clears it, so a flickering pixel is learnt too.
        self._differed_s += room * np.float32(dt)
        self._differed_s *= ~(same | people) | (depth == 0)
        settled = self._differed_s > np.where(change > 0, REVEAL_S, SETTLE_S)
        np.copyto(self._depth, depth, where=room & settled)
