"""Voice activity detection: cuts stretches of speech out of a stream."""

from collections import deque
from dataclasses import dataclass

import numpy as np

from emotopet.model.arrays import Floats
from emotopet.model.sensors import AudioChunk
from emotopet.perception.sound.frames import Frame, Framer, power_ratio
from emotopet.perception.sound.onsets import BACKGROUND_S, History
from emotopet.perception.speech.beam import VOWEL_BAND_HZ

HOP_S = 0.02
SPEECH_DB = 7.0
# Whatever is this far under an utterance's loudest moment is its echo, or breath.
ECHO_DB = 30.0
CLOSING_PAUSE_S = 0.3
# Kept before the first vowel, for a weak consonant such as the s of "stop".
LEAD_S = 0.26
SHORTEST_S = 0.08
LONGEST_COMMAND_S = 4.0


@dataclass(frozen=True, eq=False)
class Stretch:
    """Sound between two pauses, as (channels, count), stamped when it was known to be over."""

    stamp_ns: int
    rate: int
    samples: Floats
    too_long: bool


class ActivityDetector:
    """Finds the stretches of one unbroken stream.

    Earlier frames are judged again as the background becomes known, so speech may start at once.
    """

    def __init__(self, first: AudioChunk) -> None:
        self.framer = Framer(first, hop_s=HOP_S)
        self._band = self.framer.band(*VOWEL_BAND_HZ)
        self._powers = History(_hops(BACKGROUND_S))
        self._audio: deque[Floats] = deque(maxlen=_hops(BACKGROUND_S))
        self._unjudged = 0

    def hear(self, chunk: AudioChunk) -> list[Stretch]:
        """Give the stretches that end in a chunk."""
        return [stretch for frame in self.framer.cut(chunk) for stretch in self._step(frame)]

    def finish(self) -> list[Stretch]:
        """Give the stretch that the end of the stream cut short, if any."""
        return self._close(self.framer.end_ns, pause=0) if self._unjudged else []

    def _step(self, frame: Frame) -> list[Stretch]:
        spectra = self.framer.spectrum(frame)[:, self._band]
        self._powers.add(float(np.vdot(spectra, spectra).real) / len(spectra))
        self._audio.append(frame.samples[:, -self.framer.hop :])
        self._unjudged = min(self._unjudged + 1, len(self._audio))
        return self._close(frame.stamp_ns, pause=_hops(CLOSING_PAUSE_S))

    def _close(self, stamp_ns: int, *, pause: int) -> list[Stretch]:
        powers = self._powers.values[-self._unjudged :]
        loudest = powers.max()
        least = max(
            power_ratio(SPEECH_DB) * self._powers.background(), loudest / power_ratio(ECHO_DB)
        )
        if loudest <= least:
            return []
        # How many frames ago each active frame began.
        ages = len(powers) - np.flatnonzero(powers > least)
        if ages[-1] <= pause:
            return []
        self._unjudged = 0
        if len(ages) < _hops(SHORTEST_S):
            return []
        samples = np.concatenate(list(self._audio)[-ages[0] - _hops(LEAD_S) :], axis=1)
        too_long = bool(ages[0] - ages[-1] > _hops(LONGEST_COMMAND_S))
        return [Stretch(stamp_ns, self.framer.rate, samples, too_long)]


def _hops(seconds: float) -> int:
    return round(seconds / HOP_S)
