"""The room's camera: colour, and depth with a structured-light sensor's faults."""

import math
from collections.abc import Sequence

import numpy as np

from emotopet.model.arrays import Floats
from emotopet.model.sensors import ColorFrame, DepthFrame, Lens
from emotopet.render.scenery import Drawable, Scenery
from emotopet.render.scenery_views import Actor, ColorView, DepthView
from emotopet.sim.room import Camera
from emotopet.space.cameras import resized

FRAME = "camera_optical"
COLOR_SIZE = (640, 480)
DEPTH_SCALE = 0.5
RANGE_M = (0.5, 5.0)
# A Kinect v1 measures disparity in eighths of a pixel, over 75 mm, at a focal length of 580 pixels.
DISPARITY_STEP_PER_M = 1 / (8 * 0.075 * 580)
DISPARITY_NOISE_STEPS = 0.4


def measured(depth: Floats, chance: np.random.Generator) -> Floats:
    """Spoil true depth. Noise and steps are even in disparity, so grow as the square of range."""
    steps = 1 / (np.maximum(depth, RANGE_M[0] / 2) * DISPARITY_STEP_PER_M)
    steps += DISPARITY_NOISE_STEPS * chance.standard_normal(depth.shape, np.float32)
    metres = 1 / (np.maximum(np.rint(steps), 1) * DISPARITY_STEP_PER_M)
    in_range = (metres >= RANGE_M[0]) & (metres <= RANGE_M[1])
    return (metres.round(3) * in_range).astype(np.float32)


class Kinect:
    """Registered colour and depth from one fixed pose. `color` and `depth` are free of faults."""

    def __init__(self, camera: Camera, scenery: Scenery) -> None:
        self.pose = camera.pose
        width, height = COLOR_SIZE
        focus = width / 2 / math.tan(math.radians(camera.field_of_view) / 2)
        self.color_lens = Lens(width, height, focus, focus, (width - 1) / 2, (height - 1) / 2)
        self.depth_lens = resized(self.color_lens, DEPTH_SCALE)
        self.color = ColorView(scenery, self.color_lens, self.pose)
        self.depth = DepthView(scenery, self.depth_lens, self.pose)
        self._scene: list[tuple[Drawable, bytes]] = []
        self._drawn = self.depth.draw([]), self.color.draw([])

    def capture(
        self, stamp_ns: int, actors: Sequence[Actor], chance: np.random.Generator
    ) -> tuple[DepthFrame, ColorFrame]:
        """Take one pair of frames. Only the noise is new, unless something has moved."""
        scene = [(actor.drawable, actor.bones.tobytes()) for actor in actors]
        if scene != self._scene:
            self._scene, self._drawn = scene, (self.depth.draw(actors), self.color.draw(actors))
        depth, rgb = self._drawn
        return (
            DepthFrame(stamp_ns, FRAME, self.depth_lens, measured(depth, chance)),
            ColorFrame(stamp_ns, FRAME, self.color_lens, rgb.copy()),
        )
