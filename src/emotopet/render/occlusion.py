"""What hides the pets, drawn as the inverse of its depth from any viewpoint."""

import math
from collections.abc import Mapping
from functools import cache
from typing import Any, Protocol

import moderngl
import numpy as np

from emotopet.model.arrays import Floats
from emotopet.model.room import Mesh
from emotopet.model.sensors import DepthFrame, Lens
from emotopet.render.actors import set_uniforms
from emotopet.render.canvas import Canvas
from emotopet.render.dots import Sightlines, depth_dots, mended, mesh_dots, unseen
from emotopet.render.opengl import context, program
from emotopet.render.reprojection import BESIDE_M, reprojected
from emotopet.render.tiles import Window, window_lens
from emotopet.space.transforms import inverted, transformed

SAME_POSE = 1e-4
MOST_DOTS = 80_000  # A whole depth frame is thinned to this.
NOISE_PER_M = 0.003  # Twice a Kinect's deviation, over the range squared.
# Dots are gathered this far round the lines of sight, which covers both eyes and their cameras,
MARGIN_M = 0.12
DRIFT_M = 0.03  # and are gathered again when the lines have moved this far.


class Occluder(Protocol):
    """A room, real or virtual."""

    def noise_m(self, point: Floats) -> float:
        """Give how far out its depth may be near a point."""

    def draw_nearness(self, canvas: Canvas, window: Window, uniforms: Mapping[str, Any]) -> None:
        """Draw one over its depth into a cleared canvas that keeps the greatest."""


class SensedRoom:
    """The newest depth image, and the mesh wherever that has nothing to say."""

    def __init__(self) -> None:
        self.depth: DepthFrame | None = None
        self._mesh: Floats | None = None
        self._frame: DepthFrame | None = None  # The depth image, if it can be placed.
        self._pose: Floats = np.eye(4)
        self._step = 0  # Of its dots, or 0 if it is seen from where it was taken, or beside that.
        self._beside: tuple[Lens, Floats] | None = (
            None  # The lens there, and the way into its frame.
        )
        self._lines: Sightlines | None = None
        self._gathered: Sightlines | None = None
        self._dots = context().buffer(reserve=1, dynamic=True)
        layout = (self._dots, "3f f f", "in_point", "in_width", "in_reach")
        self._array = context().vertex_array(_painter(), [layout], mode=moderngl.POINTS)
        self._count = 0

    def see_mesh(self, mesh: Mesh) -> None:
        """Take in the room's mesh."""
        self._mesh = mesh_dots(mesh) if len(mesh.triangles) else None
        self._gathered = None

    def aim(
        self, depth_to_world: Floats | None, lens: Lens, pose: Floats, balls: Floats, *, exact: bool
    ) -> None:
        """Get ready to look at some balls, from an `exact` pose or from either side of it."""
        frame, step, self._beside = None, 0, None
        if self.depth and depth_to_world is not None:
            frame, self._pose = self.depth, depth_to_world
            if exact and math.dist(depth_to_world[:3, 3], pose[:3, 3]) < BESIDE_M:
                if frame.lens != lens or np.abs(depth_to_world - pose).max() > SAME_POSE:
                    self._beside = lens, inverted(pose) @ depth_to_world
            else:
                # Dots need be no finer than the pixels that they are drawn in.
                fewest = math.ceil(math.sqrt(frame.depth.size / MOST_DOTS))
                step = max(fewest, int(frame.lens.fx / lens.fx))
        self._lines = lines = Sightlines(pose[:3, 3], balls)
        same = frame is self._frame and step == self._step
        if not (same and self._gathered and lines.within(DRIFT_M, self._gathered)):
            self._gathered = None
        self._frame, self._step = frame, step

    def noise_m(self, point: Floats) -> float:
        """Give how far out its depth may be near a point."""
        return NOISE_PER_M * math.dist(point, self._pose[:3, 3]) ** 2 if self._frame else 0.0

    def draw_nearness(self, canvas: Canvas, window: Window, uniforms: Mapping[str, Any]) -> None:
        """Draw one over its depth into a cleared canvas that keeps the greatest."""
        if self._frame and not self._step:
            if self._beside:
                lens, to_camera = self._beside
                nearness = reprojected(self._frame, window_lens(lens, window), to_camera)
            else:
                depth = mended(self._frame.depth[window.slices])
                nearness = np.divide(1, depth, out=np.zeros_like(depth), where=depth > 0)
            canvas.texture.write(nearness, viewport=window.size)
            if nearness.all():
                return
        if self._lines and not self._gathered:
            self._gather(self._lines)
        if self._count:
            set_uniforms(self._array.program, {**uniforms, "sensor": tuple(self._pose[:3, 3])})
            self._array.render(vertices=self._count)

    def _gather(self, lines: Sightlines) -> None:
        parts, to_camera = [np.empty((0, 5), np.float32)], inverted(self._pose)
        if self._frame and self._step:
            dots = depth_dots(self._frame, self._step, lines.moved(to_camera), MARGIN_M)
            dots[:, :3] = transformed(self._pose.astype(np.float32), dots[:, :3])
            parts.append(dots)
        if self._mesh is not None:
            dots = self._mesh[lines.pass_by(self._mesh[:, :3], MARGIN_M)]
            if self._frame:
                dots = dots[unseen(transformed(to_camera, dots[:, :3]), self._frame)]
            parts.append(dots)
        data = np.vstack(parts, dtype=np.float32)
        self._gathered, self._count = lines, len(data)
        if self._count:
            self._dots.orphan(data.nbytes)
            self._dots.write(data.tobytes())


@cache
def _painter() -> moderngl.Program:
    return program("dot.vert.glsl", "dot.frag.glsl")
