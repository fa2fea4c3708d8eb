"""Sounds, arrays and rooms for the hearing tests and benchmark."""

import itertools
import subprocess
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
import soundfile
from scipy.signal import fftconvolve, resample_poly

from emotopet.model.sensors import NS_PER_S, AudioChunk
from emotopet.model.settings import KINECT_MICROPHONES

RATE = 16_000
SPEED_OF_SOUND = 343.0
KINECT = np.reshape(KINECT_MICROPHONES, (-1, 3))
RESPEAKER = 0.02285 * np.array([[1, 1, 0], [-1, 1, 0], [-1, -1, 0], [1, -1, 0]])
MONO = np.zeros((1, 3))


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
    leads = microphones @ direction / SPEED_OF_SOUND
    shifts = np.exp(2j * np.pi * np.outer(np.fft.rfftfreq(len(padded), 1 / rate), leads))
    return np.fft.irfft(np.fft.rfft(padded)[:, None] * shifts, len(padded), axis=0)[128:-128]


def room_response(azimuth, microphones=KINECT, *, distance=2.0, rt60=0.4):
    """By image sources, in a room of 6 x 5 x 2.7 m with the array 1 m from its back wall."""
    size, centre = np.array([6.0, 5.0, 2.7]), np.array([1.0, 2.4, 1.1])
    source = centre + distance * towards(azimuth)
    area = 2 * (size @ np.roll(size, 1))
    reflection = np.sqrt(1 - 0.161 * size.prod() / (area * rt60))
    reach = (rt60 * SPEED_OF_SOUND / size).astype(int)
    cells = np.array(list(itertools.product(*(range(-n, n + 1) for n in reach))))
    images = cells * size + np.where(cells % 2, size - source, source)
    length, fine = round(rt60 * RATE), 16
    responses = []
    for microphone in centre + microphones:
        paths = np.linalg.norm(images - microphone, axis=1)
        gains = reflection ** np.abs(cells).sum(axis=1) / paths
        arrivals = np.round(paths / SPEED_OF_SOUND * RATE * fine).astype(int)
        responses.append(resample_poly(np.bincount(arrivals, gains)[: length * fine], 1, fine))
    # Images all have one sign, so they pile up at frequencies that no real source gives off.
    spectra = np.fft.rfft(responses, length)
    spectra *= np.clip(np.fft.rfftfreq(length, 1 / RATE) / 100, 0, 1) ** 2
    return np.fft.irfft(spectra).T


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
    return [heard for chunk in chunks(track, **chunking) for heard in listener.hear(chunk)]


def degrees_apart(one, other):
    return abs((one - other + 180) % 360 - 180)
