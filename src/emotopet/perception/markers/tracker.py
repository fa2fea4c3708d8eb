"""The `marker_tracking` stage."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import replace

import numpy as np
from scipy.spatial.transform import Rotation

from emotopet.model.arrays import Floats, as_point
from emotopet.model.percepts import Marker, Markers
from emotopet.model.sensors import ColorFrame, Source, Transform
from emotopet.model.settings import MarkerSettings
from emotopet.model.timing import Throttle
from emotopet.perception.markers.outlines import OutlineFinder
from emotopet.perception.markers.poses import Sighting
from emotopet.perception.markers.steadying import Steadier
from emotopet.perception.markers.stereo import TOGETHER_NS, Pairing, left_to_right, matched
from emotopet.space.dictionaries import ITEMS, Dictionary
from emotopet.space.frames import WORLD, Frames

SILENT_S = 1.0  # A headset that has sent no image for this long has stopped.
LASTING_LOOKS = 10  # A fault in fewer looks than this in a row is passing, and is not reported.


class MarkerTracker:
    """Finds printed markers, and where they are, in the headset's cameras or the room's."""

    def __init__(self, settings: MarkerSettings) -> None:
        self._settings = settings
        dictionary = Dictionary(settings.dictionary, where="marker_tracking.dictionary")
        self._finder = OutlineFinder(dictionary)
        self._frames = Frames()
        self._pairing = Pairing()
        self._throttles: dict[str, Throttle] = defaultdict(lambda: Throttle(settings.rate))
        self._steadiers = {False: Steadier(), True: Steadier()}  # By whether it is the headset.
        self._left: ColorFrame | None = None
        self._headset_frame, self._headset_at = "", -np.inf
        self._faults: dict[str, int] = {}  # The looks in a row that have had each.

    @property
    def problem(self) -> str | None:
        """Why the headset's cameras cannot be used in full."""
        return next((why for why, looks in self._faults.items() if looks >= LASTING_LOOKS), None)

    def place(self, transforms: Iterable[Transform]) -> None:
        """Take in a tf message."""
        self._frames.add(transforms)

    def see(self, source: Source, frame: ColorFrame, now: float) -> Markers | None:
        """Give every marker in view, or None if this image is not one to look at yet."""
        if source == "color":
            return self._see_room(frame, now)
        if self._settings.camera == "room":
            return None
        self._headset_frame, self._headset_at = frame.frame, now
        self._left = frame if source == "left" else self._left
        images = self._pairing.add(source, frame)
        # A lone image does not use up the turn of the pair that it may yet be part of.
        if not images or not self._throttles["pair" if images[1:] else "lone"].due(now):
            return None
        return self._see_headset(images, source, now)

    def _see_room(self, frame: ColorFrame, now: float) -> Markers | None:
        worn = abs(now - self._headset_at) < SILENT_S
        if not worn:
            self._faults.clear()
        # Until `world` holds the headset, the room camera may be the only one to see its anchor.
        if self._settings.camera == "headset" or (worn and self._headset_is_placed()):
            return None
        if not self._throttles["room"].due(now):
            return None
        return self._report(frame, self._sightings(frame), now, headset=False)

    def _see_headset(self, images: Sequence[ColorFrame], source: Source, now: float) -> Markers:
        room_is_known = self._frames.room_camera_to_world() is not None
        self._note(
            f"tf does not place the headset's {images[0].frame} in the room, so the pet cannot "
            "have the markers that it sees. Join it to the depth camera's frame, or to world.",
            faulty=room_is_known and not self._headset_is_placed(),
        )
        self._note(
            f"The headset's left and right images are never stamped within {TOGETHER_NS / 1e6:.0f} "
            "ms of each other, so only the left is searched for markers. Stamp each pair alike.",
            faulty=self._pairing.out_of_step,
        )
        frame = images[0]
        if images[1:]:
            return self._report(frame, self._stereo_sightings(*images), now, headset=True)
        to_camera = None
        if source == "right" and self._left and self._left.frame == frame.frame:
            to_camera = left_to_right(self._left, frame, self._frames)  # It bears the left's name.
        return self._report(frame, self._sightings(frame, to_camera), now, headset=True)

    def _sightings(self, frame: ColorFrame, to_camera: Floats | None = None) -> list[Sighting]:
        outlines = self._finder.find(frame)
        if to_camera is not None:
            outlines = [replace(outline, to_camera=to_camera) for outline in outlines]
        return [Sighting((outline,), self._settings.size) for outline in outlines]

    def _stereo_sightings(self, left: ColorFrame, right: ColorFrame) -> list[Sighting]:
        to_right = left_to_right(left, right, self._frames)
        self._note(
            "Nothing says how far apart the headset's cameras are, so each marker is judged from "
            "one of them. Join their frames in tf, or put the baseline in the right one's P.",
            faulty=to_right is None,
        )
        lefts, rights = self._sightings(left), self._sightings(right, to_right)
        if to_right is None:
            return lefts + [each for each in rights if each.id not in {s.id for s in lefts}]
        sightings, agreed = matched(lefts, rights, float(np.linalg.norm(to_right[:3, 3])))
        if agreed is not None:
            self._note(
                "The headset's two views disagree about a marker, so the left one is used. Check "
                f"that its black square is {self._settings.size:g} m wide (marker_tracking.size), "
                "that left and right are not swapped, and their calibration.",
                faulty=not agreed,
            )
        return sightings

    def _report(
        self, frame: ColorFrame, sightings: Sequence[Sighting], now: float, *, headset: bool
    ) -> Markers:
        view = self._finder.field_of_view(frame.lens, self._settings.size)
        look = Markers(frame.stamp_ns, frame.frame, (), headset, view)
        to_world = self._frames.markers_to_world(look)
        _, to_room = self._frames.rooted(frame.frame, frame.stamp_ns)
        sightings = sorted((each for each in sightings if each.guesses), key=lambda each: each.id)
        poses = self._steadiers[headset].steadied(
            sightings, to_room, None if to_world is None else to_world[2, :3], now
        )
        markers = (_marker(each.id, pose) for each, pose in zip(sightings, poses, strict=True))
        return replace(look, markers=tuple(markers))

    def _headset_is_placed(self) -> bool:
        return self._frames.between(self._headset_frame, WORLD) is not None

    def _note(self, fault: str, *, faulty: bool) -> None:
        self._faults[fault] = self._faults.get(fault, 0) + 1 if faulty else 0


def _marker(number: int, pose: Floats) -> Marker:
    x, y, z, w = Rotation.from_matrix(pose[:3, :3]).as_quat().tolist()
    return Marker(number, ITEMS.get(number), as_point(pose[:3, 3]), (x, y, z, w))
