"""Makes one clean voice of an array's channels, and tells a voice from a noise."""

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from emotopet.model.arrays import Floats
from emotopet.perception.speech.engine import SAMPLE_RATE_HZ

RUMBLE_HZ = 80.0
# Sound crosses a one-metre array in this time.
LONGEST_DELAY_S = 0.003

PITCH_HZ = (70.0, 500.0)
PITCH_FRAME_S = 0.04
PITCH_HOP_S = 0.01
HARMONICS_HZ = (150.0, 2000.0)
# The spectrum's exponent. At the usual 2, one ringing resonance passes for a row of harmonics.
PEAKINESS = 1.5
# A vowel resembles itself one pitch period later by at least this correlation, for this long.
LEAST_PERIODICITY = 0.37
SHORTEST_VOWEL_S = 0.04
# As a share of the strongest frame. Anything fainter is hum or rounding in the pauses.
FAINTEST_VOWEL = 0.003


def focus(samples: Floats, rate: int) -> Floats:
    """Delay and sum (channels, count) towards the speaker, as mono at the engines' rate.

    The delays come from the utterance itself, by GCC-PHAT, so no geometry is needed.
    """
    count = round(samples.shape[1] * SAMPLE_RATE_HZ / rate)
    spectra = np.fft.rfft(samples)[:, : count // 2 + 1]
    frequencies = np.arange(spectra.shape[1]) * rate / samples.shape[1]
    # A gentle slope: a sharp edge would ring, and the ringing would pass for a pitch.
    spectra *= 1 - np.exp(-((frequencies / RUMBLE_HZ) ** 4))

    cross = spectra * spectra[np.linalg.norm(spectra, axis=1).argmax()].conj()
    fine = 4 * SAMPLE_RATE_HZ
    lags = np.arange(-round(LONGEST_DELAY_S * fine), round(LONGEST_DELAY_S * fine) + 1)
    likeness = np.fft.irfft(cross / (np.abs(cross) + 1e-12), 4 * count)[:, lags]
    delays = lags[likeness.argmax(axis=1)] / fine
    aligned = spectra * np.exp(2j * np.pi * delays[:, None] * frequencies)
    return np.fft.irfft(aligned.mean(axis=0), count) * SAMPLE_RATE_HZ / rate


def has_vowel(voice: Floats) -> bool:
    """Say whether any of a sound has a pitch like a voice's, which claps and hiss lack."""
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
    periodic = best > LEAST_PERIODICITY * np.maximum(strengths, FAINTEST_VOWEL * strengths.max())
    runs = sliding_window_view(periodic, round(SHORTEST_VOWEL_S / PITCH_HOP_S))
    return bool(runs.all(axis=1).any())
