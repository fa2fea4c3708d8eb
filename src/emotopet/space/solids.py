"""The three rounded shapes from which rooms and people are built."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from enum import IntEnum
from functools import lru_cache
from typing import Literal

import numpy as np
from numpy.typing import NDArray
from scipy.spatial.transform import Rotation

from emotopet.model.arrays import Floats, Integers, Point, as_point
from emotopet.space.transforms import rigid, transformed

MOST_FACETS = 16  # In a quarter turn.
UP: Floats = np.array([0.0, 0.0, 1.0])

GOLDEN_ANGLE_RAD = math.pi * (3 - math.sqrt(5))

Shape = Literal["box", "drum", "ball"]


class Finish(IntEnum):
    """How a surface looks, beyond its colour."""

    PLAIN = 0
    FABRIC = 1
    WOOD = 2
    FLOORBOARDS = 3
    GLOWING = 4
    GARDEN = 5
    GLOSSY = 6
    GRASS = 7
    LEAVES = 8
    PAVING = 9
    TILES = 10
    PANE = 11
    SKY = 12


VERTEX = np.dtype(
    [
        ("position", "f4", 3),
        ("normal", "f4", 3),
        ("color", "f4", 3),
        ("finish", "f4"),
        ("bone", "f4"),
    ]
)


@dataclass(frozen=True, eq=False)
class Model:
    """Rows of `VERTEX`, with sRGB colours from 0 to 1, and triangles that index them."""

    vertices: NDArray[np.void]
    triangles: Integers

    def moved(self, transform: Floats) -> "Model":
        """Take it to another frame."""
        vertices = self.vertices.copy()
        vertices["position"] = transformed(transform, vertices["position"])
        vertices["normal"] = vertices["normal"] @ transform[:3, :3].T
        return Model(vertices, self.triangles)


@dataclass(frozen=True, eq=False)
class Solid:
    """A box, an upright cylinder or an ellipsoid that fills `size`, centred on `pose`.

    `rounding` is the radius of its edges, so a drum rounded by its own radius is a capsule.
    `taper` is its width at the top over that at the bottom. `piece` names what it is a part of.
    `facet_error` is how far its mesh may fall inside its curves.
    """

    shape: Shape
    size: Point
    color: str
    pose: Floats = field(default_factory=lambda: np.eye(4))
    rounding: float = 0.004
    taper: float = 1.0
    facet_error: float = 0.002
    finish: Finish = Finish.PLAIN
    bone: int = 0
    piece: str = ""

    def at(self, x: float, y: float, z: float) -> "Solid":
        """Shift it."""
        return self.moved(rigid(np.eye(3), (x, y, z)))

    def on(self, x: float, y: float, z: float) -> "Solid":
        """Stand it on a point."""
        return self.at(x, y, z + self.size[2] / 2)

    def finished(self, finish: Finish) -> "Solid":
        """Give it another finish."""
        return replace(self, finish=finish)

    def turned(self, axes: str, *degrees: float) -> "Solid":
        """Turn it about the origin's axes, such as `xz`, one after another."""
        return self.moved(rigid(Rotation.from_euler(axes, degrees, degrees=True).as_matrix()))

    def scaled(self, factor: float) -> "Solid":
        """Enlarge it about the origin."""
        pose = rigid(self.pose[:3, :3], factor * self.pose[:3, 3])
        size = as_point(factor * np.array(self.size))
        return replace(self, size=size, pose=pose, rounding=factor * self.rounding)

    def moved(self, transform: Floats) -> "Solid":
        """Take it to another frame."""
        return replace(self, pose=transform @ self.pose)


def model(solids: Sequence[Solid]) -> Model:
    """Turn solids into one mesh."""
    models = []
    for solid in solids:
        points, normals, triangles = _surface(
            solid.shape, solid.size, solid.rounding, solid.taper, solid.facet_error
        )
        vertices = np.empty(len(points), VERTEX)
        vertices["position"] = transformed(solid.pose, points)
        vertices["normal"] = normals @ solid.pose[:3, :3].T
        vertices["color"] = [channel / 255 for channel in bytes.fromhex(solid.color[1:])]
        vertices["finish"], vertices["bone"] = solid.finish, solid.bone
        models.append(Model(vertices, triangles))
    return joined(models)


def joined(models: Sequence[Model]) -> Model:
    """Turn several meshes into one."""
    firsts = np.cumsum([0, *(len(each.vertices) for each in models)])
    triangles = [each.triangles + first for each, first in zip(models, firsts, strict=False)]
    return Model(np.concatenate([each.vertices for each in models]), np.concatenate(triangles))


@lru_cache(maxsize=512)
def _surface(
    shape: Shape, size: Point, rounding: float, taper: float, error: float
) -> tuple[Floats, Floats, Integers]:
    """Cut a sphere into eighths and pull them apart, or stretch it, to make the shape."""
    half = np.array(size) / 2
    radius = min(rounding, *half)
    turn, quarter = _arcs(radius if shape == "box" else half[:2].max(), error, range(4))
    rise, level = _arcs(half.max() if shape == "ball" else radius, error, range(-1, 1))
    around = np.column_stack([np.cos(turn), np.sin(turn), np.zeros_like(turn)])
    normals = np.cos(rise)[:, None, None] * around + np.sin(rise)[:, None, None] * (0, 0, 1)
    if shape == "ball":
        points, normals = normals * half, normals / half
    else:
        if shape == "box":
            around[:, :2] = np.sign([np.cos(quarter), np.sin(quarter)]).T
        outward = around + np.sign(level)[:, None, None] * (0, 0, 1)
        points = outward * (half - radius) + normals * radius
    # Close both ends with a ring shrunk on to the axis.
    points = np.vstack([points[:1] * (0, 0, 1), points, points[-1:] * (0, 0, 1)])
    normals = np.vstack([normals[:1], normals, normals[-1:]])
    height = (points[..., 2:] / half[2] + 1) / 2
    points[..., :2] *= (1 + (taper - 1) * height) / max(taper, 1)
    normals /= np.linalg.norm(normals, axis=-1, keepdims=True)

    index = np.arange(points.size // 3).reshape(points.shape[:2])
    beside = np.roll(index, -1, axis=1)
    corners = [index[:-1], beside[:-1], beside[1:], index[:-1], beside[1:], index[1:]]
    triangles = np.stack(corners, axis=-1).reshape(-1, 3)
    points, normals = points.reshape(-1, 3), normals.reshape(-1, 3)
    a, b, c = points[triangles.T]
    has_area = np.linalg.norm(np.cross(b - a, c - a), axis=1) > np.finfo(np.float32).eps ** 2
    return points, normals, triangles[has_area]


def _arcs(radius: float, error: float, quarters: range) -> tuple[Floats, Floats]:
    """Give angles along quarter circles, with both ends of each, and the middle of its quarter."""
    facets = min(math.ceil(math.pi / 2 * math.sqrt(radius / error / 8)), MOST_FACETS)
    angles = np.add.outer(quarters, np.linspace(0, 1, facets + 1)).ravel()
    return angles * math.pi / 2, (np.repeat(quarters, facets + 1) + 0.5) * math.pi / 2
