"""The `body_segmentation` stage."""

from collections.abc import Iterable

import cv2
import numpy as np

from emotopet.model.arrays import Pixels, as_point
from emotopet.model.percepts import BodyIndex, BodyMask, People, Person
from emotopet.model.sensors import DepthFrame, Lens, Transform
from emotopet.model.settings import SegmentationSettings
from emotopet.model.timing import Stopwatch
from emotopet.perception.people.background import Background
from emotopet.perception.people.figures import Figure, find_figures
from emotopet.perception.people.tracker import Tracker
from emotopet.space.cameras import thinned, thinning

WORKING_WIDTH = 320
LONGEST_FRAME_S = 0.25
_OUTLINE = np.ones((3, 3), np.uint8)


class Segmenter:
    """Separates people from the room in a fixed camera's depth. It needs no tf."""

    def __init__(self, settings: SegmentationSettings) -> None:
        self.problem: str | None = None
        self._settings = settings
        self._backgrounds: dict[Lens, Background] = {}
        self._tracker = Tracker()
        self._stopwatch = Stopwatch(LONGEST_FRAME_S)

    def place(self, transforms: Iterable[Transform]) -> None:
        """Take in a tf message."""

    def see_index(self, index: BodyIndex, now: float) -> tuple[BodyMask, People] | None:  # noqa: ARG002
        """Take in a body-index image."""
        return None

    def see(self, frame: DepthFrame, now: float) -> tuple[BodyMask, People] | None:
        """Find everyone in one frame."""
        dt = self._stopwatch.lap(now)
        step = thinning(frame.lens, WORKING_WIDTH)
        small = thinned(frame, step)
        # A camera that is warming up sends blank frames, which are no background.
        if frame.lens not in self._backgrounds or self._backgrounds[frame.lens].blank:
            self._backgrounds = {frame.lens: Background(small.depth)}
        background = self._backgrounds[frame.lens]

        foreground = background.foreground(small.depth)
        figures = find_figures(small, foreground, self._settings.min_area)
        tracks = self._tracker.update(figures, dt)
        mask: Pixels = np.zeros(small.depth.shape, np.uint8)
        for track in tracks:
            mask[track.figure.rows, track.figure.columns] = 255
        # Finding figures wears away their outline.
        mask = np.asarray(cv2.dilate(mask, _OUTLINE) * foreground, np.uint8)
        background.learn(small.depth, mask > 0, dt)

        height, width = frame.depth.shape
        pixels = mask.repeat(step, axis=0).repeat(step, axis=1)[:height, :width]
        people = tuple(_person(t.id, t.figure, step) for t in tracks if t.id is not None)
        return (
            BodyMask(frame.stamp_ns, frame.frame, pixels),
            People(frame.stamp_ns, frame.frame, people),
        )


def _person(number: int, figure: Figure, step: int) -> Person:
    left, right = int(figure.columns.min()) * step, int(figure.columns.max()) * step + 1
    top, bottom = int(figure.rows.min()) * step, int(figure.rows.max()) * step + 1
    return Person(number, (left, top, right, bottom), as_point(figure.centre))
