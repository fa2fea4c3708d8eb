"""Finds the printed markers that stand for food, water and toys."""

from emotopet.model.sensors import ColorFrame
from emotopet.model.settings import MarkerSettings
from emotopet.perception.markers.tracker import MarkerTracker
from emotopet.ros.node import Outlet, PetNode
from emotopet.ros.spinning import spin
from emotopet.wire import topics


class MarkerTracking(PetNode[MarkerSettings]):
    """Colour in; `markers` out."""

    def __init__(self) -> None:
        super().__init__(MarkerSettings)
        self._finder = MarkerTracker(self.settings)
        self._markers = Outlet(self, topics.MARKERS)
        self.listen(topics.COLOR, self._see, steady=True)

    def _see(self, frame: ColorFrame) -> None:
        if markers := self._finder.see("color", frame, self.seconds()):
            self._markers.publish(markers)


def main() -> int:
    """Run the node."""
    return spin(MarkerTracking)


if __name__ == "__main__":
    raise SystemExit(main())
