"""The real room's depth, as the camera that is drawn over would see it."""

import math
from functools import cache

import cv2
import moderngl
import numpy as np

from emotopet.model.arrays import Floats
from emotopet.model.room import Mesh
from emotopet.model.sensors import DepthFrame, Lens
from emotopet.render.actors import set_uniforms
from emotopet.render.compositor import Canvas
from emotopet.render.opengl import NEAR_M, context, program, projection, uniform_bytes
from emotopet.render.tiles import Window, window_lens
from emotopet.space.cameras import back_projected, rays, thinned
from emotopet.space.transforms import inverted

MOST_MOVED_POINTS = 80_000  # A depth frame from another viewpoint is thinned to this.
RIM_PASSES = 2  # Holes are filled this many pixels deep from their far side,
HOLE_PIXELS = 12  # and this many more from their nearest side.
WIDEST_TANGENT = 2.5  # The mesh is drawn to 68 degrees from the axis.

_NEIGHBOURS = np.ones((3, 3), np.uint8)


class RoomDepth:
    """One depth frame, seen through a lens that may be somewhere else."""

    def __init__(self, frame: DepthFrame, depth_to_camera: Floats, lens: Lens) -> None:
        self._frame, self._lens = frame, lens
        self._points: Floats | None = None
        if frame.lens != lens or not np.allclose(depth_to_camera, np.eye(4), atol=1e-4):
            self._frame = thinned(frame, math.ceil(math.sqrt(frame.depth.size / MOST_MOVED_POINTS)))
            moved = cv2.transform(back_projected(self._frame), depth_to_camera[:3])
            seen = (self._frame.depth > 0) & (moved[..., 2] > NEAR_M)
            kept = np.compress(seen.ravel(), moved.reshape(-1, 3), axis=0)
            self._points = np.ascontiguousarray(kept.T, np.float32)

    def within(self, window: Window) -> Floats:
        """Give the depth of each pixel of a window, with 0 where it is unknown."""
        if self._points is None:
            return mended(self._frame.depth[window.slices])
        return self._scattered(self._points, window_lens(self._lens, window))

    def _scattered(self, points: Floats, lens: Lens) -> Floats:
        """Keep the nearest point in each cell of a grid that is too coarse to fall through."""
        shrink = min(0.9 * self._frame.lens.fx / lens.fx, 1.0)
        width, height = math.ceil(lens.width * shrink), math.ceil(lens.height * shrink)
        x, y, z = points
        columns = (x / z * lens.fx + lens.cx + 0.5) * (width / lens.width)
        rows = (y / z * lens.fy + lens.cy + 0.5) * (height / lens.height)
        inside = (columns >= 0) & (columns < width) & (rows >= 0) & (rows < height)
        cells = rows[inside].astype(int) * width + columns[inside].astype(int)
        nearest = np.full(height * width, np.inf, np.float32)
        np.minimum.at(nearest, cells, z[inside])
        nearest[np.isinf(nearest)] = 0
        depth = mended(nearest.reshape(height, width))
        size = (lens.width, lens.height)
        return np.asarray(
            cv2.resize(depth, size, interpolation=cv2.INTER_NEAREST_EXACT), np.float32
        )


class MeshDepth:
    """The room's mesh as a depth image, which is drawn again only for another viewpoint."""

    def __init__(self, mesh: Mesh) -> None:
        self._mesh = mesh
        self._drawn: tuple[Lens, Floats, Floats] | None = None

    def seen(self, lens: Lens, camera_to_world: Floats) -> Floats:
        """Give each pixel's depth, with 0 where there is no mesh."""
        drawn = self._drawn
        if not (drawn and drawn[0] == lens and np.array_equal(drawn[1], camera_to_world)):
            # OpenGL draws through a pinhole, from which each real line of sight takes its depth.
            sight = rays(lens)[..., :2].clip(-WIDEST_TANGENT, WIDEST_TANGENT)
            low, high = sight.min(axis=(0, 1)), sight.max(axis=(0, 1))
            focal = np.array([lens.width - 1, lens.height - 1], np.float32) / (high - low)
            pinhole = Lens(lens.width, lens.height, *focal.tolist(), *(-low * focal).tolist())
            columns, rows = cv2.split((sight - low) * focal)
            depth = cv2.remap(
                self._draw(pinhole, camera_to_world), columns, rows, cv2.INTER_NEAREST
            )
            self._drawn = drawn = lens, camera_to_world, np.asarray(depth, np.float32)
        return drawn[2]

    def _draw(self, lens: Lens, camera_to_world: Floats) -> Floats:
        gl, (painter, canvas), size = context(), _ranging(), (lens.width, lens.height)
        matrix = uniform_bytes(projection(lens) @ inverted(camera_to_world))
        set_uniforms(painter, {"world_to_clip": matrix})
        corners = gl.buffer(self._mesh.vertices.astype(np.float32).tobytes())
        triangles = gl.buffer(self._mesh.triangles.astype(np.uint32).tobytes())
        shape = gl.vertex_array(painter, [(corners, "3f", "position")], triangles)
        canvas.use(size)
        canvas.framebuffer.clear()
        gl.enable_only(moderngl.DEPTH_TEST)
        gl.depth_func = "<"
        shape.render()
        pixels = canvas.framebuffer.read(size, components=1, dtype="f4")
        for resource in (shape, corners, triangles):
            resource.release()
        return np.frombuffer(pixels, np.float32).reshape(size[::-1])


@cache
def _ranging() -> tuple[moderngl.Program, Canvas]:
    return program("range.vert.glsl", "range.frag.glsl"), Canvas(1, "f4", solid=True)


def mended(depth: Floats) -> Floats:
    """Fill small holes and remove speckle, without moving edges."""
    depth = depth.astype(np.float32)
    # The thin hole beside an edge is the sensor's shadow, which lies on the background.
    for _ in range(RIM_PASSES):
        np.copyto(depth, cv2.dilate(depth, _NEIGHBOURS), where=depth == 0)
    holes = depth == 0
    if holes.any() and not holes.all():
        distances, nearest = cv2.distanceTransformWithLabels(
            holes.astype(np.uint8), cv2.DIST_L2, 3, labelType=cv2.DIST_LABEL_PIXEL
        )
        small = holes & (distances <= HOLE_PIXELS)
        depth[small] = depth[~holes][nearest[small] - 1]
    return np.asarray(cv2.medianBlur(depth, 5), np.float32)
