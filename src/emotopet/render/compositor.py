"""Draws actors and their shadows into a camera's picture, behind whatever is really in front."""

import math
from dataclasses import dataclass
from functools import cache
from typing import Any

import cv2
import moderngl
import numpy as np

from emotopet.model.arrays import Floats, Pixels
from emotopet.model.sensors import Lens
from emotopet.render.actors import LAYER_UNIT, ROOM_UNIT, Shot, set_uniforms
from emotopet.render.opengl import NEAR_M, context, program, projection, uniform_bytes
from emotopet.render.tiles import SHADOW_REACH_M, SHADOW_RIM, SHADOW_SPREAD, Tile
from emotopet.space.cameras import camera_matrix
from emotopet.space.transforms import inverted, transformed

MOST_SAMPLES = 3  # Along each side of a pixel.
SAMPLE_BUDGET = 200_000  # A tile is sampled twice each way, or more if that fits in this.
GROWTH_PIXELS = 32
# The light comes from overhead and from the viewer's left, so that a face is never in the dark.
KEY_LIGHT_FROM_CAMERA, KEY_LIGHT_HEIGHT = (-0.35, 0.0, -0.6), 0.7


@dataclass(frozen=True, eq=False)
class Backdrop:
    """What is really in one tile, the pinhole camera that sees just that, and the light there."""

    rgb: Pixels
    depth: Floats
    lens: Lens
    camera_to_world: Floats
    light: Floats


class Canvas:
    """A texture to draw in, of which each tile uses one corner. It grows to fit them all."""

    def __init__(self, components: int, dtype: str, *, solid: bool = False) -> None:
        self._format, self._solid = (components, dtype), solid
        self._allocate((1, 1))

    def use(self, size: tuple[int, int]) -> None:
        """Draw in a corner of this size from now on."""
        width, height = np.maximum(size, self.texture.size).tolist()
        if (width, height) != self.texture.size:
            self._release()
            self._allocate((width + GROWTH_PIXELS, height + GROWTH_PIXELS))
        self.framebuffer.viewport = self.framebuffer.scissor = (0, 0, *size)
        self.framebuffer.use()

    def _release(self) -> None:
        for resource in (self.framebuffer, self.texture, self._depth):
            if resource:
                resource.release()

    def _allocate(self, size: tuple[int, int]) -> None:
        components, dtype = self._format
        self.texture = context().texture(size, components, dtype=dtype)
        self.texture.filter = (moderngl.NEAREST, moderngl.NEAREST)
        self._depth = context().depth_renderbuffer(size) if self._solid else None
        self.framebuffer = context().framebuffer([self.texture], self._depth)


def composited(tile: Tile, backdrop: Backdrop) -> Pixels:
    """Give a tile's pixels with its actors in them."""
    room, layer, picture = _canvases()
    size = tile.window.size
    samples = min(max(math.isqrt(SAMPLE_BUDGET // math.prod(size)), 2), MOST_SAMPLES)
    room.use(size)
    room.texture.write(np.ascontiguousarray(backdrop.depth, np.float32), viewport=size)
    room.texture.use(ROOM_UNIT)
    uniforms = _camera_uniforms(backdrop) | {
        "room_depth": ROOM_UNIT,
        "tile_share": tuple(np.divide(size, room.texture.size)),
        "layer": LAYER_UNIT,
        "layer_size": (size[0] * samples, size[1] * samples),
        "samples": samples,
    }
    gl = context()
    gl.front_face, gl.cull_face, gl.depth_func = "cw", "back", "<"
    gl.blend_func = (moderngl.ONE, moderngl.ONE_MINUS_SRC_ALPHA)

    layer.use((size[0] * samples, size[1] * samples))
    _draw_actors(tile, backdrop, uniforms, layer.framebuffer)

    picture.use(size)
    picture.texture.write(cv2.cvtColor(backdrop.rgb, cv2.COLOR_RGB2RGBA), viewport=size)
    gl.enable_only(moderngl.BLEND)
    for actor, window in zip(tile.actors, tile.own_windows, strict=True):
        corner = (window.left - tile.window.left, window.top - tile.window.top)
        picture.framebuffer.scissor = (*corner, *window.size)
        own = {"balls": actor.balls.astype(np.float32).tobytes(), "ground": actor.ground}
        _cover("shadow.frag.glsl", len(actor.balls), uniforms | own)
    picture.use(size)
    layer.texture.use(LAYER_UNIT)
    _cover("overlay.frag.glsl", samples, uniforms)
    rgba = np.frombuffer(picture.framebuffer.read(size, components=4), np.uint8)
    gl.enable_only(moderngl.NOTHING)
    return np.asarray(cv2.cvtColor(rgba.reshape(*size[::-1], 4), cv2.COLOR_RGBA2RGB), np.uint8)


def _camera_uniforms(backdrop: Backdrop) -> dict[str, Any]:
    lens, pose = backdrop.lens, backdrop.camera_to_world
    light = pose[:3, :3] @ KEY_LIGHT_FROM_CAMERA
    light[2] = KEY_LIGHT_HEIGHT
    tile_to_pixels = np.array([[lens.width, 0, -0.5], [0, lens.height, -0.5], [0, 0, 1]])
    return {
        "world_to_clip": uniform_bytes(projection(lens) @ inverted(pose)),
        "sights": uniform_bytes(
            pose[:3, :3] @ np.linalg.solve(camera_matrix(lens), tile_to_pixels)
        ),
        "room_light": tuple(backdrop.light),
        "eye": tuple(pose[:3, 3]),
        "key_light": tuple(light / np.linalg.norm(light)),
    }


def _draw_actors(
    tile: Tile, backdrop: Backdrop, uniforms: dict[str, Any], layer: moderngl.Framebuffer
) -> None:
    shots = []
    for actor in tile.actors:
        depth = transformed(inverted(backdrop.camera_to_world), actor.balls[0, :3])[2]
        sample_size = max(depth, NEAR_M) / (backdrop.lens.fx * uniforms["samples"])
        shots.append((actor, Shot(uniforms | {"ground": actor.ground}, sample_size)))

    layer.clear()
    # Solid surfaces are not blended: if the nearest is hidden, so is all that lies behind it.
    context().enable_only(moderngl.DEPTH_TEST | moderngl.CULL_FACE)
    for actor, shot in shots:
        actor.draw(shot)
    context().enable(moderngl.BLEND)
    layer.depth_mask = False
    for actor, shot in shots:
        actor.draw_wisps(shot)
    layer.depth_mask = True


def _cover(fragment: str, count: int, uniforms: dict[str, Any]) -> None:
    """Run a fragment shader over the whole tile, with its loops compiled for a count."""
    triangle = _covering_triangle(fragment, count)
    set_uniforms(triangle.program, uniforms)
    triangle.render(vertices=3)


@cache
def _covering_triangle(fragment: str, count: int) -> moderngl.VertexArray:
    shape = {"rim": SHADOW_RIM, "spread": SHADOW_SPREAD, "reach": SHADOW_REACH_M}
    painter = program("tile.vert.glsl", fragment, count=count, **shape)
    return context().vertex_array(painter, [])


@cache
def _canvases() -> tuple[Canvas, Canvas, Canvas]:
    """Give the room's depth, the finely sampled layer of actors, and the picture."""
    return Canvas(1, "f4"), Canvas(4, "f1", solid=True), Canvas(4, "f1")
