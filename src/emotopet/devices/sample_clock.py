"""Says when a device's samples were taken, and how many it lost."""

import math

DRIFT = 0.001  # A device's crystal is within this share of its stated rate.
# Samples that keep coming this late, for this long, follow a loss that the device did not admit.
LATE_S, LATE_FOR_S = 0.1, 0.5


class SampleClock:
    """Follows the earliest that samples ever arrive, since scheduling can only delay them."""

    def __init__(self, rate: int) -> None:
        self._rate = rate
        self._next_sample = 0
        self._origin = math.inf  # When sample 0 was taken.
        self._broken = False
        self._late_s = 0.0

    @property
    def reached(self) -> float:
        """The time of the end of the last block."""
        return self._origin + self._next_sample / self._rate

    def interrupt(self) -> None:
        """Note that samples were lost. The next block shows how many."""
        self._broken = self._next_sample > 0

    def place(self, count: int, ended_by: float) -> tuple[int, float]:
        """Give the index and the time of a block's first sample. It was whole by `ended_by`."""
        seconds = count / self._rate
        lateness = ended_by - seconds - self.reached
        self._late_s = self._late_s + seconds if lateness > LATE_S else 0.0
        if self._broken or self._late_s > LATE_FOR_S:
            self._next_sample += max(round(lateness * self._rate), 1)
            self._broken, self._late_s = False, 0.0
        first = self._next_sample
        self._next_sample += count
        self._origin = min(
            self._origin + DRIFT * seconds, ended_by - self._next_sample / self._rate
        )
        return first, self._origin + first / self._rate
