"""A virtual room on the graphics card: its surfaces, its light and the things that move in it."""

import math
from dataclasses import dataclass

import cv2
import moderngl
import numpy as np

from emotopet.model.arrays import Flags, Floats, Pixels, Point
from emotopet.render.actors import box_corners
from emotopet.render.air import FAIR
from emotopet.render.opengl import context, program, uniform_bytes
from emotopet.space.solids import GOLDEN_ANGLE_RAD, VERTEX, Finish, Model
from emotopet.space.transforms import inverted, looking, transformed

MOST_BONES = 16
MOST_LAMPS = 4
SUN_RAYS = 2  # Shadow maps in one exposure, from points across the sun,
SKY_RAYS = 8  # and from all round, which stand in for light bounced off walls and ceiling.
SHADOW_MAP_PX, OUTDOOR_MAP_PX = 512, 1536
GLOOM_UNIT = 3
SUN_RADIUS_RAD = 0.018  # Four times the real one: a hazy day.
# The map of gloom: its cell, its levels, the two spreads of its blur and the most that it dims.
GLOOM_M, GLOOM_LEVELS, GLOOM_BLURS_M, GLOOMIEST = 0.04, 10, (0.06, 0.24), 0.9
OVERHANG_M = 0.12  # Furniture that rises this far above a point gives it all of its gloom.
_OVERHEAD_M = 1000.0


@dataclass(frozen=True)
class Lighting:
    """The direction towards the sun, its strength from 0 to 1, and where the lit lamps are.

    Weather is seen in the `panes` of windows, each given by two corners, or all round if the place
    is `open` to the sky.
    """

    sun: Point
    sunshine: float
    lamps: tuple[Point, ...]
    panes: tuple[tuple[Point, Point], ...] = ()
    open: bool = False


class Drawable:
    """A model on the graphics card.

    A grey `picture` is printed on it, from -0.5 to 0.5 in x and y, with its top towards y.
    """

    def __init__(self, model: Model, picture: Pixels | None = None) -> None:
        gl = context()
        self._vertices = gl.buffer(model.vertices.tobytes())
        self._triangles = gl.buffer(model.triangles.astype(np.uint32).tobytes())
        self._arrays: dict[int, moderngl.VertexArray] = {}
        self.picture = None if picture is None else gl.texture(picture.shape[::-1], 1, picture)
        if self.picture:
            self.picture.filter = (moderngl.NEAREST, moderngl.NEAREST)
            self.picture.repeat_x = self.picture.repeat_y = False
        positions, bones = model.vertices["position"], model.vertices["bone"]
        self._boxes = np.array(
            [box_corners(positions[bones == bone]) for bone in range(int(bones.max()) + 1)]
        )

    def corners(self, bones: Floats) -> Floats:
        """Give points that enclose it when its bones have these poses."""
        turned = self._boxes @ bones[:, :3, :3].swapaxes(1, 2)
        points: Floats = (turned + bones[:, None, :3, 3]).reshape(-1, 3)
        return points

    def draw(self, shader: moderngl.Program, bones: Floats | None = None) -> None:
        """Draw it with one of the scenery's programs."""
        if shader.glo not in self._arrays:
            layout = (self._vertices, "3f 3f 3f f f", *(VERTEX.names or ()))
            self._arrays[shader.glo] = context().vertex_array(
                shader, [layout], self._triangles, skip_errors=True
            )
        if bones is not None:
            poses = np.zeros((MOST_BONES, 4, 4))
            poses[: len(bones)] = bones
            write(shader, bones=uniform_bytes(poses))
        self._arrays[shader.glo].render()


class Scenery:
    """What stands still in a room that runs from the origin to `size`, and the light on it.

    `shell` is the floor, walls and ceiling. `outdoors` shows in colour alone. Others may set the
    `air`. A place that is open to the sky has the sun's one ray, and can only be sketched.
    """

    def __init__(
        self, size: Point, shell: Model, furniture: Model, outdoors: Model, lighting: Lighting
    ) -> None:
        gl = context()
        self.lighting, self.air = lighting, FAIR
        self._map_px = OUTDOOR_MAP_PX if lighting.open else SHADOW_MAP_PX
        self._gloom_m = GLOOM_M * (2 if lighting.open else 1)
        self._counts = (1, 0) if lighting.open else (SUN_RAYS, SKY_RAYS)
        self.shell, self.furniture, self.outdoors = map(Drawable, (shell, furniture, outdoors))
        self._size = size
        self._caster = depth_shader(bones=0)
        self._maps = gl.depth_texture((self._map_px * sum(self._counts), self._map_px))
        self._maps.compare_func = "<="
        self._target = gl.framebuffer(depth_attachment=self._maps)
        self._rays: dict[str, bytes] = {}
        self._gloom: moderngl.Texture3D | None = None
        self._tops: Floats = np.zeros((0, 0))

    @property
    def size(self) -> Point:
        """Its far corner."""
        return self._size

    @property
    def weathered(self) -> bool:
        """Whether a program compiled now would heed the air. One that does not is quicker."""
        return self.lighting.open or self.air != FAIR

    def shader(
        self, *, moving: bool, printed: bool = False, quick: bool = False, sketch: bool = False
    ) -> moderngl.Program:
        """Compile a program that lights surfaces in this room. A `quick` one has few shadows."""
        shader = program(
            "scenery.vert.glsl",
            "scenery.frag.glsl",
            bones=MOST_BONES if moving else 0,
            printed=printed,
            quick=quick or moving,
            sketch=sketch or self.lighting.open,
            outdoors=self.lighting.open,
            weathered=self.weathered,
            finishes=Finish,
            sun_rays=self._counts[0],
            sky_rays=self._counts[1],
            lamps=len(self.lighting.lamps),
            sun=self.lighting.sun,
            sunshine=self.lighting.sunshine,
            room=self._size,
        )
        write(shader, shadow_maps=0, picture=1, still_depth=2, gloom=GLOOM_UNIT)
        write(shader, remoteness=np.float32(1).tobytes())
        write(shader, lamps=np.array(self.lighting.lamps, np.float32).tobytes())
        return shader

    def cast_shadows(self, exposure: int, exposures: int) -> None:
        """Cast one exposure's share of the rays. The mean of all exposures has soft shadows."""
        if self.lighting.open:
            self.cast_sketch()
            return
        directions = np.vstack(
            [
                _cone(self.lighting.sun, SUN_RADIUS_RAD, SUN_RAYS, exposure, exposures),
                _cone((0, 0, 1), math.pi / 2, SKY_RAYS, exposure, exposures),
            ]
        )
        self._cast(directions)

    def cast_sketch(self) -> None:
        """Cast what a sketch needs: one ray of the sun, and the gloom round the furniture."""
        if self._gloom is None:
            self._tops, ceiling = self._heights(), self._size[2]
            slices = []
            for level in ceiling * ((np.arange(GLOOM_LEVELS) + 0.5) / GLOOM_LEVELS) ** 2:
                over = np.clip((self._tops - float(level)) / OVERHANG_M, 0, 1)
                blurs = [cv2.GaussianBlur(over, (0, 0), m / self._gloom_m) for m in GLOOM_BLURS_M]
                slices.append(255 * GLOOMIEST * np.mean(blurs, axis=0))
            cells = np.array(slices, np.uint8)
            _, rows, columns = cells.shape
            self._gloom = context().texture3d((columns, rows, GLOOM_LEVELS), 1, cells)
            self._gloom.repeat_x = self._gloom.repeat_y = self._gloom.repeat_z = False
        self._cast(np.array([self.lighting.sun]))

    def covered(self, points: Floats) -> Flags:
        """Say which points have something over them, once a sketch's shadows have been cast."""
        cells = np.floor(points[:, 1::-1] / self._gloom_m).astype(int)
        under: Flags = ((cells >= 0) & (cells < self._tops.shape)).all(axis=1)
        under[under] = points[under, 2] < self._tops[tuple(cells[under].T)]
        return under

    def light(self, shader: moderngl.Program) -> None:
        """Hand a program the shadows that were last cast."""
        self._maps.use(0)
        if self._gloom:
            self._gloom.use(GLOOM_UNIT)
        write(shader, **self._rays, **(self.air.uniforms if self.weathered else {}))

    def _heights(self) -> Floats:
        """Give the top of the furniture over each cell, as a camera far overhead would see it."""
        gl, (width, depth, ceiling) = context(), self._size
        size, far = (round(width / self._gloom_m), round(depth / self._gloom_m)), _OVERHEAD_M
        target = gl.framebuffer(gl.renderbuffer(size, dtype="f4"), gl.depth_renderbuffer(size))
        rows = [(2 / width, 0, 0, -1), (0, 2 / depth, 0, -1), (0, 0, -0.5 / ceiling, 0)]
        write(
            self._caster, to_clip=uniform_bytes(np.vstack([far * np.array(rows), (0, 0, -1, far)]))
        )
        target.use()
        target.clear(far)
        gl.enable_only(moderngl.DEPTH_TEST)
        gl.depth_func = "<"
        self.furniture.draw(self._caster)
        return far - np.frombuffer(target.read(components=1, dtype="f4"), "f4").reshape(size[::-1])

    def _cast(self, directions: Floats) -> None:
        to_maps = np.array([self._along(direction) for direction in directions])
        self._target.use()
        self._target.clear(viewport=(0, 0, self._map_px * len(to_maps), self._map_px))
        context().enable_only(moderngl.DEPTH_TEST)
        context().depth_func = "<"
        for ray, to_map in enumerate(to_maps):
            self._target.viewport = (ray * self._map_px, 0, self._map_px, self._map_px)
            write(self._caster, to_clip=uniform_bytes(to_map))
            self.furniture.draw(self._caster)
            if ray < SUN_RAYS:
                self.shell.draw(self._caster)
        self._rays = {
            "ray_directions": directions.astype(np.float32).tobytes(),
            "ray_maps": uniform_bytes(to_maps),
        }

    def _along(self, direction: Floats) -> Floats:
        """Fit the room into clip space, as seen from far away in a direction."""
        view = inverted(looking(direction, (0, 0, 0)))
        corners = transformed(view, box_corners(np.array([(0, 0, 0), self._size])))
        low, high = corners.min(axis=0) - 0.5, corners.max(axis=0) + 0.5
        fit = np.diag([*2 / (high - low), 1])
        fit[:3, 3] = (low + high) / (low - high)
        to_clip: Floats = fit @ view
        return to_clip


def depth_shader(bones: int) -> moderngl.Program:
    """Compile a program that gives what a depth camera meets."""
    return program("scenery.vert.glsl", "scenery_depth.frag.glsl", bones=bones, finishes=Finish)


def write(shader: moderngl.Program, **uniforms: bytes | int) -> None:
    """Set uniforms, passing over those that this variant of a shader has no use for."""
    for name, value in uniforms.items():
        if isinstance(uniform := shader.get(name, None), moderngl.Uniform):
            data = value if isinstance(value, bytes) else np.int32(value).tobytes()
            # A compiler may drop the unused end of an array, or keep it.
            size = uniform.array_length * uniform.element_size  # type: ignore[attr-defined]
            uniform.write(data[:size].ljust(size, b"\0"))


def _cone(axis: Point, radius: float, count: int, share: int, shares: int) -> Floats:
    """Give one share of a spiral of directions that evenly fills a cone."""
    index = np.arange(count) * shares + share
    height = 1 - (index + 0.5) / (count * shares) * (1 - math.cos(radius))
    across, turn = np.sqrt(1 - height**2), index * GOLDEN_ANGLE_RAD
    spiral = np.column_stack([across * np.cos(turn), across * np.sin(turn), height])
    return transformed(looking((0, 0, 0), axis), spiral)
