"""The real room as dots, which can be seen from anywhere.

Dots are rows of x, y, z, a width, and how far they reach along the depth camera's line of sight.
"""

from dataclasses import dataclass

import cv2
import numpy as np

from emotopet.model.arrays import Flags, Floats
from emotopet.model.room import Mesh
from emotopet.model.sensors import DepthFrame
from emotopet.space.cameras import depth_tolerance, projected, rays
from emotopet.space.transforms import transformed

RIM_PASSES = 2  # Holes are filled this many pixels deep from their far side,
HOLE_PIXELS = 12  # and this many more from their nearest side.
PROBE_PIXELS = 8  # A grid this coarse finds the part of a depth image that matters.
LONGEST_REACH = 4.0  # Of a dot on a slope, in widths.
OUTLINE_SHARE = 0.75  # Of its size, for a dot on an outline.
MESH_OVERLAP = 1.3
GLANCE_PIXELS = 3  # How far round a vertex of the mesh the depth image is asked about it.

_NEIGHBOURS = np.ones((3, 3), np.uint8)


@dataclass(frozen=True, eq=False)
class Sightlines:
    """Every line from near an `eye` through some `balls`, which are rows of x, y, z and radius."""

    eye: Floats
    balls: Floats

    def moved(self, matrix: Floats) -> "Sightlines":
        """Give the same lines in another frame."""
        centres = transformed(matrix, self.balls[:, :3])
        return Sightlines(transformed(matrix, self.eye), np.hstack([centres, self.balls[:, 3:]]))

    def within(self, metres: float, other: "Sightlines") -> bool:
        """Say whether these are nowhere further than a distance from some others."""
        alike = self.balls.shape == other.balls.shape
        return (
            alike
            and max(abs(self.eye - other.eye).max(), abs(self.balls - other.balls).max()) < metres
        )

    def pass_by(self, points: Floats, margin: float) -> Flags:
        """Say which points, of shape (n, 3), are within a margin of any line."""
        offsets = np.ascontiguousarray(points.T) - self.eye.astype(np.float32)[:, None]
        squared = np.einsum("in,in->n", offsets, offsets)
        near = np.zeros(len(points), bool)
        for *centre, radius in self.balls.tolist():
            way = centre - self.eye
            distance = float(np.linalg.norm(way))
            if distance <= radius:
                return np.ones(len(points), bool)
            along = ((way / distance).astype(np.float32) @ offsets).clip(0)
            spread = radius / (distance**2 - radius**2) ** 0.5
            near |= squared - along**2 < (spread * along + margin) ** 2
        return near


def depth_dots(frame: DepthFrame, step: int, lines: Sightlines, margin: float) -> Floats:
    """Give a dot for every `step`-th row and column near some lines, all in the optical frame."""
    probes = np.s_[::PROBE_PIXELS, ::PROBE_PIXELS]
    probed = frame.depth[probes]
    near = lines.pass_by((rays(frame.lens)[probes] * probed[..., None]).reshape(-1, 3), margin)
    near = near.reshape(probed.shape) & (probed > 0)
    if not near.any():
        return np.empty((0, 5), np.float32)
    left, top, width, height = (n * PROBE_PIXELS for n in cv2.boundingRect(near.view(np.uint8)))
    # Always the same rows and columns, so that an outline does not crawl as the part moves.
    first_row, first_column = (max(n - 2 * PROBE_PIXELS, 0) // step * step for n in (top, left))
    part = np.s_[
        first_row : top + height + PROBE_PIXELS : step,
        first_column : left + width + PROBE_PIXELS : step,
    ]
    depth = mended(frame.depth[part], step)
    widths = depth * np.float32(step / min(frame.lens.fx, frame.lens.fy))
    farther = cv2.dilate(depth, _NEIGHBOURS) - depth
    slopes = np.minimum(farther, depth - cv2.erode(depth, _NEIGHBOURS))
    x, y, _ = cv2.split(np.ascontiguousarray(rays(frame.lens)[part]))
    reaches = np.minimum(slopes, LONGEST_REACH * widths)
    # Dots overlap so as to leave no gaps, which on an outline would make a halo.
    shares = np.where(farther > 2 * LONGEST_REACH * widths, OUTLINE_SHARE, 1).astype(np.float32)
    columns = [x * depth, y * depth, depth, widths * shares, reaches * shares]
    dots = np.stack(columns).reshape(len(columns), -1)
    kept = lines.pass_by(dots[:3].T, margin) & (depth.ravel() > 0)
    return np.compress(kept, dots, axis=1).T


def mesh_dots(mesh: Mesh) -> Floats:
    """Give a dot for each vertex, wide enough to meet its neighbours."""
    edges = np.diff(mesh.vertices[mesh.triangles[:: len(mesh.triangles) // 500 + 1]], axis=1)
    width = MESH_OVERLAP * np.median(np.linalg.norm(edges, axis=-1))
    sizes = np.broadcast_to((width, 0.0), (len(mesh.vertices), 2))
    return np.hstack([mesh.vertices, sizes]).astype(np.float32)


def unseen(points: Floats, frame: DepthFrame) -> Flags:
    """Say which points, in a depth image's optical frame, it neither shows nor sees through."""
    x, y, z = points.T
    columns, rows = np.rint(projected(frame.lens, x, y, z)).astype(int)
    inside = (columns >= 0) & (columns < frame.lens.width)
    inside &= (rows >= 0) & (rows < frame.lens.height)
    down, across = GLANCE_PIXELS * np.array([[0, 1, -1, 0, 0], [0, 0, 0, 1, -1]])[..., None]
    measured = frame.depth[
        (rows + down).clip(0, frame.lens.height - 1),
        (columns + across).clip(0, frame.lens.width - 1),
    ]
    hidden: Flags = ~inside | (measured.max(axis=0) < z - depth_tolerance(z))
    return hidden


def mended(depth: Floats, step: int = 1) -> Floats:
    """Fill small holes and remove speckle, without moving edges. It may be thinned by `step`."""
    depth = depth.astype(np.float32)
    # The thin hole beside an edge is the sensor's shadow, which lies on the background.
    for _ in range(RIM_PASSES):
        np.copyto(depth, cv2.dilate(depth, _NEIGHBOURS), where=depth == 0)
    holes = depth == 0
    if holes.any() and not holes.all():
        distances, nearest = cv2.distanceTransformWithLabels(
            holes.astype(np.uint8), cv2.DIST_L2, 3, labelType=cv2.DIST_LABEL_PIXEL
        )
        small = holes & (distances <= HOLE_PIXELS / step)
        depth[small] = depth[~holes][nearest[small] - 1]
    return np.asarray(cv2.medianBlur(depth, 5 if step == 1 else 3), np.float32)
