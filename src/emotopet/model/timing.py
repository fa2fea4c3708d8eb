"""Time and chance as arguments: throttling by a given clock, and named random streams."""

import zlib

import numpy as np

LEAST_JUMP_NS, RECENT_NS = 10**9, 60 * 10**9


class Throttle:
    """Lets work through at a steady rate. Time running backwards starts it afresh."""

    def __init__(self, rate_hz: float) -> None:
        self._period = 1 / rate_hz
        self._next: float | None = None

    def due(self, now: float) -> bool:
        """Say whether it is time, and if so count the work as done."""
        # Input that arrives at exactly our rate jitters, and must not lose every other frame.
        slack = self._period / 10
        if self._next is None or abs(now - self._next) > self._period + slack:
            self._next = now
        if now < self._next - slack:
            return False
        self._next += self._period
        return True


def random_stream(seed: int, *purpose: str) -> np.random.Generator:
    """Make a generator for one purpose, so that using one stream never reshuffles another."""
    return np.random.default_rng([seed, *(zlib.crc32(word.encode()) for word in purpose)])


class Stopwatch:
    """Measures the time between calls. A jump, either way, counts as no more than a short step."""

    def __init__(self, longest_s: float) -> None:
        self._longest = longest_s
        self._last: float | None = None

    def lap(self, now: float) -> float:
        """Give the seconds since the last call."""
        elapsed = 0.0 if self._last is None else now - self._last
        self._last = now
        return min(max(elapsed, 0.0), self._longest)


class Calendar:
    """Gives dates as they would be had the machine's clock never been set."""

    def __init__(self, now_ns: int, steady_ns: int) -> None:
        self._skew_ns, self._jumped_ns = now_ns - steady_ns, 0

    def date_ns(self, then_ns: int, now_ns: int, steady_ns: int) -> int:
        """Correct a recent date. One from before a large jump counts as now."""
        if abs(jump_ns := now_ns - steady_ns - self._skew_ns - self._jumped_ns) > LEAST_JUMP_NS:
            self._jumped_ns += jump_ns
        return (then_ns if 0 <= now_ns - then_ns < RECENT_NS else now_ns) - self._jumped_ns
