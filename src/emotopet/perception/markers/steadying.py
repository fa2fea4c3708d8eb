"""Keeps each marker's pose from flipping and from trembling, without making it lag."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

from emotopet.model.arrays import Floats
from emotopet.perception.markers.poses import Sighting
from emotopet.space.transforms import blended, inverted

REMEMBERED_S = 3.0
SMOOTHING_S = 0.6
MOVED_PX = 0.4  # A marker that has shifted this far in the image is followed at once.
CORNER_NOISE_PX = 0.15

# Evidence for one of the two tilts over the other, as a difference of chi-squared.
LYING_FLAT = 4.0  # Most cards lie on something level,
FLAT_COSINE = math.cos(math.radians(12))  # to within this.
MOST_TRUST = 20.0
LEAST_TRUST = -4.0  # Below this, the other tilt is taken.


@dataclass(frozen=True, eq=False)
class _Track:
    id: int
    seen_at: float
    pose: Floats  # In the room, so that it holds while the head moves.
    trust: float


class Steadier:
    """Remembers where each card was, to choose between its two tilts and to average out noise."""

    def __init__(self) -> None:
        self._tracks: list[_Track] = []

    def steadied(
        self, sightings: Sequence[Sighting], camera_to_room: Floats, up: Floats | None, now: float
    ) -> list[Floats]:
        """Give each sighting's pose. `up` is in the camera's frame too, if it is known."""
        to_camera = inverted(camera_to_room)
        spare = [track for track in self._tracks if 0 < now - track.seen_at < REMEMBERED_S]
        gaps = [
            (math.dist((to_camera @ track.pose)[:3, 3], sighting.poses[0][:3, 3]), sighting, track)
            for sighting in sightings
            for track in spare
            if track.id == sighting.id
        ]
        earlier: dict[Sighting, _Track] = {}
        for _, sighting, track in sorted(gaps, key=lambda gap: gap[0]):
            if sighting not in earlier and track in spare:
                earlier[sighting] = track
                spare.remove(track)

        poses = []
        for sighting in sightings:
            pose, other, trust = _likelier_tilt(sighting, up)
            if last := earlier.get(sighting):
                expected = to_camera @ last.pose
                if (pose - other)[:3, 2] @ expected[:3, 2] >= 0:
                    trust += last.trust
                elif last.trust - trust > LEAST_TRUST:
                    pose, trust = other, last.trust - trust
                pose = _smoothed(sighting, pose, expected, now - last.seen_at)
            spare.append(_Track(sighting.id, now, camera_to_room @ pose, min(trust, MOST_TRUST)))
            poses.append(pose)
        self._tracks = spare
        return poses


def _likelier_tilt(sighting: Sighting, up: Floats | None) -> tuple[Floats, Floats, float]:
    """Give the pose that this sighting alone favours, the other, and the evidence for the first."""

    def doubt(pose: Floats) -> float:
        corners = 4 * len(sighting.outlines)
        flat = up is not None and bool(pose[:3, 2] @ up > FLAT_COSINE)
        return corners * (sighting.miss_px(pose) / CORNER_NOISE_PX) ** 2 - LYING_FLAT * flat

    poses = sorted(sighting.poses, key=doubt)
    return poses[0], poses[-1], doubt(poses[-1]) - doubt(poses[0])


def _smoothed(sighting: Sighting, pose: Floats, expected: Floats, elapsed_s: float) -> Floats:
    moved = (sighting.shift_px(pose, expected) / MOVED_PX) ** 2
    return blended(expected, pose, min(max(-math.expm1(-elapsed_s / SMOOTHING_S), moved), 1.0))
