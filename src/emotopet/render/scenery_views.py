"""Cameras in a virtual room. A fixed one draws the room once, and then only what moves."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import NamedTuple

import cv2
import moderngl
import numpy as np

from emotopet.model.arrays import Floats, Pixels
from emotopet.model.sensors import Lens
from emotopet.render.opengl import NEAR_M, context, program, projection, uniform_bytes
from emotopet.render.scenery import MOST_BONES, Drawable, Scenery, depth_shader, write
from emotopet.render.tiles import Window, gathered
from emotopet.space.cameras import pixels_of, rays, resized
from emotopet.space.transforms import inverted, transformed

EXPOSURES = 9  # Of the still room, each with its own rays and its own offset within a pixel.
FINE = 2  # Moving things are drawn this many times larger, to smooth their edges,
COARSE = 2  # and their shadows this many times smaller.
SKETCH = 1.5  # A sketch is drawn this many times larger.
DEGRAIN = (5, 10.0, 1.5)  # A bilateral filter's width, and its spreads in colour and in pixels.
MOST_CAPSULES = 6
SHADE_REACH_M = 0.7  # How far from a body the floor is noticeably darker.


@dataclass(frozen=True, eq=False)
class Actor:
    """Something that moves: its bones' poses, and capsules that cast its shadow.

    Each capsule is a row of two ends and a radius.
    """

    drawable: Drawable
    bones: Floats
    capsules: Floats = field(default_factory=lambda: np.empty((0, 7)))


class Depths(NamedTuple):
    """What each pixel meets.

    `metres` is along the optical axis, and 0 where the line of sight leaves the room. `labels` is 0
    for the still room, and else `MOST_BONES` times an actor's place in the list, counting from 1,
    plus its bone. `echo` is the share of a projector's light that would come back, from 0 to 1.
    """

    metres: Floats
    labels: Floats
    echo: Floats


class DepthView:
    """True depth."""

    def __init__(self, scenery: Scenery, lens: Lens, camera_to_room: Floats) -> None:
        self._scenery, self._lens, self._target = scenery, lens, _target(lens, 4, "f4")
        self._fixed, self._moving = depth_shader(0), depth_shader(MOST_BONES)
        self.move(camera_to_room)

    def move(self, camera_to_room: Floats) -> None:
        """Look from a pose."""
        lens, self._to_camera = self._lens, inverted(camera_to_room)
        for shader in (self._fixed, self._moving):
            eye = camera_to_room[:3, 3].astype(np.float32).tobytes()
            write(shader, to_clip=uniform_bytes(projection(lens) @ self._to_camera), eye=eye)
        whole = Window(0, 0, lens.width, lens.height)
        _begin(self._target, whole)
        self._scenery.shell.draw(self._fixed)
        self._scenery.furniture.draw(self._fixed)
        self.still = Depths(*map(np.ascontiguousarray, self._read(whole)))

    def draw(self, actors: Sequence[Actor]) -> Depths:
        """Give the room with the actors in it."""
        seen = Depths(*(layer.copy() for layer in self.still))
        for box, group in _groups(self._lens, self._to_camera, actors):
            _begin(self._target, box)
            for index in group:
                write(self._moving, label=(index + 1) * MOST_BONES)
                actors[index].drawable.draw(self._moving, actors[index].bones)
            drawn, behind = self._read(box), seen.metres[box.slices]
            nearer = (drawn[0] > 0) & ((drawn[0] < behind) | (behind == 0))
            for layer, new in zip(seen, drawn, strict=True):
                np.copyto(layer[box.slices], new, where=nearer)
        return seen

    def _read(self, box: Window) -> Floats:
        data = self._target.read(box.viewport, components=4, dtype="f4")
        return np.moveaxis(np.frombuffer(data, np.float32).reshape(*box.size[::-1], 4), -1, 0)[:3]


class ColorView:
    """The lit room as RGB. A `sketch` has plainer light, and is ready ten times sooner."""

    def __init__(
        self, scenery: Scenery, lens: Lens, camera_to_room: Floats, *, sketch: bool = False
    ) -> None:
        gl = context()
        self._scenery, self._lens, self._to_camera = scenery, lens, inverted(camera_to_room)
        exposed = self._sketch() if sketch else self._expose()
        self._still: Pixels = exposed[..., :3].round().astype(np.uint8)
        if not sketch:
            self._still = cv2.bilateralFilter(self._still, *DEGRAIN).astype(np.uint8)

        fine = resized(lens, FINE)
        self._fine = _target(fine, 4)
        self._depth = _texture(DepthView(scenery, fine, camera_to_room).still.metres[..., None])
        self._plain = scenery.shader(moving=True)
        self._printed = scenery.shader(moving=True, printed=True)
        for shader in (self._plain, self._printed):
            write(shader, to_clip=uniform_bytes(projection(lens) @ self._to_camera))

        coarse = self._coarse_lens = resized(lens, 1 / COARSE)
        self._coarse = _target(coarse, 4)
        depth = DepthView(scenery, coarse, camera_to_room).still.metres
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
        """Give the room with the actors in it."""
        image = self._still.copy()
        for actor in actors:
            if len(actor.capsules):
                self._darken(image, actor.capsules)
        for box, group in _groups(self._lens, self._to_camera, actors):
            self._overlay(image[box.slices], [actors[index] for index in group], box)
        return image

    def _sketch(self) -> Floats:
        """Draw the still room once, a little larger. Alpha is as `_expose` gives it."""
        scenery, lens = self._scenery, resized(self._lens, SKETCH)
        shader, target = scenery.shader(moving=False, sketch=True), _target(lens, 4)
        whole = Window(0, 0, lens.width, lens.height)
        scenery.cast_sketch()
        scenery.light(shader)
        write(shader, to_clip=uniform_bytes(projection(lens) @ self._to_camera))
        _begin(target, whole)
        for drawable in (scenery.furniture, scenery.shell, scenery.outdoors):
            drawable.draw(shader)
        size = self._lens.width, self._lens.height
        small = cv2.resize(_rgba(target, whole), size, interpolation=cv2.INTER_AREA)
        return np.asarray(small, np.float32)

    def _expose(self) -> Floats:
        """Draw the still room. Alpha is the share of each pixel's brightness due to the sun."""
        scenery, lens = self._scenery, self._lens
        shader, target = scenery.shader(moving=False), _target(lens, 4)
        whole = Window(0, 0, lens.width, lens.height)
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
            patch = image[box.scaled(COARSE).slices]
            patch[:] = cv2.multiply(patch, cv2.resize(light, patch.shape[1::-1]), scale=1 / 255)

    def _overlay(self, patch: Pixels, actors: Sequence[Actor], box: Window) -> None:
        self._depth.use(2)
        _begin(self._fine, box.scaled(FINE))
        _draw_actors(self._scenery, actors, self._plain, self._printed)
        fine = _rgba(self._fine, box.scaled(FINE))
        drawn = cv2.resize(fine, box.size, interpolation=cv2.INTER_AREA)
        clear = cv2.cvtColor(255 - drawn[..., 3], cv2.COLOR_GRAY2RGB)
        behind = cv2.multiply(patch, clear, scale=1 / 255)
        patch[:] = cv2.add(behind, cv2.cvtColor(drawn, cv2.COLOR_RGBA2RGB))


class RovingView:
    """The lit room as RGB from any pose. All of it is drawn each time, so its light is plainer."""

    def __init__(self, scenery: Scenery, lens: Lens) -> None:
        self._scenery, self._lens = scenery, resized(lens, FINE)
        self._target = _target(self._lens, 4)
        self._nothing = _texture(np.zeros((self._lens.height, self._lens.width, 1)))
        self._compile()
        scenery.cast_shadows(0, EXPOSURES)

    def _compile(self) -> None:
        scenery, self._weathered = self._scenery, self._scenery.weathered
        self._still = scenery.shader(moving=False, quick=True)
        self._plain = scenery.shader(moving=True)
        self._printed = scenery.shader(moving=True, printed=True)

    def draw(self, camera_to_room: Floats, actors: Sequence[Actor]) -> Pixels:
        """Give the room with the actors in it."""
        scenery, whole = self._scenery, Window(0, 0, self._lens.width, self._lens.height)
        if scenery.weathered != self._weathered:
            self._compile()
        to_clip = uniform_bytes(projection(self._lens) @ inverted(camera_to_room))
        for shader in (self._still, self._plain, self._printed):
            write(shader, to_clip=to_clip)
        self._nothing.use(2)
        _begin(self._target, whole)
        _draw_actors(scenery, actors, self._plain, self._printed)
        scenery.light(self._still)
        for drawable in (scenery.furniture, scenery.shell, scenery.outdoors):
            drawable.draw(self._still)
        fine, shrink = _rgba(self._target, whole), 1 / FINE
        drawn = cv2.resize(fine, None, fx=shrink, fy=shrink, interpolation=cv2.INTER_AREA)
        return np.asarray(cv2.cvtColor(drawn, cv2.COLOR_RGBA2RGB), np.uint8)


def _draw_actors(
    scenery: Scenery, actors: Sequence[Actor], plain: moderngl.Program, printed: moderngl.Program
) -> None:
    for actor in actors:
        shader = plain
        if actor.drawable.picture:
            shader = printed
            actor.drawable.picture.use(1)
        scenery.light(shader)
        actor.drawable.draw(shader, actor.bones)


def _groups(
    lens: Lens, to_camera: Floats, actors: Sequence[Actor]
) -> list[tuple[Window, list[int]]]:
    """Gather the actors that may hide one another."""
    return gathered(_box(lens, to_camera, actor.drawable.corners(actor.bones)) for actor in actors)


def _target(lens: Lens, components: int, dtype: str = "f1") -> moderngl.Framebuffer:
    gl, size = context(), (lens.width, lens.height)
    return gl.framebuffer(
        gl.renderbuffer(size, components, dtype=dtype), gl.depth_renderbuffer(size)
    )


def _texture(values: Floats) -> moderngl.Texture:
    height, width, components = values.shape
    data = values.astype(np.float32).tobytes()
    return context().texture((width, height), components, data, dtype="f4")


def _begin(target: moderngl.Framebuffer, box: Window) -> None:
    gl = context()
    target.use()
    target.scissor = box.viewport
    target.clear(viewport=box.viewport)
    gl.enable_only(moderngl.DEPTH_TEST | moderngl.CULL_FACE)
    gl.depth_func, gl.front_face, gl.cull_face = "<", "cw", "back"


def _rgba(target: moderngl.Framebuffer, box: Window) -> Pixels:
    return np.frombuffer(target.read(box.viewport, components=4), np.uint8).reshape(
        *box.size[::-1], 4
    )


def _box(lens: Lens, to_camera: Floats, points: Floats) -> Window | None:
    """Bound the pixels that the hull of some points can cover, if there are any."""
    seen = transformed(to_camera, points)
    if seen[:, 2].max() < NEAR_M:
        return None
    pixels = pixels_of(lens, np.maximum(seen, (-np.inf, -np.inf, NEAR_M)))
    bounds = np.clip([pixels.min(axis=0) - 1, pixels.max(axis=0) + 2], 0, (lens.width, lens.height))
    (left, top), (right, bottom) = bounds.astype(int).tolist()
    return Window(left, top, right, bottom) if right > left and bottom > top else None
