"""Fixed cameras in a virtual room. Each draws the room once, and then only what moves."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import Any

import cv2
import moderngl
import numpy as np
from numpy.typing import NDArray

from emotopet.model.arrays import Floats, Pixels
from emotopet.model.sensors import Lens
from emotopet.render.opengl import NEAR_M, context, program, projection, uniform_bytes
from emotopet.render.scenery import MOST_BONES, Drawable, Scenery, write
from emotopet.space.cameras import pixels_of, rays, resized
from emotopet.space.transforms import inverted, transformed

EXPOSURES = 9  # Of the still room, each with its own rays and its own offset within a pixel.
FINE = 2  # Moving things are drawn this many times larger, to smooth their edges,
COARSE = 2  # and their shadows this many times smaller.
DEGRAIN = (5, 10.0, 1.5)  # A bilateral filter's width, and its spreads in colour and in pixels.
MOST_CAPSULES = 6
SHADE_REACH_M = 0.7  # How far from a body the floor is noticeably darker.

Box = tuple[int, int, int, int]  # Left, top, width and height in pixels.


@dataclass(frozen=True, eq=False)
class Actor:
    """Something that moves: its bones' poses, and capsules that cast its shadow.

    Each capsule is a row of two ends and a radius.
    """

    drawable: Drawable
    bones: Floats
    capsules: Floats = field(default_factory=lambda: np.empty((0, 7)))


class DepthView:
    """True depth along the optical axis, with 0 where the line of sight leaves the room."""

    def __init__(self, scenery: Scenery, lens: Lens, camera_to_room: Floats) -> None:
        self._lens, self._to_camera = lens, inverted(camera_to_room)
        self._target = _target(lens, 1, "f4")
        still, self._moving = (
            program("scenery.vert.glsl", "scenery_depth.frag.glsl", bones=bones)
            for bones in (0, MOST_BONES)
        )
        for shader in (still, self._moving):
            write(shader, to_clip=uniform_bytes(projection(lens) @ self._to_camera))
        whole = (0, 0, lens.width, lens.height)
        _begin(self._target, whole)
        scenery.shell.draw(still)
        scenery.furniture.draw(still)
        self.still = self._read(whole)

    def draw(self, actors: Sequence[Actor]) -> Floats:
        """Give the room with the actors in it."""
        depth = self.still.copy()
        for actor in actors:
            if box := _box(self._lens, self._to_camera, actor.drawable.corners(actor.bones)):
                _begin(self._target, box)
                actor.drawable.draw(self._moving, actor.bones)
                drawn, behind = self._read(box), _inside(depth, box)
                np.copyto(behind, drawn, where=(drawn > 0) & ((drawn < behind) | (behind == 0)))
        return depth

    def _read(self, box: Box) -> Floats:
        data = self._target.read(box, components=1, dtype="f4")
        return np.frombuffer(data, np.float32).reshape(box[3], box[2])


class ColorView:
    """The lit room as RGB."""

    def __init__(self, scenery: Scenery, lens: Lens, camera_to_room: Floats) -> None:
        gl = context()
        self._scenery, self._lens, self._to_camera = scenery, lens, inverted(camera_to_room)
        exposed = self._expose()
        grainy = exposed[..., :3].round().astype(np.uint8)
        self._still: Pixels = cv2.bilateralFilter(grainy, *DEGRAIN).astype(np.uint8)

        fine = resized(lens, FINE)
        self._fine = _target(fine, 4)
        self._depth = _texture(DepthView(scenery, fine, camera_to_room).still[..., None])
        self._plain = scenery.shader(moving=True)
        self._printed = scenery.shader(moving=True, printed=True)
        for shader in (self._plain, self._printed):
            write(shader, to_clip=uniform_bytes(projection(lens) @ self._to_camera))

        coarse = self._coarse_lens = resized(lens, 1 / COARSE)
        self._coarse = _target(coarse, 4)
        depth = DepthView(scenery, coarse, camera_to_room).still
        points = transformed(camera_to_room, rays(coarse) * depth[..., None])
        sunlit = cv2.resize(exposed[..., 3], depth.shape[::-1], interpolation=cv2.INTER_AREA) / 255
        self._points = _texture(np.dstack([points, sunlit]))
        self._shade = program(
            "scenery_shade.vert.glsl",
            "scenery_shade.frag.glsl",
            capsules=MOST_CAPSULES,
            sun=scenery.lighting.sun,
            reach=SHADE_REACH_M,
        )
        self._screen = gl.vertex_array(self._shade, [])

    def draw(self, actors: Sequence[Actor]) -> Pixels:
        """Give the room with the actors in it. Later actors are laid over earlier ones."""
        image = self._still.copy()
        for actor in actors:
            if len(actor.capsules):
                self._darken(image, actor.capsules)
            if box := _box(self._lens, self._to_camera, actor.drawable.corners(actor.bones)):
                self._overlay(_inside(image, box), actor, box)
        return image

    def _expose(self) -> Floats:
        """Draw the still room. Alpha is the share of each pixel's brightness due to the sun."""
        scenery, lens = self._scenery, self._lens
        shader, target = scenery.shader(moving=False), _target(lens, 4)
        whole = (0, 0, lens.width, lens.height)
        total = np.zeros((lens.height, lens.width, 4), np.float32)
        # The last rays stay in use for moving things, and those of exposure 0 are the most central.
        for exposure in reversed(range(EXPOSURES)):
            scenery.cast_shadows(exposure, EXPOSURES)
            scenery.light(shader)
            # No two offsets share a row or a column of the pixel.
            right, down = ((exposure * k % EXPOSURES + 0.5) / EXPOSURES - 0.5 for k in (1, 4))
            shifted = replace(lens, cx=lens.cx + right, cy=lens.cy + down)
            write(shader, to_clip=uniform_bytes(projection(shifted) @ self._to_camera))
            _begin(target, whole)
            for drawable in (scenery.furniture, scenery.shell, scenery.outdoors):
                drawable.draw(shader)
            total += _rgba(target, whole)
        return total / EXPOSURES

    def _darken(self, image: Pixels, capsules: Floats) -> None:
        ends = capsules[:, :6].reshape(-1, 3)
        sun = np.array(self._scenery.lighting.sun)
        around = SHADE_REACH_M * np.array([(1, 0, 0), (0, 1, 0), (-1, 0, 0), (0, -1, 0)])
        fallen = ends - ends[:, 2:] / sun[2] * sun
        shaded = np.vstack([ends, ends * (1, 1, 0), fallen])[:, None] + around
        if box := _box(self._coarse_lens, self._to_camera, shaded.reshape(-1, 3)):
            rows = np.zeros((MOST_CAPSULES, 8), np.float32)
            rows[: len(capsules)] = capsules[:, [0, 1, 2, 6, 3, 4, 5, 6]]
            write(self._shade, ends=rows.tobytes())
            self._points.use(0)
            _begin(self._coarse, box)
            self._screen.render(vertices=3)
            light = cv2.cvtColor(_rgba(self._coarse, box), cv2.COLOR_RGBA2RGB)
            patch = _inside(image, _scaled(box, COARSE))
            patch[:] = cv2.multiply(patch, cv2.resize(light, patch.shape[1::-1]), scale=1 / 255)

    def _overlay(self, patch: Pixels, actor: Actor, box: Box) -> None:
        shader = self._plain
        if actor.drawable.picture:
            shader = self._printed
            actor.drawable.picture.use(1)
        self._depth.use(2)
        self._scenery.light(shader)
        _begin(self._fine, _scaled(box, FINE))
        actor.drawable.draw(shader, actor.bones)
        fine = _rgba(self._fine, _scaled(box, FINE))
        drawn = cv2.resize(fine, box[2:], interpolation=cv2.INTER_AREA)
        clear = cv2.cvtColor(255 - drawn[..., 3], cv2.COLOR_GRAY2RGB)
        behind = cv2.multiply(patch, clear, scale=1 / 255)
        patch[:] = cv2.add(behind, cv2.cvtColor(drawn, cv2.COLOR_RGBA2RGB))


def _target(lens: Lens, components: int, dtype: str = "f1") -> moderngl.Framebuffer:
    gl, size = context(), (lens.width, lens.height)
    return gl.framebuffer(
        gl.renderbuffer(size, components, dtype=dtype), gl.depth_renderbuffer(size)
    )


def _texture(values: Floats) -> moderngl.Texture:
    height, width, components = values.shape
    data = values.astype(np.float32).tobytes()
    return context().texture((width, height), components, data, dtype="f4")


def _begin(target: moderngl.Framebuffer, box: Box) -> None:
    gl = context()
    target.use()
    target.scissor = box
    target.clear(viewport=box)
    gl.enable_only(moderngl.DEPTH_TEST | moderngl.CULL_FACE)
    gl.depth_func, gl.front_face, gl.cull_face = "<", "cw", "back"


def _rgba(target: moderngl.Framebuffer, box: Box) -> Pixels:
    return np.frombuffer(target.read(box, components=4), np.uint8).reshape(box[3], box[2], 4)


def _box(lens: Lens, to_camera: Floats, points: Floats) -> Box | None:
    """Bound the pixels that the hull of some points can cover, if there are any."""
    seen = transformed(to_camera, points)
    if seen[:, 2].max() < NEAR_M:
        return None
    pixels = pixels_of(lens, np.maximum(seen, (-np.inf, -np.inf, NEAR_M)))
    bounds = np.clip([pixels.min(axis=0) - 1, pixels.max(axis=0) + 2], 0, (lens.width, lens.height))
    (left, top), (right, bottom) = bounds.astype(int).tolist()
    return (left, top, right - left, bottom - top) if right > left and bottom > top else None


def _scaled(box: Box, factor: int) -> Box:
    return box[0] * factor, box[1] * factor, box[2] * factor, box[3] * factor


def _inside(image: NDArray[Any], box: Box) -> NDArray[Any]:
    left, top, width, height = box
    return image[top : top + height, left : left + width]
