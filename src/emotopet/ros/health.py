"""What a node has to report, and who has reported."""

import math
from collections import deque
from collections.abc import Iterable, Iterator

from diagnostic_msgs.msg import DiagnosticArray, DiagnosticStatus
from rclpy.node import Node

from emotopet.ros.messages import requested, subscription

DIAGNOSTICS = "/diagnostics"
SILENT_AFTER_S = 3.0
RATE_OVER_S = 3.0
FASTEST_HZ = 2000  # The highest rate that is told apart.
PAUSED = "It is paused"  # How `pet_core`'s report of that begins.


def statuses(node: Node, report: DiagnosticArray) -> Iterator[tuple[str, str, DiagnosticStatus]]:
    """Give each node in the same namespace, its problem or an empty one, and its whole status."""
    for status in report.status:
        namespace, _, name = status.name.rpartition("/")
        if namespace == node.get_namespace().rstrip("/"):
            yield name, "" if status.level == DiagnosticStatus.OK else status.message, status


class Meter:
    """Measures one input. `drops` counts messages that never came, or could not be used."""

    def __init__(self, now: float) -> None:
        self.drops = 0
        self._started_at = now
        self._heard_at = -math.inf
        self._lag_s: float | None = None
        self._recent: deque[float] = deque(maxlen=round(FASTEST_HZ * RATE_OVER_S))
        self._numbers: dict[str, int] = {}

    def heard(self, now: float, lag_s: float | None) -> None:
        """Note a message, and how far behind our clock its stamp is, if it has one."""
        self._heard_at, self._lag_s = now, lag_s
        self._recent.append(now)

    def numbered(self, publisher: str, number: int | None, *, paced: bool = False) -> None:
        """Note a message's place among its publisher's. Any that a pace passed over did come."""
        if number is None:
            return
        missed = max(number - self._numbers.get(publisher, number) - 1, 0)
        self._numbers[publisher] = number
        if paced:
            self._recent.extend([self._heard_at] * min(missed, FASTEST_HZ))
        else:
            self.drops += missed

    def age_s(self, now: float) -> float:
        """Give the time since the last message came."""
        return now - self._heard_at

    def readings(self, now: float) -> dict[str, str]:
        """Give each measure by its name in a report."""
        while self._recent and now - self._recent[0] > RATE_OVER_S:
            self._recent.popleft()
        span_s = min(now - self._started_at, RATE_OVER_S)
        return {
            "rate_hz": f"{len(self._recent) / span_s:.1f}",
            "age_s": f"{self.age_s(now):.3f}",
            "drops": str(self.drops),
        } | ({} if self._lag_s is None else {"lag_s": f"{self._lag_s:.3f}"})


class RollCall:
    """Listens for the first report of each of some nodes, which shows that it is up."""

    def __init__(self, node: Node, names: Iterable[str]) -> None:
        self.missing = set(names)
        self._prefix = node.get_namespace().rstrip("/") + "/"
        subscription(
            node, "diagnostic_msgs/DiagnosticArray", DIAGNOSTICS, self._hear, requested("every")
        )

    def _hear(self, report: DiagnosticArray) -> None:
        self.missing -= {status.name.removeprefix(self._prefix) for status in report.status}
