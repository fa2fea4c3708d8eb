"""Separates people from the room in depth."""

from emotopet.model.sensors import DepthFrame
from emotopet.model.settings import SegmentationSettings
from emotopet.perception.people.segmenter import Segmenter
from emotopet.ros.node import Outlet, PetNode
from emotopet.ros.spinning import spin
from emotopet.wire import topics


class BodySegmentation(PetNode[SegmentationSettings]):
    """Depth in; `body/mask` and `body/people` out."""

    def __init__(self) -> None:
        super().__init__(SegmentationSettings)
        self._segmenter = Segmenter(self.settings)
        self._masks = Outlet(self, topics.MASK)
        self._people = Outlet(self, topics.PEOPLE)
        self.listen(topics.DEPTH, self._see, steady=True)

    def _see(self, frame: DepthFrame) -> None:
        if seen := self._segmenter.see(frame, self.seconds()):
            self._masks.publish(seen[0])
            self._people.publish(seen[1])


def main() -> int:
    """Run the node."""
    return spin(BodySegmentation)


if __name__ == "__main__":
    raise SystemExit(main())
