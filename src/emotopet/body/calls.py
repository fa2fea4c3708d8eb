"""What each call sounds like, by who makes it and how it feels."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from numpy import fft  # SciPy's would keep a plan for each length of purr.
from scipy.fft import next_fast_len
from scipy.signal import resample_poly

from emotopet.body.tract import RATE, breathed, glide, moments, sampled, voiced, wobble
from emotopet.model import flite
from emotopet.model.arrays import Floats
from emotopet.model.pets import Call, CallKind, PetState


class Colour(NamedTuple):
    """How an emotion at full strength changes a voice. All 0 is calm."""

    octaves: float = 0.0
    ending: float = 0.0  # Octaves by which the end is lifted.
    rasp: float = 0.0  # From 0 to 1.
    tremor: float = 0.0  # Octaves.
    decibels: float = 0.0


# Threat is low and harsh, and fear or friendliness high and pure, as in most mammals.
COLOURS = {
    "happy": Colour(octaves=0.2, ending=0.35),
    "angry": Colour(octaves=-0.45, ending=-0.1, rasp=0.8, decibels=2.0),
    "sad": Colour(octaves=-0.2, ending=-0.3, tremor=0.025, decibels=-5.0),
    "disgusted": Colour(octaves=-0.3, rasp=0.4, decibels=-3.0),
    "afraid": Colour(octaves=0.4, rasp=0.1, tremor=0.05, decibels=-2.0),
    "surprised": Colour(octaves=0.3, ending=0.5, decibels=1.0),
}
NEWBORN_OCTAVES = 0.5  # On top of what its size gives.
PITCH_SPREAD_OCTAVES, FORMANT_SPREAD_OCTAVES, LEVEL_SPREAD_DB = 0.06, 0.04, 1.0
JITTER_OCTAVES, JITTER_HZ, TREMOR_HZ = 0.008, 35.0, 8.0
EDGE_S = 0.008  # No call starts or stops more suddenly.
SHORTEST_S, LONGEST_S = 0.05, 10.0

MEOW_HZ, BARK_HZ, WHINE_HZ = 560.0, 400.0, 950.0  # Of a calm, grown animal of size 1.
SPEECH_HZ, SPEECH_DBFS = 260.0, -8.0
PURR_OUT_HZ, PURR_IN_HZ = 26.5, 24.0  # Much the same for a cat of any size.
BREATH_S, PURR_PULSE_S = 0.95, 0.007  # One way; and how fast a pulse dies.
PURR_BAND_HZ = (70.0, 260.0)


@dataclass(frozen=True)
class Throat:
    """One animal at one call. `pitch` and `formants` are multiples of a grown animal's."""

    pitch: float
    formants: float
    colour: Colour
    count: int  # Samples.
    chance: np.random.Generator

    @property
    def at(self) -> Floats:
        """The call's control points, from 0 to 1."""
        return moments(self.count)

    def melody(self, hertz: float, knots: list[float], octaves: list[float]) -> Floats:
        """Give the pitch along a contour, as unsteady as a living voice."""
        at, seconds, colour = self.at, self.count / RATE, self.colour
        contour = glide(at, knots, octaves + self.chance.normal(0, 0.04, len(octaves)))
        contour += colour.ending * at**3
        contour += colour.tremor * np.sin(2 * np.pi * TREMOR_HZ * seconds * at)
        jitter = JITTER_OCTAVES * (1 + 3 * colour.rasp)
        contour += jitter * wobble(at, JITTER_HZ * seconds, self.chance)
        return np.asarray(hertz * self.pitch * 2**contour)

    def mouth(self, knots: list[float], shapes: list[tuple[int, int, int, int]]) -> Floats:
        """Give the four formants, as the mouth goes from shape to shape."""
        tracks = [glide(self.at, knots, track) for track in np.transpose(shapes)]
        return self.formants * np.column_stack(tracks)

    def swell(self, knots: list[float], levels: list[float]) -> Floats:
        """Give the loudness at each sample, with some shimmer."""
        shimmer = 1 + 0.06 * wobble(self.at, 25 * self.count / RATE, self.chance)
        return sampled(glide(self.at, knots, levels) * shimmer, self.count)


def _meow(throat: Throat) -> Floats:
    """Hum through the nose, open through "ee" to "ah", and round to "oo"."""
    top = throat.chance.uniform(0.28, 0.45)
    pitch = throat.melody(MEOW_HZ, [0, top, 0.7, 1], [-0.25, 0.25, 0.1, -0.35])
    formants = throat.mouth(
        [0, 0.14, top + 0.1, 1],
        [
            (550, 2300, 3900, 5600),
            (850, 3000, 4400, 6200),
            (1500, 2400, 4100, 6000),
            (700, 1300, 3500, 5400),
        ],
    )
    rasp = throat.colour.rasp
    tilt = glide(throat.at, [0, 0.2, 0.7, 1], [2.0, 0.9, 0.9, 1.3]) - 0.4 * rasp
    wave = voiced(pitch, formants, throat.count, tilt=tilt, rasp=0.5 * rasp)
    wave += (0.03 + 0.2 * rasp) * breathed(formants, throat.count, 5.0, throat.chance)
    return wave * throat.swell([0, 0.06, top, 0.7, 1], [0, 0.3, 1, 0.75, 0])


def _bark(throat: Throat) -> Floats:
    """Throw the jaw open on a hoarse burst, and let it close."""
    pitch = throat.melody(BARK_HZ, [0, 0.22, 1], [-0.45, 0.25, -0.7])
    formants = throat.mouth(
        [0, 0.2, 1],
        [(450, 1000, 2200, 3300), (900, 1550, 2600, 3700), (420, 900, 2200, 3300)],
    )
    rasp = 0.3 + 0.6 * throat.colour.rasp
    wave = voiced(pitch, formants, throat.count, tilt=0.7, rasp=rasp)
    wave += 0.9 * rasp * breathed(formants, throat.count, 6.0, throat.chance)
    return wave * throat.swell([0, 0.08, 0.3, 0.62, 1], [0, 1, 0.85, 0.2, 0])


def _whine(throat: Throat) -> Floats:
    """Draw a thin, nearly pure note through the nose."""
    top = throat.chance.uniform(0.15, 0.3)
    pitch = throat.melody(WHINE_HZ, [0, top, 0.55, 0.72, 1], [-0.2, 0.2, 0.02, 0.1, -0.35])
    formants = throat.mouth([0, 1], [(1100, 2300, 3400, 4600), (850, 2100, 3300, 4500)])
    wave = voiced(pitch, formants, throat.count, tilt=2.2, rasp=0.3 * throat.colour.rasp)
    wave += 0.025 * breathed(formants, throat.count, 3.0, throat.chance)
    return wave * throat.swell([0, top, 0.55, 0.72, 1], [0, 1, 0.6, 0.8, 0])


def _hiss(throat: Throat) -> Floats:
    """Spit, and force the breath over an arched tongue."""
    formants = throat.mouth(
        [0, 0.2, 1],
        [(2400, 3800, 5600, 8000), (3100, 4800, 6600, 8600), (2700, 4300, 6200, 8300)],
    )
    wave = breathed(formants, throat.count, 4.0, throat.chance)
    return wave * throat.swell([0, 0.03, 0.1, 0.25, 0.65, 1], [0, 1, 0.6, 0.9, 0.7, 0])


def _purr(throat: Throat) -> Floats:
    """Flutter the glottis on each breath, louder and a little faster on the way out."""
    at, count, chance = throat.at, throat.count, throat.chance
    halves = max(round(count / RATE / BREATH_S), 1)
    turns = np.linspace(0, 1, halves + 1)
    turns[1:-1] += chance.uniform(-0.1, 0.1, halves - 1) / halves
    breath, through = np.divmod(np.interp(at, turns, range(halves + 1)), 1)
    inward = breath % 2 == 1
    rate = np.where(inward, PURR_IN_HZ, PURR_OUT_HZ) * throat.pitch**0.15
    rate *= 1 + 0.015 * wobble(at, 4 * halves, chance)
    since_s = np.cumsum(sampled(rate, count)) / RATE % 1 / PURR_OUT_HZ
    pulses = since_s / PURR_PULSE_S * np.exp(1 - since_s / PURR_PULSE_S * 2)
    source = pulses * (1 + 2.5 * chance.standard_normal(count))
    length = next_fast_len(count, real=True)
    hertz = fft.rfftfreq(length, 1 / RATE) / throat.formants
    lowest, highest = PURR_BAND_HZ
    chest = hertz**2 / (hertz**2 + lowest**2) / (1 + (hertz / highest) ** 2)
    wave = fft.irfft(fft.rfft(source, length) * chest, length)[:count]
    flow = np.where(inward, 0.6, 1.0) * (1 - np.cos(np.pi * through) ** 6)
    return np.asarray(wave * sampled(flow, count))


# How each is made, and its peak in dBFS from close by.
SOUNDS: dict[CallKind, tuple[Callable[[Throat], Floats], float]] = {
    "purr": (_purr, -13.0),
    "meow": (_meow, -8.0),
    "hiss": (_hiss, -11.0),
    "bark": (_bark, -5.0),
    "whine": (_whine, -14.0),
}


def _speech(call: Call, pitch_hz: float) -> Floats:
    samples, _ = flite.spoken(call.text, flite.PET_VOICE, pitch_hz)
    wave = resample_poly(np.append(samples, [0.0, 0.0]), RATE, flite.RATE)
    return np.asarray(wave * 10 ** (SPEECH_DBFS / 20) / (np.abs(wave).max() or 1))


def synthesized(call: Call, pet: PetState, chance: np.random.Generator) -> Floats:
    """Make the whole of a call, in mono at `RATE`."""
    felt = np.clip([pet.emotions.get(emotion, 0) for emotion in COLOURS], 0, float(pet.expressive))
    colour = Colour(*(felt @ list(COLOURS.values()) / max(felt.sum(), 1.0)).tolist())
    youth = NEWBORN_OCTAVES * (1 - min(max(pet.looks.age, 0), 1))
    pitch = colour.octaves + youth + chance.normal(0, PITCH_SPREAD_OCTAVES)
    formants = colour.octaves / 4 + youth / 3 + chance.normal(0, FORMANT_SPREAD_OCTAVES)
    if call.kind == "speech":
        return _speech(call, SPEECH_HZ * 2 ** (pitch / 2) / pet.size**0.3)
    count = round(min(max(call.duration, SHORTEST_S), LONGEST_S) * RATE)
    make, peak_dbfs = SOUNDS[call.kind]
    wave = make(
        Throat(2**pitch / pet.size**0.6, 2**formants / pet.size**0.4, colour, count, chance)
    )
    ends = np.minimum(np.arange(count), np.arange(count)[::-1])
    wave *= np.sin(np.pi / 2 * np.minimum(ends / (EDGE_S * RATE), 1)) ** 2
    peak_dbfs += colour.decibels + chance.uniform(-LEVEL_SPREAD_DB, LEVEL_SPREAD_DB)
    return np.asarray(wave * 10 ** (peak_dbfs / 20) / np.abs(wave).max())
