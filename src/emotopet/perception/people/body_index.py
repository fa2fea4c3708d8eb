"""Takes people from somebody else's body-index image, in place of our own mask."""

import math
from collections import deque
from collections.abc import Iterator

import numpy as np

from emotopet.model.arrays import Pixels
from emotopet.model.errors import InputError
from emotopet.model.percepts import BodyIndex
from emotopet.model.sensors import DepthFrame
from emotopet.perception.people.moments import Moment
from emotopet.perception.people.patches import Patch, find_patches
from emotopet.perception.people.tracks import Track

WAITING = 15  # Images of one kind that are kept for their partners.
SAME_MOMENT_NS = 10_000_000
SILENT_S = 2.0
MOST_PEOPLE = 16


class Pairing:
    """Matches depth and body-index images by their stamps, whichever comes first."""

    def __init__(self) -> None:
        self._depths: deque[DepthFrame] = deque(maxlen=WAITING)
        self._indices: deque[BodyIndex] = deque(maxlen=WAITING)
        self._paired_at = self._heard_at = -math.inf
        self._unmatched = 0

    @property
    def problem(self) -> str | None:
        """Why the body index is of no use, if it comes and is not."""
        if self._unmatched < WAITING:
            return None
        return "camera/body_index is ignored. Give each image the stamp of its depth image."

    def working(self, now: float) -> bool:
        """Say whether pairs have been made lately."""
        return abs(now - self._paired_at) < SILENT_S

    def add_depth(self, frame: DepthFrame, now: float) -> tuple[DepthFrame, BodyIndex] | None:
        """Take in a depth image, and give the pair that it completes."""
        self._depths.append(frame)
        self._unmatched *= abs(now - self._heard_at) < SILENT_S
        return next((self._pair(frame, i, now) for i in self._indices if _match(frame, i)), None)

    def add_index(self, index: BodyIndex, now: float) -> tuple[DepthFrame, BodyIndex] | None:
        """Take in a body-index image, and give the pair that it completes."""
        self._indices.append(index)
        self._heard_at = now
        self._unmatched += bool(self._depths)
        return next((self._pair(d, index, now) for d in self._depths if _match(d, index)), None)

    def _pair(
        self, frame: DepthFrame, index: BodyIndex, now: float
    ) -> tuple[DepthFrame, BodyIndex]:
        while self._depths.popleft() is not frame:
            pass
        while self._indices.popleft() is not index:
            pass
        self._unmatched = 0
        if index.pixels.shape != frame.depth.shape:
            height, width = index.pixels.shape
            raise InputError(
                f"camera/body_index is {width}x{height}, but its depth image is "
                f"{frame.lens.width}x{frame.lens.height}. They must be the same size."
            )
        self._paired_at = now
        return frame, index


class IndexedPeople:
    """Follows the figures of a body index. They are people however still they keep."""

    def __init__(self, nobody: int, ids: Iterator[int]) -> None:
        self._nobody, self._ids = nobody, ids
        self._tracks: dict[int, Track] = {}

    def check(self, index: Pixels) -> None:
        """Refuse an image that cannot be a body index."""
        count = len(self._labels(index))
        if count > MOST_PEOPLE:
            raise InputError(
                f"camera/body_index holds {count} people, and the limit is {MOST_PEOPLE}. "
                "It needs one value for each person."
            )
        if self._nobody not in index:
            raise InputError(
                f"No pixel of camera/body_index is {self._nobody}. "
                "Set body_segmentation.nobody to the value of its background."
            )

    def separate(self, moment: Moment, index: Pixels, step: int) -> tuple[Pixels, list[Track]]:
        """Give the full-size mask and its figures. The moment has every `step`-th pixel."""
        small = index[::step, ::step]
        in_view = {}
        for label in self._labels(small):
            if patches := find_patches(moment.frame, (small == label) & (moment.frame.depth > 0)):
                figure = Patch.joined(patches)
                in_view[label] = self._tracks.get(label) or Track(figure, next(self._ids))
                in_view[label].follow(figure, moment)
        hidden = {k: t for k, t in self._tracks.items() if k not in in_view and t.miss(moment.dt)}
        self._tracks = in_view | hidden
        return (index != self._nobody) * np.uint8(255), list(in_view.values())

    def _labels(self, index: Pixels) -> list[int]:
        present = np.flatnonzero(np.bincount(index.ravel()))
        return [label for label in present.tolist() if label != self._nobody]


def _match(frame: DepthFrame, index: BodyIndex) -> bool:
    return abs(frame.stamp_ns - index.stamp_ns) < SAME_MOMENT_NS
