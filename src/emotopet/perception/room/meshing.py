"""A triangle mesh of the room, from Open3D's truncated signed distance field."""

import numpy as np
import open3d as o3d

from emotopet.model.arrays import Floats
from emotopet.model.room import Mesh
from emotopet.model.sensors import DepthFrame
from emotopet.space.cameras import camera_matrix
from emotopet.space.transforms import inverted

BLOCK_VOXELS = 8
FIRST_BLOCKS = 2000  # The grid grows past this when it must.
TRUNCATION_VOXELS = 3.0


def build_mesh(frame: DepthFrame, camera_to_world: Floats, voxel_m: float) -> Mesh:
    """Mesh the room's steadied depth image. A fresh field keeps no trace of what has gone."""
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
        o3d.t.geometry.Image(frame.depth),
        o3d.core.Tensor(camera_matrix(frame.lens)),
        o3d.core.Tensor(inverted(camera_to_world)),
    )
    scale = {
        "depth_scale": 1.0,
        "depth_max": float(frame.depth.max()) + voxel_m,
        "trunc_voxel_multiplier": TRUNCATION_VOXELS,
    }
    grid.integrate(grid.compute_unique_block_coordinates(*view, **scale), *view, **scale)
    mesh = grid.extract_triangle_mesh(weight_threshold=0.5).to_legacy()
    return Mesh(np.array(mesh.vertices, np.float32), np.array(mesh.triangles, np.uint32))
