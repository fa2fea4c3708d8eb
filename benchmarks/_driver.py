"""Plays the full load to a live rig as a driver would, and notes when each answer arrives."""

import re
import struct
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, NamedTuple

import psutil
import rclpy
from _load import BANGS_S, CALM_S, ROUND_S, Round
from rclpy.executors import SingleThreadedExecutor
from rclpy.serialization import deserialize_message, serialize_message

from emotopet.lab.bags import Record
from emotopet.model.interventions import Intervention
from emotopet.model.sensors import NS_PER_S
from emotopet.ros.messages import make, message_class, publisher
from emotopet.wire import topics

sys.path.append(str(Path(__file__).parents[1] / "test"))
from graphs import Graph, free_port, private_graph

_STAMP = struct.Struct("<ii")  # It follows the four bytes that start each message.


class Arrival(NamedTuple):
    """A message, and when DDS received it."""

    at_ns: int
    message: Any


class Driver:
    """It notes when it sent the depth `frames`, and the start of the `bangs` and the `lunges`."""

    def __init__(self, graph: Graph, load: Round, rig: psutil.Process) -> None:
        self.frames: list[int] = []
        self.bangs: list[int] = []
        self.lunges: list[int] = []
        self.rig = rig
        self._node, self._load, self._rounds = graph.node, load, 0
        self._t = 0.0  # In the round.
        self._executor = SingleThreadedExecutor()
        self._outlets = {
            name: publisher(graph.node, kind, name, channel.delivery)
            for channel in (*topics.SENSORS, topics.INTERVENTIONS)
            for name, kind in channel.types.items()
        }
        # Serialized beforehand, so that it takes no more of the cores than a compiled driver.
        self._images = {
            id(record): [
                (name, serialize_message(message))
                for name, message in record.channel.messages(make, record.value, 0)
            ]
            for record in load.records
            if record.channel is not topics.AUDIO
        }

    def listen(
        self, kind: str, topic: str, wanted: Callable[[], bool] = lambda: True
    ) -> Callable[[], list[Arrival]]:
        """Subscribe, and give a function that gives what has arrived while it was `wanted`."""
        heard: list[tuple[int, bytes]] = []

        def keep(data: bytes, about: dict[str, int]) -> None:
            if wanted():
                heard.append((about["received_timestamp"], data))

        self._node.create_subscription(message_class(kind), topic, keep, 100, raw=True)
        return lambda: [
            Arrival(at, deserialize_message(data, message_class(kind))) for at, data in heard
        ]

    def play(self, rounds: int) -> None:
        """Play in real time. The first round ever only lets the rig settle, and is not noted."""
        self._executor.add_node(self._node)
        began_ns = time.time_ns()
        for _ in range(rounds):
            calm = list(CALM_S)
            for record in self._load.records:
                self._wait_until(began_ns + round(record.t * NS_PER_S))
                self._send(record)
                if calm and record.t >= calm[0]:
                    calm.pop(0)
                    self._ask(Intervention("reset"), Intervention("behave", what="stay"))
            began_ns += ROUND_S * NS_PER_S
            self._rounds += 1
        self._wait_until(began_ns + NS_PER_S // 2)
        self._executor.remove_node(self._node)

    def near_a_bang(self, seconds: float) -> bool:
        """Say whether a bang is, or soon will be, this close in time."""
        return any(abs(self._t - at) < seconds for at in BANGS_S)

    def _wait_until(self, due_ns: int) -> None:
        while (left_ns := due_ns - time.time_ns()) > 0:
            self._executor.spin_once(left_ns / NS_PER_S)

    def _send(self, record: Record) -> None:
        self._t, now_ns = record.t, time.time_ns()
        if record.channel is topics.AUDIO:
            chunk = record.value
            first = chunk.first_sample + self._rounds * ROUND_S * chunk.sample_rate
            stamp_ns = now_ns - len(chunk.samples) * NS_PER_S // chunk.sample_rate
            message = topics.AUDIO.write(
                make, replace(chunk, stamp_ns=stamp_ns, first_sample=first), 0
            )
            self.bangs += [now_ns] * (
                self._rounds > 0 and any(record is b for b in self._load.bangs)
            )
            self._outlets[topics.AUDIO.name].publish(message)
            return
        self.frames += [now_ns] * (self._rounds > 0 and record.channel is topics.DEPTH)
        self.lunges += [now_ns] * (self._rounds > 0 and record is self._load.lunge)
        stamp = _STAMP.pack(*divmod(now_ns, NS_PER_S))
        for name, data in self._images[id(record)]:
            self._outlets[name].publish(b"".join((data[:4], stamp, memoryview(data)[12:])))

    def _ask(self, *interventions: Intervention) -> None:
        for each in interventions:
            message = topics.INTERVENTIONS.write(make, each, time.time_ns())
            self._outlets[topics.INTERVENTIONS.name].publish(message)


@contextmanager
def driven(load: Round, *without: str) -> Iterator[Driver]:
    """Start the `lab` rig, less some nodes, with a pet on the load's spot."""
    with TemporaryDirectory() as folder, private_graph(Path(folder)) as graph:
        (rig := Path(folder, "rig.yaml")).write_text(f"{{extends: lab, without: {list(without)}}}")
        settings = f"pet_core.start={list(load.spot[:2])}", f"dashboard.port={free_port()}"
        settings += "reconstruction.rate=5", "voice.play=false"
        run = graph.emotopet("run", rig, *(f"--set={each}" for each in settings))
        driver = Driver(graph, load, psutil.Process(run.pid))
        graph.until(lambda: "All nodes are up" in graph.output)
        rclpy.get_global_executor().remove_node(graph.node)
        try:
            yield driver
        finally:
            sys.stderr.writelines(re.findall(r"(?im)^.*error.*\n", graph.output))
