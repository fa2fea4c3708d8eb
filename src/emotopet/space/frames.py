"""The tf tree, with what EmotoPet assumes about sensors that are not in it."""

from collections.abc import Iterable

import numpy as np

from emotopet.model.arrays import Floats
from emotopet.model.percepts import Markers
from emotopet.model.sensors import Transform
from emotopet.space.transforms import OPTICAL_TO_BODY, inverted

WORLD = "world"
ROOM_CAMERA = "room_camera"  # The depth camera, with x along its line of sight and y to its left.


class Frames:
    """The newest pose of every frame."""

    def __init__(self) -> None:
        self._edges: dict[str, Transform] = {}

    def add(self, transforms: Iterable[Transform]) -> None:
        """Take in one tf message."""
        self._edges.update((transform.child, transform) for transform in transforms)

    def camera_to_world(self, frame: str) -> Floats | None:
        """Find an optical frame. One that tf does not place is taken to be the depth camera's."""
        pose = self._to_world(frame)
        if pose is None and (body := self._to_world(ROOM_CAMERA)) is not None:
            return body @ OPTICAL_TO_BODY
        return pose

    def markers_to_world(self, markers: Markers) -> Floats | None:
        """Find the camera that saw some markers."""
        return self.camera_to_world(markers.frame)

    def between(self, source: str, target: str) -> Floats | None:
        """Give the pose of one frame in another, if tf joins them."""
        (top, source_to_top), (other, target_to_top) = self._climb(source), self._climb(target)
        if top == other:
            return inverted(target_to_top) @ source_to_top
        there, back = self._to_world(source), self._to_world(target)
        return None if there is None or back is None else inverted(back) @ there

    def microphones_to_world(self, frame: str) -> Floats | None:
        """Find an array. One that tf does not place sits at the depth camera, facing its way."""
        pose = self._to_world(frame)
        return self._to_world(ROOM_CAMERA) if pose is None else pose

    def room_camera_to_world(self) -> Floats | None:
        """Find the depth camera's body, once the room is known."""
        return self._to_world(ROOM_CAMERA)

    def anchoring(self, frame: str, camera_to_world: Floats) -> tuple[Transform, Transform]:
        """Give the edges that put the depth camera's optical frame at a pose in `world`.

        A frame has one parent, so `world` is joined to the top of the driver's own tree.
        """
        top, camera_to_top = self._climb(frame)
        return (
            Transform(WORLD, top, camera_to_world @ inverted(camera_to_top)),
            Transform(WORLD, ROOM_CAMERA, camera_to_world @ inverted(OPTICAL_TO_BODY)),
        )

    def _to_world(self, frame: str) -> Floats | None:
        if frame == WORLD:
            return np.eye(4)
        top, frame_to_top = self._climb(frame)
        edge = self._edges.get(top)
        return edge.matrix @ frame_to_top if edge and edge.parent == WORLD else None

    def _climb(self, frame: str) -> tuple[str, Floats]:
        """Follow parents to the last frame below `world`. A loop in the tree ends the climb."""
        pose: Floats = np.eye(4)
        seen = {frame, WORLD}
        while (edge := self._edges.get(frame)) and edge.parent not in seen:
            frame, pose = edge.parent, edge.matrix @ pose
            seen.add(frame)
        return frame, pose
