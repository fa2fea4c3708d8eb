"""Cuts a stream of audio chunks of any length into short, evenly spaced frames."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from emotopet.model.arrays import Floats
from emotopet.model.sensors import FULL_SCALE, NS_PER_S, AudioChunk

Spectra = NDArray[np.complexfloating[Any, Any]]

FRAME_S = 0.03  # Whole hops, so that a frame ends when a chunk of 10 ms does.
# A few lost chunks are spliced over, which costs less than losing the word around them.
LONGEST_GAP_S = 0.25


@dataclass(frozen=True, eq=False)
class Frame:
    """The latest `FRAME_S` of sound, as (channels, count) between -1 and 1, stamped at its end."""

    stamp_ns: int
    samples: Floats


class Framer:
    """Frames one unbroken stream, from its first chunk on."""

    def __init__(self, first: AudioChunk, *, hop_s: float) -> None:
        self.rate = first.sample_rate
        self.hop = round(hop_s * self.rate)
        self.length = round(FRAME_S * self.rate)
        self.frequencies: Floats = np.fft.rfftfreq(self.length, 1 / self.rate)
        self.end_ns = first.stamp_ns
        self._next_sample = first.first_sample
        self._pending: Floats = np.empty((first.samples.shape[1], 0))
        taper = np.hanning(self.length)
        self._taper = taper * np.sqrt(2 / (self.length * (taper @ taper)))

    def continues(self, chunk: AudioChunk) -> bool:
        """Say whether a chunk belongs to this stream, or comes after a break.

        Sample indices decide. Stamps are only passed on, so a clock that jumps does no harm.
        """
        lost = chunk.first_sample - self._next_sample
        alike = (chunk.sample_rate, chunk.samples.shape[1]) == (self.rate, len(self._pending))
        return alike and abs(lost) <= LONGEST_GAP_S * self.rate

    def cut(self, chunk: AudioChunk) -> Iterator[Frame]:
        """Give the frames that a chunk completes."""
        samples = np.concatenate([self._pending, chunk.samples.T / FULL_SCALE], axis=1)
        before = self._pending.shape[1]
        ends = range(self.length, samples.shape[1] + 1, self.hop)
        self._pending = samples[:, len(ends) * self.hop :]
        self._next_sample = chunk.first_sample + len(chunk.samples)
        self.end_ns = chunk.stamp_ns + len(chunk.samples) * NS_PER_S // self.rate
        return (
            Frame(
                chunk.stamp_ns + (end - before) * NS_PER_S // self.rate,
                samples[:, end - self.length : end],
            )
            for end in ends
        )

    def band(self, lowest_hz: float, highest_hz: float) -> slice:
        """Give the bins of a spectrum that lie in a band."""
        return slice(*np.searchsorted(self.frequencies, (lowest_hz, highest_hz)).tolist())

    def spectrum(self, frame: Frame) -> Spectra:
        """Give each channel's spectrum, scaled so that its bins' powers sum to the mean square."""
        return np.fft.rfft(frame.samples * self._taper)


def power_ratio(decibels: float) -> float:
    """Turn decibels into a ratio of powers."""
    return float(10 ** (decibels / 10))
