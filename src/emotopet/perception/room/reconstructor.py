"""The `reconstruction` stage."""

from collections import deque
from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np

from emotopet.model.arrays import Floats, Pixels
from emotopet.model.errors import InputError
from emotopet.model.percepts import BodyMask
from emotopet.model.room import Surfaces
from emotopet.model.sensors import ColorFrame, DepthFrame, Transform
from emotopet.model.settings import ReconstructionSettings
from emotopet.model.timing import Throttle
from emotopet.perception.room.levelling import level_camera
from emotopet.perception.room.mapper import Mapper
from emotopet.space.cameras import back_projected
from emotopet.space.frames import Frames
from emotopet.space.transforms import transformed

SAMPLING_HZ = 10.0
MASK_PATIENCE = 10  # Frames in a row without a mask, after which depth is used alone.


@dataclass(frozen=True, eq=False)
class Room:
    """The room as now known, with the tf edges that place the depth camera in it."""

    camera_to_world: Floats
    transforms: tuple[Transform, ...]
    surfaces: Surfaces
    backdrop: DepthFrame


class Reconstructor:
    """Keeps a fixed depth camera's picture of the room, without the people in it."""

    def __init__(self, settings: ReconstructionSettings) -> None:
        self.problem: str | None = None
        self._frames = Frames()
        self._depths: deque[DepthFrame] = deque(maxlen=MASK_PATIENCE)
        self._masks: deque[BodyMask] = deque(maxlen=MASK_PATIENCE)
        self._sampling, self._updating = Throttle(SAMPLING_HZ), Throttle(settings.rate)
        self._mapper = Mapper(settings.max_range)
        self._color: ColorFrame | None = None
        self._pose: Floats | None = None
        self._placed_by_tf = False
        self._floor_z = 0.0

    def place(self, transforms: Iterable[Transform]) -> None:
        """Take in a tf message."""
        self._frames.add(transforms)

    def see_color(self, frame: ColorFrame) -> None:
        """Take in the image that brightness is read from."""
        self._color = frame

    def see_depth(self, frame: DepthFrame, now: float) -> Room | None:
        """Take in a frame, and give the room if it has changed."""
        self._depths.append(frame)
        for mask in self._masks:
            if mask.stamp_ns == frame.stamp_ns:
                return self._pair(frame, mask, now)
        if len(self._depths) == MASK_PATIENCE:
            return self._sample(frame, np.zeros(frame.depth.shape, np.uint8), now)
        return None

    def see_mask(self, mask: BodyMask, now: float) -> Room | None:
        """Take in a body mask, before or after its frame, and give the room if it has changed."""
        self._masks.append(mask)
        for frame in reversed(self._depths):
            if frame.stamp_ns == mask.stamp_ns:
                return self._pair(frame, mask, now)
        return None

    def _pair(self, frame: DepthFrame, mask: BodyMask, now: float) -> Room | None:
        self._masks.remove(mask)
        while self._depths.popleft() is not frame:
            pass
        if mask.pixels.shape != frame.depth.shape:
            raise InputError("The body mask must be the same size as its depth image.")
        return self._sample(frame, mask.pixels, now)

    def _sample(self, frame: DepthFrame, people: Pixels, now: float) -> Room | None:
        if not self._sampling.due(now):
            return None
        self._mapper.add(frame, people, now)
        if not self._updating.due(now):
            return None
        backdrop, self.problem = self._mapper.backdrop(), self._mapper.problem
        return self._update(backdrop) if backdrop else None

    def _update(self, backdrop: DepthFrame) -> Room | None:
        if self._pose is None:
            self._pose = self._locate(backdrop)
        if self._pose is None:
            self.problem = "No level surface is in view. Aim the camera at the floor or a table."
            return None
        anchor, room_camera = self._frames.anchoring(backdrop.frame, self._pose)
        transforms = (room_camera,) if self._placed_by_tf else (anchor, room_camera)
        color = None
        if self._color:
            color_to_depth = self._frames.between(self._color.frame, backdrop.frame)
            color = (
                self._color,
                self._pose @ (np.eye(4) if color_to_depth is None else color_to_depth),
            )
        surfaces = self._mapper.map(self._pose, self._floor_z, color)
        return Room(self._pose, transforms, surfaces, backdrop) if surfaces else None

    def _locate(self, backdrop: DepthFrame) -> Floats | None:
        """Find the camera's pose. Where the user's tf has placed it in `world`, that stands."""
        pose = self._frames.camera_to_world(backdrop.frame)
        if pose is None:
            return level_camera(backdrop)
        points = transformed(pose, back_projected(backdrop)[backdrop.depth > 0])
        self._placed_by_tf, self._floor_z = True, float(np.percentile(points[:, 2], 2))
        return pose
