"""Steers an array at whoever is speaking, to make one clean voice of its channels.

The delays come from the utterance itself, so the array's geometry is not needed.
"""

import numpy as np
from scipy import fft
from scipy.signal import istft, lfilter, resample, stft

from emotopet.model.arrays import Floats
from emotopet.perception.sound.frames import Spectra
from emotopet.perception.speech.engine import SAMPLE_RATE_HZ

RUMBLE_HZ = 80.0
FRAME, OVERLAP = 512, 384  # In samples.
VOWEL_BAND_HZ = (200.0, 3500.0)
LONGEST_DELAY_S = 0.003  # Sound crosses a one-metre array in this time.
FINENESS = 4  # Of a delay, in steps to a sample.

# The quietest frames show the noise, and the echoes that are dying away.
QUIET_SHARE = 0.4
# A bin tells of the speaker by how far it rises over both. A fan never does.
ECHO_FRAMES = 7
OVER_ECHO, OVER_NOISE = 3.0, 8.0
# Uncorrelated noise that is assumed as well, so that a small error does not cancel the voice.
LOADING = 0.1
_TINY = 1e-20


def focus(samples: Floats, rate: int) -> Floats:
    """Turn (channels, count) into mono at the engines' rate."""
    count = round(samples.shape[1] * SAMPLE_RATE_HZ / rate)
    if rate != SAMPLE_RATE_HZ:
        samples = resample(samples, count, axis=1)
    voice = samples[0] if len(samples) == 1 else _steered(samples)
    # A gentle slope: a sharp edge would ring, and the ringing would pass for a pitch.
    passed = 1 - np.exp(-((fft.rfftfreq(count, 1 / SAMPLE_RATE_HZ) / RUMBLE_HZ) ** 4))
    return np.asarray(fft.irfft(fft.rfft(voice, count) * passed, count))


def _steered(samples: Floats) -> Floats:
    """Pass the speaker's direction unchanged, with the least of the noise: an MVDR beamformer."""
    hertz, _, spectra = stft(samples, SAMPLE_RATE_HZ, nperseg=FRAME, noverlap=OVERLAP)
    spectra = spectra.swapaxes(0, 1)
    powers = (np.abs(spectra) ** 2).mean(axis=1)
    lowest, highest = np.searchsorted(hertz, VOWEL_BAND_HZ)
    loudness = powers[lowest:highest].sum(axis=0)
    quiet = loudness <= np.quantile(loudness, QUIET_SHARE)

    echo = lfilter([0, 1], [ECHO_FRAMES, 1 - ECHO_FRAMES], powers)
    masked = np.maximum(OVER_ECHO * echo, OVER_NOISE * powers[:, quiet].mean(axis=1, keepdims=True))
    weights = np.maximum(1 - masked / (powers + _TINY), 0)
    weights[:lowest] = 0
    delays = _delays(spectra, weights, int(samples.std(axis=1).argmax()))
    wave = np.exp(-2j * np.pi * hertz[:, None] * delays)

    noise = spectra[..., quiet] @ spectra[..., quiet].conj().swapaxes(1, 2)
    noise /= np.trace(noise, axis1=1, axis2=2)[:, None, None] / len(samples) + _TINY
    beam = np.linalg.solve(noise + LOADING * np.eye(len(samples)), wave[..., None])[..., 0]
    beam /= (wave.conj() * beam).sum(axis=1, keepdims=True)
    heard = np.einsum("fm,fmt->ft", beam.conj(), spectra)
    return np.asarray(istft(heard, nperseg=FRAME, noverlap=OVERLAP)[1])


def _delays(spectra: Spectra, weights: Floats, reference: int) -> Floats:
    """Give each channel's delay in seconds, by GCC-PHAT, from (bins, channels, frames)."""
    cross = spectra * spectra[:, [reference]].conj()
    phases = (weights[:, None] * cross / (np.abs(cross) + _TINY)).sum(axis=2)
    most = round(LONGEST_DELAY_S * SAMPLE_RATE_HZ * FINENESS)
    lags = np.arange(-most, most + 1)
    likeness = fft.irfft(phases, FINENESS * FRAME, axis=0)[lags]
    return np.asarray(lags[likeness.argmax(axis=0)] / (FINENESS * SAMPLE_RATE_HZ))
