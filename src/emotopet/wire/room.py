"""The room's surfaces and mesh, and tf."""

from collections.abc import Sequence

import numpy as np
from scipy.spatial.transform import Rotation

from emotopet.model.arrays import as_point
from emotopet.model.errors import InputError
from emotopet.model.room import Mesh, Surfaces
from emotopet.model.sensors import Transform
from emotopet.space.frames import WORLD
from emotopet.space.transforms import rigid
from emotopet.wire.fields import Make, Message, read_header, read_point, write_header, write_point


def read_surfaces(message: Message) -> Surfaces:
    """Read a `Surfaces`."""
    shape = (message.layers, message.rows, message.columns)
    if not (
        message.cell_size > 0 and len(message.heights) == len(message.headroom) == np.prod(shape)
    ):
        raise InputError("Surfaces need a cell size, and a height and headroom for every cell.")
    heights, headroom = np.reshape(message.heights, shape), np.reshape(message.headroom, shape)
    return Surfaces((message.origin_x, message.origin_y), message.cell_size, heights, headroom)


def write_surfaces(make: Make, surfaces: Surfaces, stamp_ns: int) -> Message:
    """Build a `Surfaces`."""
    layers, rows, columns = surfaces.heights.shape
    return make(
        "emotopet/Surfaces",
        header=write_header(make, stamp_ns, WORLD),
        origin_x=surfaces.origin[0],
        origin_y=surfaces.origin[1],
        cell_size=surfaces.cell_m,
        layers=layers,
        rows=rows,
        columns=columns,
        heights=surfaces.heights.astype(np.float32).ravel(),
        headroom=surfaces.headroom.astype(np.float32).ravel(),
    )


def read_mesh(message: Message) -> Mesh:
    """Read a `Mesh`."""
    return Mesh(np.reshape(message.vertices, (-1, 3)), np.reshape(message.triangles, (-1, 3)))


def write_mesh(make: Make, mesh: Mesh, stamp_ns: int) -> Message:
    """Build a `Mesh`."""
    return make(
        "emotopet/Mesh",
        header=write_header(make, stamp_ns, WORLD),
        vertices=mesh.vertices.astype(np.float32).ravel(),
        triangles=mesh.triangles.astype(np.uint32).ravel(),
    )


def read_transforms(message: Message) -> Sequence[Transform]:
    """Read a `TFMessage`."""
    return tuple(map(_read_transform, message.transforms))


def _read_transform(edge: Message) -> Transform:
    turn, shift = edge.transform.rotation, read_point(edge.transform.translation)
    quaternion = (turn.x, turn.y, turn.z, turn.w)
    if not (np.isfinite([*quaternion, *shift]).all() and any(quaternion)):
        raise InputError(f"tf has no valid pose for {edge.child_frame_id}. Check its publisher.")
    matrix = rigid(Rotation.from_quat(quaternion).as_matrix(), shift)
    return Transform(read_header(edge)[1], edge.child_frame_id.lstrip("/"), matrix)


def write_transforms(make: Make, transforms: Sequence[Transform], stamp_ns: int) -> Message:
    """Build a `TFMessage`."""
    edges = [_write_transform(make, transform, stamp_ns) for transform in transforms]
    return make("tf2_msgs/TFMessage", transforms=edges)


def _write_transform(make: Make, transform: Transform, stamp_ns: int) -> Message:
    x, y, z, w = Rotation.from_matrix(transform.matrix[:3, :3]).as_quat().tolist()
    pose = make(
        "geometry_msgs/Transform",
        translation=write_point(make, as_point(transform.matrix[:3, 3]), "geometry_msgs/Vector3"),
        rotation=make("geometry_msgs/Quaternion", x=x, y=y, z=z, w=w),
    )
    return make(
        "geometry_msgs/TransformStamped",
        header=write_header(make, stamp_ns, transform.parent),
        child_frame_id=transform.child,
        transform=pose,
    )
