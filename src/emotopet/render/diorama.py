"""A virtual room with its near walls taken away, seen from outside, with the pets in it."""

import math
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import pairwise, product
from typing import Any

import cv2
import moderngl
import numpy as np

from emotopet.model.arrays import Floats, Pixels
from emotopet.model.sensors import Lens
from emotopet.render.actors import Actor
from emotopet.render.air import Air
from emotopet.render.canvas import Canvas
from emotopet.render.compositor import Setting, Viewpoint, composite
from emotopet.render.falling import flurry, paint_flurry
from emotopet.render.opengl import context, uniform_bytes
from emotopet.render.plates import BEYOND, Plate, Vantage, in_steps, read_nearness
from emotopet.render.puppets import Cutout, Puppet, draw_puppet
from emotopet.render.quality import Quality
from emotopet.render.scenery import Drawable, Scenery, write
from emotopet.render.tiles import Window, outlined, tiled
from emotopet.space.cameras import resized
from emotopet.space.transforms import inverted, looking

FOCAL_PX, WIDEST = 1150.0, 1.15  # Of the wide plate, and its greatest tangent from its axis.
TILE_PX = (400, 300)  # One tile of it is made sharp for each frame.
ROUGH, MOVING = 0.25, 0.3  # The fineness of the rest of it, and of a view from a moving eye.
SOFTNESS_PX = 0.7
SHADOW_PX = 90  # How far round a piece its shadow is redrawn at once.
# Outdoors the plate is this many times the view's size, and serves for these shares of its zoom.
MARGIN, ZOOMS = 1.6, (0.8, 1.2)
EDGE_PX = 40
THERE_M = 5.0  # Haze is as thick as it would be for somebody this far from the middle.
SLIGHT = 0.1  # A smaller change of darkness is made a tile at a time, with no rough picture first.
LIGHT = np.array([1.14, 1.07, 0.98])


@dataclass(frozen=True, eq=False)
class Part:
    """A mesh that is left out while the eye is behind a plane, given as a normal and an offset.

    With `corners`, it is also left out of a picture that they miss.
    """

    drawable: Drawable
    plane: tuple[float, float, float, float] = (0.0, 0.0, 0.0, 1.0)
    corners: Floats | None = None


@dataclass(frozen=True, eq=False)
class Dressing:
    """A room as it is furnished. `scenery` casts the light, and `parts` gives what is seen."""

    scenery: Scenery
    parts: Callable[..., Sequence[Part]]  # It is told whether `coarse` ones will do.
    corners: Floats


class Diorama:
    """All but the actors are in the room's frame. Use it from one thread."""

    def __init__(self, dressing: Dressing, quality: Quality) -> None:
        self._quality = quality
        self._canvas, self._patch = Canvas(solid=True), Canvas()
        self._shaders: dict[tuple[int, bool], moderngl.Program] = {}
        self._wide: Plate | None = None
        self._rough: list[Window] = []
        self._last: tuple[Vantage, Pixels] | None = None
        self._dressing, self._relit = dressing, False
        self.dress(dressing, [])

    def dress(self, dressing: Dressing, changed: Sequence[Floats]) -> None:
        """Take in other furniture. `changed` holds points round each place that differs."""
        dressing.scenery.air = self._dressing.scenery.air
        self._dressing, self._last = dressing, None
        self._choose_shader()
        dressing.scenery.cast_sketch()
        if self._wide and changed:
            self._rough = _tiles(self._wide.vantage.whole)
            if window := self._wide.vantage.around(np.vstack(changed), SHADOW_PX):
                self._redraw(self._wide, window, ROUGH)
        context().gc()

    def see_air(self, air: Air) -> None:
        """Take in the light and the weather."""
        before, self._dressing.scenery.air = self._dressing.scenery.air, air
        if air == before:
            return
        self._choose_shader()
        same = (air.weather, air.strength) == (before.weather, before.strength)
        if self._wide and same and abs(air.darkness - before.darkness) < SLIGHT:
            self._rough, self._relit = _tiles(self._wide.vantage.whole), True
        else:
            self._wide = None

    def draw(  # noqa: PLR0913
        self,
        by: Vantage,
        puppets: Sequence[Puppet],
        actors: Sequence[Actor],
        room_to_world: Floats,
        *,
        moving: bool,
        now: float,
    ) -> Pixels:
        """Draw a frame. While the eye is `moving`, the room is coarse."""
        plate = self._glimpse(by) if moving else self._wide_plate(by)
        if moving or self._last is None or self._last[0] is not by:
            self._last = by, plate.seen(by)
        rgb, scenery = self._last[1].copy(), self._dressing.scenery
        cutouts = [cut for each in puppets if (cut := draw_puppet(rgb, each, by, plate, scenery))]
        pose = room_to_world @ by.pose
        viewpoint = Viewpoint(by.lens, pose, pose[:3, 3], pose[:3, 3])
        quality = replace(self._quality, sample_budget=0) if moving else self._quality
        setting = Setting(_Foreground(plate, by, cutouts), LIGHT * scenery.air.on_actors, quality)
        for tile in tiled(map(outlined, actors), by.lens, inverted(pose)):
            patch = rgb[tile.window.slices]
            self._patch.paint(patch)
            composite(tile, viewpoint, setting, self._patch, (0, 0))
            patch[:] = self._patch.read()
        eye, sight = by.pose[:3, 3], by.pose[:3, 2]
        if found := flurry(scenery, eye, eye + sight * (eye[2] - 1) / max(-sight[2], 0.1), now):
            paint_flurry(rgb, found, by, plate.nearness_to(Vantage(resized(by.lens, 0.5), by.pose)))
        return rgb

    def _choose_shader(self) -> None:
        scenery = self._dressing.scenery
        lamps = scenery.lighting.lamps
        if (key := (len(lamps), scenery.weathered)) not in self._shaders:
            self._shaders[key] = scenery.shader(moving=False, sketch=True)
        self._shader = self._shaders[key]
        write(self._shader, lamps=np.array(lamps, np.float32).tobytes())

    def _glimpse(self, by: Vantage) -> Plate:
        self._wide, small = None, Vantage(resized(by.lens, MOVING), by.pose)
        rgb, nearness = self._picture(small, coarse=True)
        return Plate(small, rgb, in_steps(nearness))

    def _wide_plate(self, by: Vantage) -> Plate:
        """Give the plate from this eye, with one more tile of what is in view made sharp."""
        eye, roving = by.pose[:3, 3], self._dressing.scenery.lighting.open
        if (plate := self._wide) is None or not np.allclose(plate.vantage.pose[:3, 3], eye):
            return self._new_plate(
                _round(by) if roving else _taking_in(self._dressing.corners, eye)
            )
        if roving and not _serves(plate, by):
            return self._new_plate(_round(by), plate)
        if self._rough and (shown := plate.shown_to(by)):
            wanted = [tile for tile in self._rough if tile.overlaps(shown)]
            spare = self._rough if roving or self._relit else []
            if tile := min(wanted or spare, key=lambda each: _apart(each, shown), default=None):
                self._rough.remove(tile)
                self._redraw(plate, tile, 1.0)
        return plate

    def _new_plate(self, wide: Vantage, old: Plate | None = None) -> Plate:
        """Draw a rough plate, and keep what an old one from the same eye shows of it."""
        shape = wide.whole.size[::-1]
        plate = Plate(wide, np.empty((*shape, 3), np.uint8), np.empty(shape, np.uint16))
        self._wide, self._rough, self._relit = plate, _tiles(wide.whole), False
        self._redraw(plate, wide.whole, ROUGH)
        if old:
            old.lend(plate)
        return plate

    def _redraw(self, plate: Plate, window: Window, fineness: float) -> None:
        part = plate.vantage.part(window)
        rgb, nearness = self._picture(Vantage(resized(part.lens, fineness), part.pose))
        plate.paint(window, rgb, nearness)
        self._last = None

    def _picture(self, by: Vantage, *, coarse: bool = False) -> tuple[Pixels, Floats]:
        gl, canvas, dressing = context(), self._canvas, self._dressing
        dressing.scenery.light(self._shader)
        write(self._shader, to_clip=uniform_bytes(by.to_clip))
        range_m = math.dist(by.pose[:3, 3], dressing.corners.mean(axis=0))
        write(self._shader, remoteness=np.float32(range_m / THERE_M).tobytes())
        canvas.use(by.whole.size)
        red, green, blue = np.divide(BEYOND, 255)
        canvas.framebuffer.clear(red, green, blue, viewport=canvas.size)
        gl.enable_only(moderngl.DEPTH_TEST | moderngl.CULL_FACE)
        gl.depth_func, gl.front_face, gl.cull_face = "<", "cw", "back"
        for part in dressing.parts(coarse=coarse):
            framed = part.corners is None or by.around(part.corners, EDGE_PX)
            if framed and by.pose[:, 3] @ part.plane > 0:
                part.drawable.draw(self._shader)
        soft = cv2.GaussianBlur(canvas.read(), (3, 3), SOFTNESS_PX, borderType=cv2.BORDER_REPLICATE)
        return np.asarray(soft, np.uint8), read_nearness(canvas)


@dataclass(frozen=True, eq=False)
class _Foreground:
    """The room and the puppets, as what hides the actors."""

    plate: Plate
    by: Vantage
    cutouts: Sequence[Cutout]

    def noise_m(self, point: Floats) -> float:  # noqa: ARG002
        return 0.0

    def draw_nearness(self, canvas: Canvas, window: Window, uniforms: Mapping[str, Any]) -> None:  # noqa: ARG002
        nearness = self.plate.nearness_to(self.by.part(window))
        for cutout in (each for each in self.cutouts if each.window.overlaps(window)):
            ours = nearness[cutout.window.within(window).slices]
            np.maximum(ours, cutout.nearness[window.within(cutout.window).slices], out=ours)
        canvas.texture.write(nearness, viewport=window.size)


def _taking_in(corners: Floats, eye: Floats) -> Vantage:
    pose = looking(eye, corners.mean(axis=0) * (1, 1, 0.4))
    tangents = Vantage(Lens(1, 1, 1, 1, 0, 0), pose).pixels(corners).clip(-WIDEST, WIDEST)
    low, high = FOCAL_PX * tangents.min(axis=0), FOCAL_PX * tangents.max(axis=0)
    width, height = np.ceil(high - low).astype(int).tolist()
    return Vantage(Lens(width, height, FOCAL_PX, FOCAL_PX, *(-low).tolist()), pose)


def _round(by: Vantage) -> Vantage:
    """Give a camera that sees a margin all round another's picture."""
    lens, (width, height) = by.lens, (round(MARGIN * side) for side in by.whole.size)
    return Vantage(
        Lens(width, height, lens.fx, lens.fy, (width - 1) / 2, (height - 1) / 2), by.pose
    )


def _serves(plate: Plate, by: Vantage) -> bool:
    """Say whether a plate holds all of a picture, and as finely as that needs."""
    shown, whole = plate.shown_to(by), plate.vantage.whole
    if shown is None or not ZOOMS[0] < by.lens.fx / plate.vantage.lens.fx < ZOOMS[1]:
        return False
    return min(shown.left, shown.top, whole.right - shown.right, whole.bottom - shown.bottom) > 0


def _tiles(whole: Window) -> list[Window]:
    edges = (
        np.linspace(0, side, math.ceil(side / most) + 1).astype(int).tolist()
        for side, most in zip(whole.size, TILE_PX, strict=True)
    )
    across, down = (list(pairwise(each)) for each in edges)
    return [Window(x[0], y[0], x[1], y[1]) for x, y in product(across, down)]


def _apart(one: Window, other: Window) -> float:
    middles = ((each.left + each.right, each.top + each.bottom) for each in (one, other))
    return math.dist(*middles)
