"""The simulator as a source of records, like a bag."""

import math
from collections.abc import Iterator

from emotopet.lab.bags import Record
from emotopet.sim.simulator import Simulator
from emotopet.wire.topics import BY_SOURCE


def simulated(simulator: Simulator, rate_hz: float) -> Iterator[Record]:
    """Play a scenario to its end, a frame at a time so that none is skipped."""
    for frame in range(math.floor(simulator.scenario.seconds * rate_hz) + 1):
        for t, source, value in simulator.advance(frame / rate_hz):
            yield Record(t, BY_SOURCE[source], value)
