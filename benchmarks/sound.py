"""Measures directions and startles, and times a direction beside pyroomacoustics' NormMUSIC.

It needs the recordings in EMOTOPET_TEST_DATA, and takes about two minutes.
"""

# ruff: noqa: E402

import os

# Before any library sizes its pool of threads, whose idle spinning would be counted as work.
os.sched_setaffinity(0, [min(os.sched_getaffinity(0))])

import time
from pathlib import Path

import numpy as np
import pyroomacoustics as pra
import soundfile
from _hearing import AZIMUTHS_DEG, ac, clean, recordings, report, rooms
from rich.progress import track

from emotopet.model.arrays import Floats
from emotopet.model.percepts import Sound
from emotopet.model.sensors import NS_PER_S
from emotopet.model.settings import SoundSettings
from emotopet.perception.sound.direction import DirectionFinder
from emotopet.perception.sound.frames import Framer, Spectra
from emotopet.perception.sound.geometry import Geometry
from emotopet.perception.sound.localizer import BAND_HZ, REPORT_S, SoundLocalizer
from emotopet.perception.sound.onsets import HOP_S, hops

KINECT_REFERENCE_DEG = -15.15
ROUNDS = 5

Case = tuple[Floats, float]  # Audio, and its true azimuth.


def sounds_in(audio: Floats, microphones: Floats = ac.KINECT, **settings: float) -> list[Sound]:
    """Stream audio through a new localizer."""
    chosen = SoundSettings(microphones=microphones.ravel().tolist(), **settings)
    return ac.listen(SoundLocalizer(chosen), audio)


def bearings(sounds: list[Sound]) -> list[float]:
    """Give the azimuths that were reported."""
    return [sound.azimuth_deg for sound in sounds if sound.azimuth_deg is not None]


def spread(degrees: list[float]) -> str:
    """Summarise errors."""
    median, most, worst = np.percentile(degrees, [50, 90, 100])
    return f"median {median:.1f}°, 90% within {most:.1f}°, worst {worst:.1f}° of {len(degrees)}"


def measure_real(data: Path, respeaker: list[Case]) -> None:
    """Measure each report on the two real arrays."""
    heard = [each for audio, _ in respeaker for each in bearings(sounds_in(audio, ac.RESPEAKER))]
    report("respeaker_usb, per report", spread([ac.degrees_apart(each, 180) for each in heard]))
    kinect = np.column_stack([ac.read(p) for p in sorted((data / "kinect_v1_cmu").glob("*.wav"))])
    errors = np.subtract(bearings(sounds_in(kinect)), KINECT_REFERENCE_DEG)
    report("kinect_v1_cmu, per report", spread(np.abs(errors).tolist()))
    report("kinect_v1_cmu, the utterance", f"{abs(np.median(errors)):.1f}°")


def measure_room(title: str, cases: list[Case]) -> None:
    """Measure the median bearing of each word. It is mirrored if it is on the wrong side."""
    found = [(bearings(sounds_in(audio)), azimuth) for audio, azimuth in track(cases, title)]
    pairs = [(float(np.median(each)), azimuth) for each, azimuth in found if each]
    mirrored = sum(heard * true < 0 or abs(heard) > 90 for heard, true in pairs)  # noqa: PLR2004
    errors = spread([abs(heard - true) for heard, true in pairs])
    report(f"{title}, per word", f"{errors}; {mirrored} mirrored, {len(found) - len(pairs)} lost")


def measure_startles(data: Path, words: list[Floats]) -> None:
    """Time each startle from the first sample that is loud enough to cause one."""
    loud = 10 ** (SoundSettings().startle_peak / 20)
    for path in sorted((data / "claps_bangs").glob("*.[ow]*")):
        audio = clean(ac.read(path), -3)
        began = (np.abs(audio).max(axis=1) >= loud).argmax() / ac.RATE
        times = [s.stamp_ns / NS_PER_S - began for s in sounds_in(audio) if s.startling]
        report(path.name, f"startles after {times[0] * 1000:.0f} ms" if times else "no startle")
    startled = sum(any(s.startling for s in sounds_in(clean(m))) for m in track(words, "Startles"))
    report("Words that startle", f"{startled} of {len(words)}")


def loud_blocks(audio: Floats) -> tuple[Framer, Floats, list[Spectra]]:
    """Give the noise in each bin of our band, and each 100 ms of spectra that is 10 dB over it."""
    (whole,) = ac.chunks(audio, size=len(audio))
    framer = Framer(whole, hop_s=HOP_S)
    spectra = np.array([framer.spectrum(frame) for frame in framer.cut(whole)])
    powers = (np.abs(spectra[..., framer.band(*BAND_HZ)]) ** 2).mean(axis=1)
    levels = powers.sum(axis=1)
    noise = powers[levels <= np.quantile(levels, 0.15)].mean(axis=0)
    step = hops(REPORT_S)
    blocks = [slice(start, start + step) for start in range(0, len(spectra) - step, step)]
    return framer, noise, [spectra[b] for b in blocks if levels[b].mean() > 10 * noise.sum()]


def race(title: str, cases: list[Case], microphones: Floats) -> None:
    """Give both the same spectra, band and azimuths to try. They take turns at all of a set."""
    framers, noises, recorded = zip(*(loud_blocks(audio) for audio, _ in cases), strict=True)
    geometry, band = Geometry(microphones), framers[0].band(*BAND_HZ)
    finder = DirectionFinder(geometry, framers[0].frequencies[band])
    grid = np.radians(geometry.azimuths_deg)
    peer = pra.doa.NormMUSIC(microphones.T[:2], ac.RATE, framers[0].length, azimuth=grid)

    def ours(block: Spectra, noise: Floats) -> float | None:
        finder.fade(0)
        for frame in block:
            finder.add(frame[:, band])
        direction = finder.direction(noise)
        return direction and direction.azimuth_deg

    def theirs(block: Spectra, _: Floats) -> float | None:
        peer.locate_sources(block.transpose(1, 2, 0), freq_range=list(BAND_HZ))
        return float(np.degrees(peer.azimuth_recon[0]))

    trials = [
        (block, noise, azimuth)
        for blocks, noise, (_, azimuth) in zip(recorded, noises, cases, strict=True)
        for block in blocks
    ]
    seconds, errors = {ours: [], theirs: []}, {}
    for locate in [ours, theirs] * ROUNDS:
        began = time.process_time()
        found = [(locate(block, noise), azimuth) for block, noise, azimuth in trials]
        seconds[locate].append((time.process_time() - began) / len(trials))
        errors[locate] = [ac.degrees_apart(*pair) for pair in found if pair[0] is not None]
    cost = {locate: 1000 * np.median(each) for locate, each in seconds.items()}
    report(f"{title}, ours", f"{cost[ours]:.2f} ms; {spread(errors[ours])}")
    report(f"{title}, NormMUSIC", f"{cost[theirs]:.2f} ms; {spread(errors[theirs])}")
    report(f"{title}, ours is cheaper by", f"{cost[theirs] / cost[ours]:.0f} times")


def measure_cost(cases: list[Case]) -> None:
    """Measure the whole stage, with its framing and onsets."""
    audio = np.concatenate([audio for audio, _ in cases])
    stream, localizer = ac.chunks(audio, size=ac.RATE // 100), SoundLocalizer(SoundSettings())
    began = time.process_time()
    ac.stream_to(localizer, stream)
    share = (time.process_time() - began) / (len(audio) / ac.RATE)
    report("The whole stage, with a word every 3 s", f"{share:.1%} of a core")


def main() -> None:
    """Print the figures for sounds in docs/hearing.md."""
    data = recordings()
    paths = sorted((data / "speech_commands").glob("*/*.wav"))
    words = [ac.read(path) for path in paths if path.parent.name != "_silence_"]
    single = sorted((data / "respeaker_usb/a180e20").rglob("*.wav"))
    respeaker = [(soundfile.read(path)[0], 180.0) for path in single]
    measure_real(data, respeaker)
    race("respeaker_usb", respeaker, ac.RESPEAKER)
    for title, responses in rooms().items():
        places = list(zip(responses, AZIMUTHS_DEG, strict=True))
        cases = [
            (ac.in_room(mono, response), azimuth)
            for first, (response, azimuth) in enumerate(places)
            for mono in words[first :: len(places)]
        ]
        measure_room(f"Kinect, {title}", cases)
        race(f"Kinect, {title}", cases[::5], ac.KINECT)
    measure_cost(cases[::10])
    measure_startles(data, words)


if __name__ == "__main__":
    main()
