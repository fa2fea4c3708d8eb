"""A rig's full load: 640x480 depth and colour at 30 Hz, and four microphones in chunks of 10 ms.

One round is simulated, and then played over and over. In it the owner walks about a room with a
food card in it, calls the pet and lunges at a spot on the rug, and the door slams twice.
"""

import math
from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import count
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np

from emotopet.devices.capture import CHUNK_S
from emotopet.lab.bags import Record
from emotopet.mind.touch import LUNGE_M_S, LUNGE_RANGES_M, SPINE_HEIGHT_M
from emotopet.model.arrays import Point, as_point
from emotopet.model.sensors import FULL_SCALE, NS_PER_S, AudioChunk
from emotopet.model.settings import SimulatorSettings
from emotopet.sim.scenario import read_scenario
from emotopet.sim.simulator import Simulator
from emotopet.sim.truth import Truth
from emotopet.space.transforms import transformed
from emotopet.wire import topics

RATE_HZ, ROUND_S = 30, 15
SPOT = (2.3, 2.3, 0.0)
BANG_SAMPLE = FULL_SCALE // 20  # A bang starts where it first gets this loud.
CALM_S = (0.0, 3.0, 11.5)  # A pet that starts afresh at these times has settled by each fright.
BANGS_S = (2.0, 14.0)
SCENARIO = f"""
room: living_room
seconds: {ROUND_S}
start: [3.2, 2.65]
cards: {{food: [2.2, 1.7]}}
script:
  - {{at: 0.5, say: Kitty}}
  - {{at: 3.5, lunge: [{SPOT[0]}, {SPOT[1]}, 0.25], speed: 3}}
  - {{walk: [3.2, 2.65], speed: 1.0}}
guests:
  neighbour:
    script: [{{at: {BANGS_S[0]}, bang: door}}, {{at: {BANGS_S[1]}, bang: door}}]
"""


@dataclass(frozen=True)
class Round:
    """The records, the spot in `world`, and those in which a bang or the lunge truly starts."""

    records: list[Record]
    spot: Point
    bangs: list[Record]
    lunge: Record

    def repeated(self, seconds: float) -> Iterator[Record]:
        """Play it for some time, with stamps and samples that run on."""
        for began_s in count(0, ROUND_S):
            for record in self.records:
                if record.t + began_s >= seconds:
                    return
                value = replace(record.value, stamp_ns=record.value.stamp_ns + began_s * NS_PER_S)
                if isinstance(value, AudioChunk):
                    played = began_s * value.sample_rate
                    value = replace(value, first_sample=value.first_sample + played)
                yield Record(record.t + began_s, record.channel, value)


def simulated_round() -> Round:
    """Simulate it."""
    with TemporaryDirectory() as folder:
        (file := Path(folder, "load.yaml")).write_text(SCENARIO)
        camera = read_scenario(str(file))[1].camera.model_dump() | {"depth_width": 640}
        settings = SimulatorSettings(scenario=str(file), rate=RATE_HZ)
        simulator = Simulator(settings, changes={"camera": camera})
    readings, lunge_s = [], math.inf
    for frame in range(ROUND_S * RATE_HZ + 1):
        readings += simulator.play(frame / RATE_HZ)
        if lunge_s == math.inf and _lunging(simulator.truth()):
            lunge_s = frame / RATE_HZ
    images = [
        Record(t, topics.BY_SOURCE[source], value)
        for t, source, value in readings
        if source in {"depth", "color"} and t < ROUND_S
    ]
    audio = list(_in_short_chunks([value for _, source, value in readings if source == "audio"]))
    loud = [each for each in audio if np.abs(each.value.samples).max() > BANG_SAMPLE]
    return Round(
        sorted(images + audio, key=lambda record: record.t),
        as_point(transformed(simulator.truth().room_to_world, SPOT)),
        [next(each for each in loud if each.t >= at) for at in BANGS_S],
        next(each for each in images if each.channel is topics.DEPTH and each.t >= lunge_s - 1e-6),
    )


def _lunging(truth: Truth) -> bool:
    """Say whether a hand is truly fast enough, and near enough to a pet on the spot."""
    spine = transformed(truth.room_to_world, np.add(SPOT, (0, 0, SPINE_HEIGHT_M)))
    return any(
        math.hypot(*hand.velocity) > LUNGE_M_S
        and math.dist(hand.position, spine) < LUNGE_RANGES_M[1]
        for person in truth.people.values()
        for hand in person.hands
    )


def _in_short_chunks(chunks: list[AudioChunk]) -> Iterator[Record]:
    """Cut the sound as `mic_capture` would. Each chunk comes when it is whole."""
    rate, samples = chunks[0].sample_rate, np.concatenate([chunk.samples for chunk in chunks])
    size = round(CHUNK_S * rate)
    for first in range(0, ROUND_S * rate, size):
        stamp_ns, piece = first * NS_PER_S // rate, samples[first : first + size]
        chunk = AudioChunk(stamp_ns, chunks[0].frame, rate, first, piece)
        yield Record((first + size) / rate, topics.AUDIO, chunk)
