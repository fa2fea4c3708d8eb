"""The simulator as a source of records, like a bag."""

import json
from collections.abc import Iterator

from emotopet.lab.bags import Record, make
from emotopet.lab.rigs import Rig
from emotopet.model.sensors import NS_PER_S
from emotopet.sim.simulator import Simulator
from emotopet.wire.topics import BY_SOURCE


def simulated(simulator: Simulator) -> Iterator[Record]:
    """Play a scenario to its end, with each time and value rounded as a bag would hold it."""
    readers = {source: BY_SOURCE[source].reader() for source in simulator.sources}
    for t, source, value in simulator.play():
        now_ns, channel = round(t * NS_PER_S), BY_SOURCE[source]
        *_, read = (readers[source](*named) for named in channel.messages(make, value, now_ns))
        yield Record(now_ns / NS_PER_S, channel, read)


def replay_options(chosen: Rig, plain: Rig) -> Iterator[str]:
    """Give the options that turn one rig into another, as a bag of raw sensors holds none."""
    for node, settings in plain.without("simulator").nodes.items():
        for name, value in chosen.nodes[node]:
            if value != getattr(settings, name):
                yield from ("--set", f"{node}.{name}={json.dumps(value, ensure_ascii=False)}")
