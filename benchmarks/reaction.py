"""Times the live graph, from a sound at the microphone to its message's arrival over DDS.

`mic_capture` reads a file at the pace of a Kinect. Each clap comes 0.36 s after a call, just after
recognition starts, to show whether that delays it. It takes about two minutes.
"""

import time
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
from _hearing import ac, report
from alsa import encoded, plug_in
from graphs import private_graph

from emotopet.model.arrays import Floats
from emotopet.model.sensors import NS_PER_S
from emotopet.wire import topics

CALLS = ("no", "Kitty", "come here", "lie down", "Kitty, come here", "Hey Kitty, sit down please")
ROUNDS = 4
STARTING_S, CLAP_AFTER_S, TURN_S = 20, 0.36, 4
SPEECH_DB = 30  # Speech has ended when it stays this far under its peak.


def script() -> tuple[Floats, list[int], list[int]]:
    """Give the audio, and the samples at which each call ends and each clap starts."""
    texts = CALLS * ROUNDS
    mono = np.zeros((STARTING_S + TURN_S * (len(texts) + 2)) * ac.RATE)
    ends = []
    for turn, text in enumerate(texts):
        voice, start = ac.say(text, "rms"), (STARTING_S + TURN_S * turn) * ac.RATE
        mono[start:][: len(voice)] = voice
        ends.append(start + np.flatnonzero(np.abs(voice) > 0.1 / 10 ** (SPEECH_DB / 20))[-1])
    claps = [end + round(CLAP_AFTER_S * ac.RATE) for end in ends]
    for start in claps:
        mono[start:][: len(ac.clap())] += ac.clap()
    return ac.amid_noise(ac.plane_wave(mono, ac.towards(30)), before=0), ends, claps


def main() -> None:
    """Print the delays in docs/performance.md."""
    audio, ends, claps = script()
    with TemporaryDirectory() as folder, private_graph(Path(folder)) as graph:
        raw = encoded((audio * 32767).astype(np.int16), "int32")
        graph.environment["ALSA_CONFIG_PATH"] = plug_in(Path(folder), "Kinect USB Audio", raw)
        chunks = graph.collect(topics.AUDIO)
        said, sounds = graph.collect(topics.UTTERANCES), graph.collect(topics.SOUNDS)
        arrivals: dict[str, list[int]] = {"speech": [], "bang": []}

        def note_arrivals() -> bool:
            arrivals["speech"] += [time.time_ns() for each in said if each.phrase]
            arrivals["bang"] += [time.time_ns() for each in sounds if each.startling]
            said.clear()
            sounds.clear()
            return bool(chunks) and chunks[-1].first_sample > claps[-1] + 2 * ac.RATE

        graph.emotopet("run", "hearing", "--set", "mic_capture.preset=kinect_v1")
        graph.until(note_arrivals)

    clock = [c.first_sample for c in chunks], [c.stamp_ns / NS_PER_S for c in chunks]
    for kind, title, samples in (
        ("speech", "End of speech to its phrase", ends),
        ("bang", "Start of a clap to its report", claps),
    ):
        late = np.divide(arrivals[kind], NS_PER_S) - np.interp(samples, *clock)[:, None]
        delays = np.where(late > 0, late, np.inf).min(axis=1)
        delays = 1000 * delays[delays < TURN_S / 2]
        figures = f"median {np.median(delays):.0f} ms, worst {delays.max():.0f} ms"
        report(title, f"{figures}; {len(delays)} of {len(samples)} heard")


if __name__ == "__main__":
    main()
