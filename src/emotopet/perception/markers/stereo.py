"""The headset's two cameras: which images belong together, and which markers in them."""

from collections import deque
from collections.abc import Sequence

import numpy as np

from emotopet.model.arrays import Floats
from emotopet.model.sensors import ColorFrame, Lens, Source
from emotopet.perception.markers.poses import Sighting
from emotopet.space.frames import Frames
from emotopet.space.transforms import inverted, rigid

TOGETHER_NS = 5_000_000  # Images further apart are not a pair, since the head will have turned.
PATIENCE = 3  # Images from one camera with no partner, after which it is used alone.
OUT_OF_STEP = 30  # From both, after which that is reported.
LEAST_BASELINE_M = 0.001
AGREEING_PX = 1.5  # One pose fits both views of one card at least this well.
SAME_PLACE = 0.1  # Of its range: how far apart two views may put one card, besides the baseline.


class Pairing:
    """Pairs left and right images by their stamps, in whichever order they come."""

    def __init__(self) -> None:
        self._waiting: dict[Source, deque[ColorFrame]] = {
            eye: deque(maxlen=PATIENCE) for eye in ("left", "right")
        }
        # The very first left image does not wait: it may be the only image there is.
        self._unpaired: dict[Source, int] = {"left": PATIENCE, "right": 0}
        self._unpaired_right = 0  # Of those that came while the left camera was working.

    @property
    def out_of_step(self) -> bool:
        """Whether both cameras send images, but have long given no pair."""
        return self._unpaired_right > OUT_OF_STEP

    def add(self, eye: Source, frame: ColorFrame) -> tuple[ColorFrame, ...]:
        """Give a pair, left first; or one image, if no partner is to be expected; or nothing."""
        others = self._waiting["right" if eye == "left" else "left"]
        for other in reversed(others):
            if abs(other.stamp_ns - frame.stamp_ns) <= TOGETHER_NS:
                others.remove(other)
                self._unpaired = dict.fromkeys(self._unpaired, 0)
                self._unpaired_right = 0
                return (frame, other) if eye == "left" else (other, frame)
        self._waiting[eye].append(frame)
        self._unpaired[eye] += 1
        if eye == "left":
            self._unpaired_right += min(self._unpaired["right"], 1)
            self._unpaired["right"] = 0  # The right camera stands in only for a silent left one.
        return (frame,) if self._unpaired[eye] > PATIENCE else ()


def left_to_right(left: ColorFrame, right: ColorFrame, frames: Frames) -> Floats | None:
    """Find how the cameras sit, from tf or else from their `camera_info`."""
    pose = frames.between(left.frame, right.frame)
    # Many stereo drivers stamp both images with the left frame.
    if pose is None or np.linalg.norm(pose[:3, 3]) < LEAST_BASELINE_M:
        pose = inverted(_to_rectified(right.lens)) @ _to_rectified(left.lens)
    return pose if np.linalg.norm(pose[:3, 3]) >= LEAST_BASELINE_M else None


def _to_rectified(lens: Lens) -> Floats:
    return rigid(np.reshape(lens.rectification or np.eye(3), (3, 3)), (lens.baseline, 0, 0))


def matched(
    lefts: Sequence[Sighting], rights: Sequence[Sighting], baseline_m: float
) -> tuple[list[Sighting], bool | None]:
    """Give one sighting for each card, and whether the two views agree about all that they share.

    Where they disagree, the left view stands. If they share no card, there is no verdict.
    """
    pairs = [
        (Sighting((*left.outlines, *right.outlines), left.size), left, right)
        for left in lefts
        for right in rights
        if _may_be_one(left, right, slack_m=2 * baseline_m)  # Enough for cameras that are swapped.
    ]
    sightings, spare, fits = [], [*lefts, *rights], []
    for both, left, right in sorted(pairs, key=lambda pair: pair[0].miss_px(pair[0].poses[0])):
        if left in spare and right in spare:
            spare = [sighting for sighting in spare if sighting not in {left, right}]
            fits.append(both.miss_px(both.poses[0]) <= AGREEING_PX)
            sightings.append(both if fits[-1] else left)
    return sightings + spare, all(fits) if fits else None


def _may_be_one(left: Sighting, right: Sighting, slack_m: float) -> bool:
    if left.id != right.id or not (left.guesses and right.guesses):
        return False
    here, there = left.guesses[0][:3, 3], right.guesses[0][:3, 3]
    return bool(np.linalg.norm(here - there) < slack_m + SAME_PLACE * np.linalg.norm(here))
