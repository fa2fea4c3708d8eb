"""What a node has to report, and who has reported."""

from collections.abc import Iterable

from diagnostic_msgs.msg import DiagnosticArray
from rclpy.node import Node

DIAGNOSTICS = "/diagnostics"
SILENT_AFTER_S = 3.0


class Health:
    """Remembers which inputs are silent, and which have just had a message refused."""

    def __init__(self) -> None:
        self._heard_at: dict[str, float] = {}
        self._refusals: dict[str, tuple[float, str]] = {}

    def expect(self, topic: str) -> None:
        """Note an input that should never fall silent."""
        self._heard_at[topic] = -SILENT_AFTER_S

    def heard(self, topic: str, now: float) -> None:
        """Note a message."""
        if topic in self._heard_at:
            self._heard_at[topic] = now

    def refused(self, topic: str, now: float, reason: str) -> None:
        """Note a message that could not be used."""
        self._refusals[topic] = now, reason

    def refusals(self, now: float) -> list[str]:
        """Give the recent reasons."""
        return [why for at, why in self._refusals.values() if abs(now - at) < SILENT_AFTER_S]

    def silent(self, now: float) -> list[str]:
        """Give the expected inputs on which nothing has come lately."""
        return [topic for topic, at in self._heard_at.items() if abs(now - at) >= SILENT_AFTER_S]


class RollCall:
    """Listens for the first report of each of some nodes, which shows that it is up."""

    def __init__(self, node: Node, names: Iterable[str]) -> None:
        self.missing = set(names)
        self._prefix = node.get_namespace().rstrip("/") + "/"
        node.create_subscription(DiagnosticArray, DIAGNOSTICS, self._hear, 50)

    def _hear(self, report: DiagnosticArray) -> None:
        self.missing -= {status.name.removeprefix(self._prefix) for status in report.status}
