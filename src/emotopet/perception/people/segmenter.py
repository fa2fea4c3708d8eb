"""The `body_segmentation` stage."""

from collections.abc import Iterable
from itertools import count

from emotopet.model.percepts import BodyIndex, BodyMask, People
from emotopet.model.sensors import DepthFrame, Lens, Transform
from emotopet.model.settings import SegmentationSettings
from emotopet.perception.people.body_index import IndexedPeople, Pairing
from emotopet.perception.people.moments import Moments
from emotopet.perception.people.separator import Separator
from emotopet.space.cameras import thinned, thinning
from emotopet.space.frames import Frames

WORKING_WIDTH = 320


class Segmenter:
    """Finds people in a fixed camera's depth, by itself or with a body index."""

    def __init__(self, settings: SegmentationSettings) -> None:
        self._settings = settings
        self._frames = Frames()
        self._pairing = Pairing()
        self._ids = count(1)
        self._indexed = IndexedPeople(settings.nobody, self._ids)
        self._lens: Lens | None = None
        self._moments = Moments()
        self._separator: Separator | None = None

    @property
    def problem(self) -> str | None:
        """What is wrong with the body index, if anything is."""
        return self._pairing.problem

    def place(self, transforms: Iterable[Transform]) -> None:
        """Take in a tf message. It says which way is up, which is the image's top until then."""
        self._frames.add(transforms)

    def see(self, frame: DepthFrame, now: float) -> tuple[BodyMask, People] | None:
        """Find everyone in one frame, unless its body index is still to come."""
        if pair := self._pairing.add_depth(frame, now):
            return self._find(*pair, now)
        return None if self._pairing.working(now) else self._find(frame, None, now)

    def see_index(self, index: BodyIndex, now: float) -> tuple[BodyMask, People] | None:
        """Take in a body-index image, and find everyone if its depth has come."""
        self._indexed.check(index.pixels)
        pair = self._pairing.add_index(index, now)
        return self._find(*pair, now) if pair else None

    def _find(
        self, frame: DepthFrame, index: BodyIndex | None, now: float
    ) -> tuple[BodyMask, People]:
        if frame.lens != self._lens:
            self._lens, self._moments, self._separator = frame.lens, Moments(), None
        step = thinning(frame.lens, WORKING_WIDTH)
        pose = self._frames.camera_to_world(frame.frame)
        moment = self._moments.take(thinned(frame, step), pose, now)
        if index:
            mask, tracks = self._indexed.separate(moment, index.pixels, step)
            self._separator = None
        else:
            self._separator = self._separator or Separator(
                moment, self._settings.min_area, self._ids
            )
            mask, tracks = self._separator.separate(moment, frame.depth, step)
        people = sorted((t.person(t.id, step) for t in tracks if t.id), key=lambda one: one.id)
        return (
            BodyMask(frame.stamp_ns, frame.frame, mask),
            People(frame.stamp_ns, frame.frame, tuple(people)),
        )
