"""A triangle mesh of the room, from Open3D's truncated signed distance field."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial
from pathlib import Path

import numpy as np

from emotopet.model.arrays import Floats
from emotopet.model.errors import InputError
from emotopet.model.heap import trim_heap
from emotopet.model.room import Mesh
from emotopet.model.sensors import DepthFrame
from emotopet.model.settings import ReconstructionSettings
from emotopet.model.timing import Throttle
from emotopet.perception.room.keyframes import pinhole
from emotopet.perception.room.reconstructor import Room
from emotopet.space.cameras import camera_matrix
from emotopet.space.transforms import inverted

BLOCK_VOXELS = 8
FIRST_BLOCKS = 2000  # The grid grows past this when it must.
TRUNCATION_VOXELS = 3.0
MESHES_HZ = 0.5


class Mesher:
    """Says when a new mesh is due, and leaves it to its owner where to do the work."""

    def __init__(self, settings: ReconstructionSettings) -> None:
        self._voxel_m = settings.voxel_size
        self._throttle = Throttle(MESHES_HZ)
        self._newest: Room | None = None
        self._meshed: Room | None = None

    def see(self, room: Room) -> None:
        """Take in the room as it now is."""
        self._newest = room

    def job(self, now: float) -> Callable[[], Mesh] | None:
        """Give a function that builds the mesh, if the room has changed in more than its light."""
        room, meshed = self._newest, self._meshed
        if room is None or (meshed and meshed.surfaces.heights is room.surfaces.heights):
            return None
        if not self._throttle.due(now):
            return None
        self._meshed = room
        return partial(build_mesh, room.backdrop, room.camera_to_world, self._voxel_m)


def build_mesh(frame: DepthFrame, camera_to_world: Floats, voxel_m: float) -> Mesh:
    """Mesh the room's steadied depth image. A fresh field keeps no trace of what has gone."""
    import open3d as o3d  # noqa: PLC0415 - it takes seconds, and most replays need no mesh

    frame = pinhole(frame)
    # The older ScalableTSDFVolume silently gives an empty mesh in Open3D 0.20.
    grid = o3d.t.geometry.VoxelBlockGrid(
        attr_names=("tsdf", "weight"),
        attr_dtypes=(o3d.core.float32, o3d.core.float32),
        attr_channels=(1, 1),
        voxel_size=voxel_m,
        block_resolution=BLOCK_VOXELS,
        block_count=FIRST_BLOCKS,
    )
    view = (
        o3d.t.geometry.Image(np.ascontiguousarray(frame.depth, np.float32)),
        o3d.core.Tensor(camera_matrix(frame.lens)),
        o3d.core.Tensor(inverted(camera_to_world)),
    )
    scale = {
        "depth_scale": 1.0,
        "depth_max": float(frame.depth.max()) + voxel_m,
        "trunc_voxel_multiplier": TRUNCATION_VOXELS,
    }
    try:
        grid.integrate(grid.compute_unique_block_coordinates(*view, **scale), *view, **scale)
        mesh = grid.extract_triangle_mesh(weight_threshold=0.5).to_legacy()
    except RuntimeError:  # That is how it says that the readings are too few for any surface.
        mesh = o3d.geometry.TriangleMesh()
    del grid
    trim_heap()
    return Mesh(np.array(mesh.vertices, np.float32), np.array(mesh.triangles, np.uint32))


def write_mesh(path: Path, mesh: Mesh) -> None:
    """Write a file in the format that its suffix names."""
    import open3d as o3d  # noqa: PLC0415 - as above

    shape = o3d.geometry.TriangleMesh(
        o3d.utility.Vector3dVector(mesh.vertices.astype(float)),
        o3d.utility.Vector3iVector(mesh.triangles.astype(np.int32)),
    )
    path.parent.mkdir(parents=True, exist_ok=True)
    with o3d.utility.VerbosityContextManager(o3d.utility.VerbosityLevel.Error):
        o3d.io.write_triangle_mesh(str(path), shape.compute_vertex_normals())
        # On a full disk, Open3D writes a part and says that all is well.
        if len(o3d.io.read_triangle_mesh(str(path)).triangles) != len(mesh.triangles):
            with suppress(OSError):
                path.unlink()
            raise InputError(f"Cannot write {path}. Check its disk's space, and its permissions.")
