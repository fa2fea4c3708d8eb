"""Records the running graph."""

import time
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any

from rclpy.executors import SingleThreadedExecutor
from rclpy.node import Node
from rclpy.qos import DurabilityPolicy, QoSProfile, ReliabilityPolicy

from emotopet.lab.bags import make
from emotopet.lab.recording import BagWriter
from emotopet.lab.stages import RAW, VIEWS
from emotopet.model.headset import DisplayStatus
from emotopet.model.setups import NodeSetup
from emotopet.model.timing import Calendar
from emotopet.ros.health import DIAGNOSTICS, Meter
from emotopet.ros.messages import numbering, requested, subscription
from emotopet.ros.pacing import every
from emotopet.ros.signals import WAKE_S
from emotopet.ros.spinning import checked_namespace
from emotopet.wire import topics
from emotopet.wire.compressed import COMPRESSED_IMAGE, write_jpeg
from emotopet.wire.fields import Message
from emotopet.wire.topics import Camera, Channel

CHORES_S = 0.25  # Between flushes, and so the most that a kill loses.
QUEUED_IMAGES, QUEUED_MESSAGES = 30, 500
DRAINING_S = 1.0  # At the end, for what has come but is not yet written.
PICTURES = {*RAW, topics.MASK, topics.SIM_SPEECH, *VIEWS}  # Somebody's looks or voice.


@dataclass(frozen=True)
class _Feed:
    """A subscription. Images that are `shown` to the participant are kept as JPEG."""

    topic: str
    type: str
    reliable: bool
    latched: bool
    shown: bool = False


class Recorder(Node):
    """Writes our topics as they come, under their full names.

    It subscribes before there is a publisher, and reliably, so that a first message is not lost.
    """

    def __init__(
        self, bag: BagWriter, namespace: str, remappings: Mapping[str, str], *, raw: bool
    ) -> None:
        namespace = checked_namespace(namespace)
        super().__init__("recorder", namespace=namespace, start_parameter_services=False)
        self.counts: Counter[str] = Counter()
        self._bag, self._moved, self._raw = bag, dict(remappings), raw
        self._meters: dict[str, Meter] = defaultdict(lambda: Meter(0.0))
        self._last_ns: dict[str, int] = defaultdict(int)
        self._calendar = Calendar(*_clocks_ns())
        self._feeds: dict[_Feed, Any] = {}
        self._views: Sequence[Channel] = ()
        self._reported: set[str] = set()
        for topic, use in ((topics.RIG, self._see_setup), (topics.VIEW_STATUS, self._see_status)):
            self._listen(topic, use)
        self._follow_graph()
        every(self, CHORES_S, self._do_chores)

    @property
    def drops(self) -> dict[str, int]:
        """How many messages were published on a topic after its first, and never came."""
        return {topic: meter.drops for topic, meter in self._meters.items() if meter.drops}

    def written(self, channel: Channel) -> int:
        """Say how many messages of one of our topics it has written."""
        return self.counts[self._full(channel.name)]

    def missed_namespace(self) -> str | None:
        """Give the namespace of a running rig, if none was recorded."""
        names = (name for name, _ in self.get_topic_names_and_types())
        rigs = [name for name in names if name.endswith("/rig") and self.count_publishers(name)]
        missed = rigs and self.counts.keys().isdisjoint(rigs)
        return rigs[0].removesuffix("/rig") or "/" if missed else None

    def run(self, seconds: float, stopping: Sequence[int]) -> None:
        """Record for some time, or until there is something in `stopping`."""
        executor, until = SingleThreadedExecutor(), time.monotonic() + seconds
        executor.add_node(self)
        while not stopping and time.monotonic() < until:
            executor.spin_once(timeout_sec=WAKE_S)
        until = time.monotonic() + DRAINING_S
        while time.monotonic() < until:
            executor.spin_once(timeout_sec=WAKE_S)

    def _listen(self, topic: topics.Topic[Any], use: Any) -> None:  # noqa: ANN401
        name, qos = self._full(topic.name), requested(topic.delivery)
        subscription(self, topic.type, name, lambda message: use(topic.read(message)), qos)

    def _see_setup(self, setup: NodeSetup) -> None:
        if not setup.remappings.items() <= self._moved.items():
            self._moved |= setup.remappings
            self._follow_graph()

    def _see_status(self, status: DisplayStatus) -> None:
        # A view is drawn only for a subscriber, so it asks for no more than is being shown.
        self._views = VIEWS[1:] if status.display in {"headset", "stereo"} else VIEWS[:1]

    def _do_chores(self) -> None:
        self._bag.flush()
        self._follow_graph()
        for topic in self.drops.keys() - self._reported:
            self._reported.add(topic)
            self.get_logger().warning(f"Messages on {topic} are being dropped.")

    def _follow_graph(self) -> None:
        wanted = dict.fromkeys(self._wanted())
        for feed in self._feeds.keys() - wanted:
            self.destroy_subscription(self._feeds.pop(feed))
        for feed in wanted:
            if feed not in self._feeds:
                self._feeds[feed] = self._subscribe(feed)

    def _wanted(self) -> Iterator[_Feed]:
        yield self._fitted(DIAGNOSTICS, "diagnostic_msgs/DiagnosticArray")
        for channel in topics.ALL:
            unseen = channel in VIEWS and channel not in self._views
            if unseen or (channel in PICTURES and not self._raw):
                continue
            topic, kind = self._full(channel.name), channel.types[channel.name]
            if isinstance(channel, Camera):
                yield self._fitted(self._full(channel.info), channel.types[channel.info])
                topic = next(filter(self.count_publishers, channel.forms(topic)), topic)
                kind = kind if topics.raw_topic(topic) == topic else COMPRESSED_IMAGE
            latched, shown = channel.delivery == "latched", channel in VIEWS
            yield self._fitted(
                topic, kind, latched=latched, shown=shown and kind != COMPRESSED_IMAGE
            )

    def _fitted(
        self, topic: str, kind: str, *, latched: bool = False, shown: bool = False
    ) -> _Feed:
        """Ask for the most that every publisher offers."""
        offers = [each.qos_profile for each in self.get_publishers_info_by_topic(topic)]
        now = next((feed for feed in self._feeds if feed.topic == topic), None)
        if not offers:
            return now or _Feed(topic, kind, reliable=True, latched=latched, shown=shown)
        reliable = all(each.reliability == ReliabilityPolicy.RELIABLE for each in offers)
        lasting = all(each.durability == DurabilityPolicy.TRANSIENT_LOCAL for each in offers)
        return _Feed(topic, kind, reliable, lasting, shown)

    def _subscribe(self, feed: _Feed) -> Any:  # noqa: ANN401
        qos = QoSProfile(depth=QUEUED_IMAGES if feed.type.endswith("Image") else QUEUED_MESSAGES)
        if not feed.reliable:
            qos.reliability = ReliabilityPolicy.BEST_EFFORT
        if feed.latched:
            qos.durability = DurabilityPolicy.TRANSIENT_LOCAL
        take = partial(self._write, feed)
        return subscription(self, feed.type, feed.topic, take, qos, raw=not feed.shown)

    def _write(self, feed: _Feed, message: Message, about: Mapping[str, Any]) -> None:
        # One that had to be sent again arrived after those that it comes before.
        arrived_ns = self._calendar.date_ns(about["received_timestamp"], *_clocks_ns())
        time_ns = self._last_ns[feed.topic] = max(arrived_ns, self._last_ns[feed.topic] + 1)
        if feed.shown:
            jpeg = write_jpeg(make, message)
            self._bag.add_message(f"{feed.topic}/compressed", jpeg, time_ns, latched=False)
        else:
            kind = feed.type.replace("/", "/msg/")
            self._bag.add(feed.topic, kind, message, time_ns, latched=feed.latched)
        self.counts[feed.topic] += 1
        self._meters[feed.topic].numbered(*numbering(self, feed.topic, about))

    def _full(self, ours: str) -> str:
        return str(self.resolve_topic_name(self._moved.get(ours, ours)))


def _clocks_ns() -> tuple[int, int]:
    return time.time_ns(), time.monotonic_ns()
