"""The Kinect's microphones, hearing each sound and its echoes when they reach them."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike
from scipy import fft

from emotopet.model.arrays import Floats
from emotopet.model.microphones import KINECT_MICROPHONES
from emotopet.model.sensors import NS_PER_S, AudioChunk, as_samples
from emotopet.model.timing import random_stream
from emotopet.sim import echoes
from emotopet.sim.echoes import RINGING_SAMPLES, SAMPLE_RATE
from emotopet.sim.room import Room
from emotopet.space.transforms import OPTICAL_TO_BODY, inverted, transformed

FRAME = "microphones"
CHUNK_SAMPLES = 640
NOISE_DBFS = -66.0
MOST_AT_ONCE = 16  # Any further sound is lost in these.


@dataclass(frozen=True, eq=False)
class _Arriving:
    first_sample: int
    samples: Floats
    source: str


class Microphones:
    """An array at the camera, with x forward and y left, giving one gapless stream."""

    def __init__(self, room: Room, seed: int, array: ArrayLike = KINECT_MICROPHONES) -> None:
        self._array = np.reshape(array, (-1, 3))
        self.place(room.camera.pose)
        self._room = room
        self._hiss = random_stream(seed, "simulator", "hiss")
        self._scatter = random_stream(seed, "simulator", "echoes")
        self._arriving: list[_Arriving] = []
        self._next_sample = 0

    def place(self, camera_to_room: Floats) -> None:
        """Follow the camera."""
        to_room = camera_to_room @ inverted(OPTICAL_TO_BODY)
        self._positions = transformed(to_room, self._array)

    def play(self, t: float, wave: Floats, position: ArrayLike, source: str = "") -> None:
        """Start a sound, given as loud as it arrives. A named source cuts off its last sound."""
        room, first = self._room, round(t * SAMPLE_RATE) - RINGING_SAMPLES
        if sum(s.first_sample + len(s.samples) > first for s in self._arriving) >= MOST_AT_ONCE:
            return
        response = echoes.response(position, self._positions, room.size, room.rt60, self._scatter)
        # Not scipy.signal, whose import would hold up every start by a second.
        size = fft.next_fast_len(length := len(wave) + len(response) - 1, real=True)
        spectrum = fft.rfft(wave, size)[:, None] * fft.rfft(response, size, axis=0)
        samples = fft.irfft(spectrum, size, axis=0)[:length]
        samples *= np.abs(wave).max() / np.abs(samples).max()
        for earlier in self._arriving:
            if source and earlier.source == source:
                earlier.samples[max(first - earlier.first_sample, 0) :] = 0
        self._arriving.append(_Arriving(first, samples, source))

    def skip(self, t: float) -> None:
        """Leave a gap in the stream, up to time `t`."""
        self._next_sample = max(int(t * SAMPLE_RATE) - CHUNK_SAMPLES, self._next_sample)
        self._arriving.clear()

    def record(self, t: float) -> list[tuple[float, AudioChunk]]:
        """Give each new chunk that is complete by time `t`, with the time of its end."""
        chunks = []
        while (end := self._next_sample + CHUNK_SAMPLES) / SAMPLE_RATE <= t:
            start, self._next_sample = self._next_sample, end
            shape = CHUNK_SAMPLES, len(self._positions)
            mix = self._hiss.normal(0, 10 ** (NOISE_DBFS / 20), shape)
            for sound in self._arriving:
                if (offset := sound.first_sample - start) < CHUNK_SAMPLES:
                    part = sound.samples[max(-offset, 0) : CHUNK_SAMPLES - offset]
                    mix[max(offset, 0) :][: len(part)] += part
            self._arriving = [s for s in self._arriving if s.first_sample + len(s.samples) > end]
            samples = as_samples(mix)
            stamp_ns = start * NS_PER_S // SAMPLE_RATE
            chunks.append(
                (end / SAMPLE_RATE, AudioChunk(stamp_ns, FRAME, SAMPLE_RATE, start, samples))
            )
        return chunks
