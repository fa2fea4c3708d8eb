"""The sound of the weather and of the time of day."""

import math
from collections.abc import Callable
from functools import cache

import numpy as np
from numpy import fft  # SciPy's would keep a plan as large as the loop.

from emotopet.body.tract import RATE
from emotopet.model.arrays import Floats
from emotopet.model.heap import trim_heap
from emotopet.model.sky import Sky, Weather
from emotopet.model.timing import random_stream

LOOP_S = 12
GLIDE_PER_S = 1.5
INAUDIBLE = 1e-3  # Of a sound's full level.
MUFFLED_HZ, INDOOR_GAIN = 900.0, 0.35
_COUNT = LOOP_S * RATE
_T = np.arange(_COUNT) / RATE

# How much of each sound goes with each weather. Birds need daylight, and crickets the dark.
_OF_WEATHER: dict[Weather, dict[str, float]] = {
    "clear": {"birds": 0.7, "crickets": 1.0},
    "rain": {"rain": 1.0},
    "snow": {"wind": 0.55},
    "fog": {"wind": 0.2},
    "heat": {"birds": 1.0, "crickets": 1.0},
    "cold": {"wind": 1.0},
}


class Ambience:
    """An endless stereo stream. Others set `sky` and `outdoors`, from any thread.

    Indoors the rain and the wind are muffled, and nothing else is heard.
    """

    def __init__(self) -> None:
        self.sky: Sky | None = None
        self.outdoors = False
        self._levels: dict[tuple[str, bool], float] = {}
        self._next = 0

    def block(self, count: int, volume: float) -> Floats | None:
        """Give the next (count, 2), or None while there is nothing to hear."""
        wanted = {(name, self.outdoors): volume * level for name, level in self._wanted().items()}
        at, self._next = (self._next + np.arange(count)) % _COUNT, (self._next + count) % _COUNT
        before, self._levels, mix = self._levels, {}, None
        for key in sorted({*before, *wanted}):
            was, goal = before.get(key, 0.0), wanted.get(key, 0.0)
            level = goal + (was - goal) * math.exp(-GLIDE_PER_S * count / RATE)
            if max(level, goal) > INAUDIBLE:
                self._levels[key] = level
                part = _loop(*key)[at] * np.linspace(was, level, count, endpoint=False)[:, None]
                mix = part if mix is None else mix + part
        return mix

    def _wanted(self) -> dict[str, float]:
        if (sky := self.sky) is None:
            return {}
        awake = {
            "birds": sky.daylight * self.outdoors,
            "crickets": (1 - sky.daylight) * self.outdoors,
        }
        fair, foul = _OF_WEATHER["clear"], _OF_WEATHER[sky.weather]
        return {
            name: awake.get(name, 1.0)
            * ((1 - sky.strength) * fair.get(name, 0.0) + sky.strength * foul.get(name, 0.0))
            for name in _SOUNDS
        }


def _filtered(wave: Floats, low_hz: float, high_hz: float) -> Floats:
    """Keep a band of a loop, which stays a loop."""
    hertz = fft.rfftfreq(_COUNT, 1 / RATE)[:, None]
    passed = hertz**2 / (hertz**2 + low_hz**2) / (1 + (hertz / high_hz) ** 2)
    return np.asarray(fft.irfft(fft.rfft(wave, axis=0) * passed, _COUNT, axis=0))


def _noise(chance: np.random.Generator, low_hz: float, high_hz: float) -> Floats:
    noise = _filtered(chance.standard_normal((_COUNT, 2)), low_hz, high_hz)
    return np.asarray(noise / noise.std())


def _swell(chance: np.random.Generator) -> Floats:
    """Rise and fall slowly, between 0 and 1."""
    waves = (np.sin(math.tau * (n * _T / LOOP_S + chance.random())) / n for n in (1, 2, 3, 5))
    return np.asarray(0.5 + sum(waves, np.zeros(_COUNT)) / 4.1)[:, None]


def _rain(chance: np.random.Generator) -> Floats:
    drops = (chance.random((_COUNT, 2)) < 90 / RATE) * chance.random((_COUNT, 2))
    patter = _filtered(drops, 1200, 2500)
    hiss = _noise(chance, 350, 5000) * (0.8 + 0.3 * _swell(chance))
    return np.asarray(hiss + 0.45 * patter / patter.std())


def _wind(chance: np.random.Generator) -> Floats:
    gust = _swell(chance)
    return _noise(chance, 70, 260) * (0.3 + gust) + _noise(chance, 650, 600) * gust**3


def _birds(chance: np.random.Generator) -> Floats:
    song = np.zeros((_COUNT, 2))
    for start in np.arange(0.2, LOOP_S - 1.5, 1.45):
        pitch, sweep = chance.uniform(2600, 4300), chance.uniform(-0.35, 0.35)
        note_s, left = chance.uniform(0.06, 0.15), chance.uniform(0.15, 0.85)
        share = np.linspace(0, 1, round(note_s * RATE))
        first = start + chance.uniform(0, 0.4)
        for note in range(chance.integers(2, 6)):
            hertz = pitch * (1 - 0.04 * note) * (1 + sweep * share + 0.03 * np.sin(30 * share))
            wave = np.sin(math.tau * np.cumsum(hertz) / RATE) * np.sin(math.pi * share) ** 2
            song[round((first + 1.4 * note * note_s) * RATE) :][: len(wave)] += np.outer(
                wave, (left, 1 - left)
            )
    return song


def _crickets(chance: np.random.Generator) -> Floats:
    chorus = np.zeros((_COUNT, 2))
    for pitch, chirps, left in ((4300, 29, 0.8), (4650, 34, 0.25), (3950, 23, 0.5)):
        phase = (chirps * _T / LOOP_S + chance.random()) % 1
        pulses = np.sin(math.pi * phase / 0.09) ** 2 * (phase < 0.36)  # noqa: PLR2004
        chorus += np.outer(pulses * np.sin(math.tau * pitch * _T), (left, 1 - left))
    return chorus


# How each is made, and its mean level outdoors in dBFS: far under any call.
_SOUNDS: dict[str, tuple[Callable[[np.random.Generator], Floats], float]] = {
    "rain": (_rain, -34.0),
    "wind": (_wind, -33.0),
    "birds": (_birds, -42.0),
    "crickets": (_crickets, -45.0),
}


@cache
def _loop(name: str, outdoors: bool) -> Floats:  # noqa: FBT001
    make, dbfs = _SOUNDS[name]
    wave = make(random_stream(0, "ambience", name))
    if not outdoors:
        wave = _filtered(wave, 20, MUFFLED_HZ)
    gain = 10 ** (dbfs / 20) * (1.0 if outdoors else INDOOR_GAIN) / wave.std()
    wave = np.asarray(gain * wave, np.float16)  # Its rounding is 70 dB under the sound.
    trim_heap()
    return wave
