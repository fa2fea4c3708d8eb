"""The Kinect's microphones, hearing each sound when it reaches them."""

import math
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike
from scipy import fft

from emotopet.model.arrays import Floats
from emotopet.model.sensors import NS_PER_S, AudioChunk
from emotopet.model.settings import KINECT_MICROPHONES
from emotopet.space.transforms import OPTICAL_TO_BODY, inverted, transformed

FRAME = "microphones"
SAMPLE_RATE = 16_000
CHUNK_SAMPLES = 640
NOISE_DBFS = -66.0
SOUND_M_PER_S = 343.0
FULL_SCALE = 32767
RINGING_SAMPLES = 64  # Room for a delay of part of a sample to ring in.


@dataclass(frozen=True, eq=False)
class _Arriving:
    first_sample: int
    samples: Floats
    source: str


class Microphones:
    """Four microphones at the camera, facing its way, giving one gapless stream."""

    def __init__(self, camera_to_room: Floats, chance: np.random.Generator) -> None:
        self.place(camera_to_room)
        self._chance = chance
        self._arriving: list[_Arriving] = []
        self._next_sample = 0

    def place(self, camera_to_room: Floats) -> None:
        """Follow the camera."""
        to_room = camera_to_room @ inverted(OPTICAL_TO_BODY)
        self._positions = transformed(to_room, np.reshape(KINECT_MICROPHONES, (-1, 3)))

    def play(self, t: float, wave: Floats, position: ArrayLike, source: str = "") -> None:
        """Start a sound, given as loud as it arrives. A named source cuts off its last sound."""
        distances = np.linalg.norm(self._positions - np.asarray(position), axis=1)
        arrivals = (t + distances / SOUND_M_PER_S) * SAMPLE_RATE
        first = math.floor(arrivals.min()) - RINGING_SAMPLES
        length = fft.next_fast_len(len(wave) + 3 * RINGING_SAMPLES)
        delays = np.exp(-2j * np.pi * np.outer(fft.rfftfreq(length), arrivals - first))
        samples = fft.irfft(fft.rfft(wave, length)[:, None] * delays, length, axis=0)
        for earlier in self._arriving:
            if source and earlier.source == source:
                earlier.samples[max(first - earlier.first_sample, 0) :] = 0
        self._arriving.append(_Arriving(first, samples, source))

    def record(self, t: float) -> list[tuple[float, AudioChunk]]:
        """Give each new chunk that is complete by time `t`, with the time of its end."""
        chunks = []
        while (end := self._next_sample + CHUNK_SAMPLES) / SAMPLE_RATE <= t:
            start, self._next_sample = self._next_sample, end
            shape = CHUNK_SAMPLES, len(self._positions)
            mix = self._chance.normal(0, 10 ** (NOISE_DBFS / 20), shape)
            for sound in self._arriving:
                if (offset := sound.first_sample - start) < CHUNK_SAMPLES:
                    part = sound.samples[max(-offset, 0) : CHUNK_SAMPLES - offset]
                    mix[max(offset, 0) :][: len(part)] += part
            self._arriving = [s for s in self._arriving if s.first_sample + len(s.samples) > end]
            samples = np.rint(mix.clip(-1, 1) * FULL_SCALE).astype(np.int16)
            stamp_ns = start * NS_PER_S // SAMPLE_RATE
            chunks.append(
                (end / SAMPLE_RATE, AudioChunk(stamp_ns, FRAME, SAMPLE_RATE, start, samples))
            )
        return chunks
