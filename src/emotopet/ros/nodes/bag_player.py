"""Plays a bag in real time, in place of the sensors and of any stage that is taken from it."""

import tempfile
import time
from collections.abc import Iterator
from pathlib import Path

from rclpy.time import Time
from rosgraph_msgs.msg import Clock

from emotopet.lab.bags import Bag, Record
from emotopet.lab.player import Player
from emotopet.lab.rigs import split_remapping
from emotopet.model.errors import InputError
from emotopet.model.sensors import NS_PER_S
from emotopet.model.settings import PlayerSettings
from emotopet.model.timing import Stopwatch, Throttle
from emotopet.ros.environment import run_folder
from emotopet.ros.health import RollCall
from emotopet.ros.messages import publisher
from emotopet.ros.node import Outlet, PetNode
from emotopet.ros.pacing import every
from emotopet.ros.parameters import watch_settings
from emotopet.ros.spinning import spin

TICK_S = 0.01
CLOCK_HZ = 40.0  # Every node wakes for each message.
PATIENCE_S = 120.0  # For the nodes that it waits for.
MATCHING_S = 1.0  # A node can be heard a moment before its subscriptions have matched.
LINGER_S = 1.0  # For the last messages to be used.
LONGEST_TICK_S = 0.25  # Past this it plays more slowly, rather than in a burst.


class BagPlayer(PetNode[PlayerSettings]):
    """It finishes with the bag, unless that loops. With `use_sim_time`, it gives `/clock`."""

    def __init__(self) -> None:
        super().__init__(PlayerSettings)
        remappings = dict(map(split_remapping, self.settings.remap))
        self._bag = Bag(Path(self.settings.bag), remappings, player=self.settings)
        self._player = Player(self._bag, self.settings)
        self._outlets = {channel: Outlet(self, channel) for channel in self._player.channels}
        self._times = (
            publisher(self, "rosgraph_msgs/Clock", "/clock", "newest") if self.may_pause else None
        )
        self._roll = RollCall(self, self.settings.wait_for)
        self._refusal: str | None = None
        watch_settings(self, self.settings, self._player.configure)
        steps = self._play()
        every(self, TICK_S, lambda: next(steps, None))

    def problem(self) -> str | None:
        """Say why a message in the bag could not be played."""
        return self._refusal

    def _play(self) -> Iterator[None]:
        given_up = time.monotonic() + PATIENCE_S
        while self._roll.missing and time.monotonic() < given_up:
            yield
        yield from _until(time.monotonic() + MATCHING_S)
        for warning in self._bag.warnings:
            self.get_logger().warning(warning)
        self.get_logger().info(f"Playing {self.settings.bag} ({self._bag.seconds:.0f} s).")
        stopwatch, ticking = Stopwatch(LONGEST_TICK_S), Throttle(CLOCK_HZ)
        while not self._player.ended:
            for record in self._player.advance(stopwatch.lap(time.monotonic())):
                self._publish(record)
            if self._times and ticking.due(time.monotonic()):
                now_ns = self._bag.first_ns + round(self._player.t * NS_PER_S)
                self._times.publish(Clock(clock=Time(nanoseconds=now_ns).to_msg()))
            yield
        yield from _until(time.monotonic() + LINGER_S)
        self.finished = True

    def _publish(self, record: Record) -> None:
        if isinstance(record.value, InputError):
            self._refusal = str(record.value)
        else:
            self._outlets[record.channel].publish(record.value)


def _until(moment: float) -> Iterator[None]:
    while time.monotonic() < moment:
        yield


def main() -> int:
    """Run the node."""
    if folder := run_folder():  # An unpacked bag then goes with the run, however this node ends.
        tempfile.tempdir = str(folder)
    return spin(BagPlayer)


if __name__ == "__main__":
    raise SystemExit(main())
