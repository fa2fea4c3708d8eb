"""Tells a voice from a noise, by its pitch."""

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from emotopet.model.arrays import Floats
from emotopet.perception.speech.engine import SAMPLE_RATE_HZ

PITCH_HZ = (70.0, 500.0)
PITCH_FRAME_S = 0.04
PITCH_HOP_S = 0.01
HARMONICS_HZ = (150.0, 2000.0)
# The spectrum's exponent. At the usual 2, one ringing resonance passes for a row of harmonics.
PEAKINESS = 1.5
SHORTEST_VOWEL_S = 0.04
# As a share of the strongest frame. Anything fainter is hum or rounding in the pauses.
FAINTEST_VOWEL = 0.003


def periodicity(voice: Floats) -> float:
    """Give how well a sound's best vowel matches itself a pitch period later, from 0 to 1."""
    length = round(PITCH_FRAME_S * SAMPLE_RATE_HZ)
    taper = np.hanning(length)
    frames = sliding_window_view(voice, length)[:: round(PITCH_HOP_S * SAMPLE_RATE_HZ)]
    frequencies = np.fft.rfftfreq(2 * length, 1 / SAMPLE_RATE_HZ)
    band = (frequencies > HARMONICS_HZ[0]) & (frequencies < HARMONICS_HZ[1])
    lags = slice(*(round(SAMPLE_RATE_HZ / pitch) for pitch in reversed(PITCH_HZ)))
    likeness = np.fft.irfft(np.abs(np.fft.rfft(frames * taper, 2 * length)) ** PEAKINESS * band)
    tapered = np.fft.irfft(np.abs(np.fft.rfft(taper, 2 * length)) ** 2)
    best = (likeness[:, lags] * tapered[0] / tapered[lags]).max(axis=1)
    strengths = likeness[:, 0]
    periodic = best / np.maximum(strengths, FAINTEST_VOWEL * strengths.max() + np.finfo(float).tiny)
    runs = sliding_window_view(periodic, round(SHORTEST_VOWEL_S / PITCH_HOP_S))
    return float(runs.min(axis=1).max())
