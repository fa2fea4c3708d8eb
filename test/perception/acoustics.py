"""Sounds, arrays and rooms for the hearing tests and benchmark."""

import subprocess
from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
import soundfile
from scipy.signal import fftconvolve, resample_poly

from emotopet.model.microphones import KINECT_MICROPHONES
from emotopet.model.sensors import NS_PER_S, SOUND_M_PER_S, AudioChunk
from emotopet.perception.sound.localizer import SoundLocalizer
from emotopet.sim import echoes

RATE = 16_000
ROOM, ARRAY_AT = np.array([6.0, 5.0, 2.7]), np.array([1.0, 2.4, 1.1])
KINECT = np.reshape(KINECT_MICROPHONES, (-1, 3))
RESPEAKER = 0.02285 * np.array([[1, 1, 0], [-1, 1, 0], [-1, -1, 0], [1, -1, 0]])
MONO = np.zeros((1, 3))
NOT_UNDERSTOOD = (None, None)


def at_peak(samples, dbfs):
    return samples * 10 ** (dbfs / 20) / np.abs(samples).max()


def read(path, rate=RATE):
    samples, recorded = soundfile.read(path, always_2d=True)
    return resample_poly(samples.mean(axis=1), rate, recorded)


def say(text, voice="slt", rate=RATE):
    with TemporaryDirectory() as folder:
        path = Path(folder, "said.wav")
        subprocess.run(["flite", "-voice", voice, "-t", text, "-o", path], check=True)  # noqa: S607
        return at_peak(read(path, rate), -20)


def clap(rate=RATE):
    seconds = np.arange(rate // 5) / rate
    noise = np.random.default_rng(1).normal(size=len(seconds))
    return at_peak(noise * np.exp(-seconds / 0.02), -3)


def towards(azimuth, elevation=0):
    a, e = np.radians([azimuth, elevation])
    return np.array([np.cos(a) * np.cos(e), np.sin(a) * np.cos(e), np.sin(e)])


def plane_wave(mono, direction, microphones=KINECT, rate=RATE):
    padded = np.pad(mono, 128)
    leads = microphones @ direction / SOUND_M_PER_S
    shifts = np.exp(2j * np.pi * np.outer(np.fft.rfftfreq(len(padded), 1 / rate), leads))
    return np.fft.irfft(np.fft.rfft(padded)[:, None] * shifts, len(padded), axis=0)[128:-128]


def room_response(azimuth, microphones=KINECT, *, distance=2.0, rt60=0.4):
    """The simulator's, with the array 1 m from the back wall."""
    source, chance = ARRAY_AT + distance * towards(azimuth), np.random.default_rng(azimuth % 360)
    return echoes.response(source, ARRAY_AT + microphones, ROOM, rt60, chance)


def in_room(mono, response, *, snr_db=15):
    heard = at_peak(fftconvolve(mono[:, None], response, axes=0), -20)
    noise = 10 * np.log10(np.mean(heard[: len(mono)] ** 2)) - snr_db
    return amid_noise(heard, noise_dbfs=noise)


def amid_noise(heard, *, rate=RATE, before=1.0, after=1.0, noise_dbfs=-60):
    track = np.pad(heard, ((round(before * rate), round(after * rate)), (0, 0)))
    return track + np.random.default_rng(len(track)).normal(0, 10 ** (noise_dbfs / 20), track.shape)


def chunks(track, *, rate=RATE, size=320, start_s=0):
    samples = (track.clip(-1, 1) * 32767).round().astype(np.int16)
    start = round(start_s * rate)
    return [
        AudioChunk((start + i) * NS_PER_S // rate, "mic", rate, start + i, samples[i : i + size])
        for i in range(0, len(samples), size)
    ]


def listen(listener, track, **chunking):
    return stream_to(listener, chunks(track, **chunking))


def stream_to(listener, stream):
    if isinstance(listener, SoundLocalizer):
        return [one for chunk in stream for one in listener.hear(chunk, chunk.stamp_ns / NS_PER_S)]
    return [one for chunk in stream for one in listener.hear(chunk)]


def degrees_apart(one, other):
    return abs((one - other + 180) % 360 - 180)


@cache
def spoken(text, voice="rms", rate=RATE):
    return amid_noise(plane_wave(say(text, voice, rate), towards(30), rate=rate), rate=rate)


def meanings(utterances):
    return [(utterance.phrase, utterance.intent) for utterance in utterances]


def heard(recognizer, track, **chunking):
    return meanings(listen(recognizer, track, **chunking) + recognizer.finish())
