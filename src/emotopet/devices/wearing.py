"""A headset and its controllers, placed in `world`."""

import math
from collections.abc import Iterable
from dataclasses import replace

import numpy as np
from scipy.spatial.transform import Rotation

from emotopet.model.arrays import Floats, as_point
from emotopet.model.headset import HEAD, SIDES, TRACKING, Controller, Tracking, controller_frame
from emotopet.model.sensors import Transform
from emotopet.model.settings import RendererSettings
from emotopet.space.frames import ROOM_CAMERA, WORLD
from emotopet.space.transforms import distance, from_numbers, inverted, placed, rigid, transformed

OWN_FRAMES = frozenset({TRACKING, HEAD, *map(controller_frame, SIDES)})
MOVED_M, MOVED_RAD = 0.05, math.radians(1.5)  # More than levelling or an anchor is ever out.
UNDER_CAMERA_M = 1e-6

BUMPED = (
    "The depth camera is not where it was calibrated, so the headset keeps its old place in "
    "`world`. If the pet looks out of place, run `emotopet calibrate headset`."
)
STALE = (
    "The headset's calibration is stale: by it, SteamVR's floor slopes. The depth camera has been "
    "moved. Run `emotopet calibrate headset`."
)


class PlayArea:
    """Where the headset's tracking space is: at `origin`, or else by its calibration.

    That ties it to the depth camera as it then stood. A `world` that is levelled afresh has moved
    under a still camera, and so is followed. In any other, a new pose is a bump, and is not.
    """

    def __init__(self, settings: RendererSettings) -> None:
        self.origin = settings.origin
        self.problem: str | None = None
        self.shift: Floats = np.eye(4)  # By teleporting.
        in_tracking, in_world = settings.camera_in_tracking, settings.camera_in_world
        self._to_camera = inverted(from_numbers(in_tracking)) if in_tracking else None
        self._stood = from_numbers(in_world) if in_world else None

    @property
    def calibrated(self) -> bool:
        """Whether it is tied to the depth camera."""
        return self._to_camera is not None

    @property
    def to_world(self) -> Floats:
        """Its pose."""
        if self._to_camera is None or self._stood is None:
            return np.asarray(self.shift @ placed(self.origin[:3], math.radians(self.origin[3])))
        return np.asarray(self.shift @ self._stood @ self._to_camera)

    def corrected(self, transforms: Iterable[Transform]) -> list[Transform]:
        """Take in a tf message. Once calibrated, give it back with our edge, and nobody else's."""
        given = list(transforms)
        if not self.calibrated:
            return given
        for edge in given:
            if edge.child == ROOM_CAMERA:
                self._follow(edge.matrix)
        concerned = any(edge.child in {ROOM_CAMERA, TRACKING} for edge in given)
        return [edge for edge in given if edge.child != TRACKING] + [self.edge] * concerned

    @property
    def edge(self) -> Transform:
        """Its place in tf."""
        return Transform(WORLD, TRACKING, self.to_world)

    def controller(self, held: Controller) -> Controller:
        """Put a controller in `world`."""
        pose = self.to_world
        turn = Rotation.from_matrix(pose[:3, :3]) * Rotation.from_quat(held.orientation)
        return replace(
            held,
            position=as_point(transformed(pose, held.position)),
            orientation=tuple(turn.as_quat().tolist()),
            velocity=as_point(pose[:3, :3] @ held.velocity),
        )

    def _follow(self, camera_to_world: Floats) -> None:
        # Only levelling puts `world` exactly under the camera.
        if self._stood is None or math.hypot(*camera_to_world[:2, 3]) < UNDER_CAMERA_M:
            self._stood = camera_to_world
        metres, radians = distance(self._stood, camera_to_world)
        self.problem = BUMPED if metres > MOVED_M or radians > MOVED_RAD else None
        if self.to_world[2, 2] < math.cos(MOVED_RAD):
            self.problem = STALE


def edges(tracking: Tracking, stamp_ns: int) -> list[Transform]:
    """Give tf's edges for whatever is tracked."""
    poses = {} if tracking.head is None else {HEAD: tracking.head}
    for held in tracking.controllers:
        turn = Rotation.from_quat(held.orientation).as_matrix()
        poses[controller_frame(held.hand)] = rigid(turn, held.position)
    return [Transform(TRACKING, child, pose, stamp_ns) for child, pose in poses.items()]
