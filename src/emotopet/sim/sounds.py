"""The owner's voice, claps and bangs, each as loud as it reaches the microphones."""

from functools import lru_cache
from typing import Literal

import numpy as np
from scipy import fft

from emotopet.model import flite
from emotopet.model.arrays import Floats
from emotopet.model.errors import InputError
from emotopet.model.sensors import AudioChunk
from emotopet.sim.echoes import SAMPLE_RATE

VOICE_PEAK_DBFS = -22.0
BANG_PEAK_DBFS = -3.0
SILENCE = 0.01  # Of full scale, in what flite writes.
LEAD_IN_S = 0.05
MOST_CHARACTERS = 100
LONGEST_SPEECH_S = 8.0
NO_MICROPHONES = "This place has no microphones. Type the words instead."
TOO_LONG = f"The owner says at most {MOST_CHARACTERS} characters at a time."

Voice = Literal["slt", "rms", "awb"]  # Those of flite's voices that speak any text at 16 kHz.


def pronounceable(text: str) -> bool:
    """Say whether flite could make anything of some text."""
    return any(map(str.isalnum, flite.latin(text)))


@lru_cache(maxsize=64)
def speech(text: str, voice: Voice) -> Floats:
    """Say some text with flite."""
    if len(text) > MOST_CHARACTERS:
        raise InputError(TOO_LONG)
    unpronounceable = f"The owner cannot pronounce {text!r}. Use Latin letters."
    if not pronounceable(text):
        raise InputError(unpronounceable)
    try:
        samples, _ = flite.spoken(text, voice)
    except InputError as error:
        raise InputError(f"The owner is mute, because {error}") from error
    voiced = np.flatnonzero(np.abs(samples) > SILENCE)
    if not len(voiced):
        raise InputError(unpronounceable)
    lead = round(LEAD_IN_S * SAMPLE_RATE)
    return _peaking(samples[max(voiced[0] - lead, 0) : voiced[-1] + lead], VOICE_PEAK_DBFS)


def recorded(audio: AudioChunk) -> Floats:
    """Make somebody's own words as loud as the owner's."""
    if audio.sample_rate != SAMPLE_RATE or len(audio.samples) > LONGEST_SPEECH_S * SAMPLE_RATE:
        raise InputError(f"The owner speaks up to {LONGEST_SPEECH_S:g} s, at {SAMPLE_RATE} Hz.")
    if not (mono := audio.samples.mean(axis=1)).any():
        raise InputError("The recorded words are silent. Check the microphone.")
    return _peaking(mono, VOICE_PEAK_DBFS)


def clap(chance: np.random.Generator) -> Floats:
    """Make one handclap: a sharp crack and a short ring."""
    crack = _burst(chance, 0.25, band_hz=(700, 4500), decay_s=0.014)
    ring = _burst(chance, 0.25, band_hz=(500, 2500), decay_s=0.05)
    return _peaking(crack + 0.15 * ring, BANG_PEAK_DBFS)


def bang(chance: np.random.Generator) -> Floats:
    """Make a door's slam: the latch's crack over the panel's thud."""
    crack = _burst(chance, 0.7, band_hz=(400, 4000), decay_s=0.035)
    thud = _burst(chance, 0.7, band_hz=(50, 400), decay_s=0.11)
    return _peaking(crack + 0.7 * thud, BANG_PEAK_DBFS)


def _burst(
    chance: np.random.Generator, seconds: float, *, band_hz: tuple[float, float], decay_s: float
) -> Floats:
    count = round(seconds * SAMPLE_RATE)
    hertz = fft.rfftfreq(count, 1 / SAMPLE_RATE)
    passed = hertz**2 / (hertz**2 + band_hz[0] ** 2) / (1 + (hertz / band_hz[1]) ** 4)
    noise = fft.irfft(fft.rfft(chance.standard_normal(count)) * passed, count)
    burst: Floats = noise / noise.std() * np.exp(-np.arange(count) / SAMPLE_RATE / decay_s)
    return burst


def _peaking(samples: Floats, dbfs: float) -> Floats:
    scaled: Floats = samples * 10 ** (dbfs / 20) / np.abs(samples).max()
    return scaled
