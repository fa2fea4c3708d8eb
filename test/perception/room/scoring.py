"""Holds a map against the simulator's truth."""

import numpy as np
from scipy.spatial import KDTree

from emotopet.space.physique import Physique
from emotopet.space.terrain import Terrain
from emotopet.space.transforms import inverted, transformed

CAT = Physique()
GRAZING_SINE = np.sin(np.radians(9))  # The camera gets nothing back from a surface seen so flat.
SAME_PLACE_M = (0.0205, 0.0205, 0.04)
ANKLE = (0, 0, 0.03)


def terrain_of(surfaces):
    return Terrain(surfaces, CAT)


def roomy(surfaces):
    return surfaces.headroom[np.isfinite(surfaces.heights)] >= CAT.height_m


def among(points, others):
    return KDTree(others / SAME_PLACE_M).query(points / SAME_PLACE_M, p=np.inf)[0] <= 1


class Answer:
    """The true cells in view that a standing cat could cover.

    Those in view that are too narrow for it, or too flat to the camera, count neither way.
    """

    def __init__(self, truth, grazing_sine=GRAZING_SINE):
        self._truth, surfaces = truth, truth.surfaces()
        cells = surfaces.centres()
        under_cat = KDTree(terrain_of(surfaces).points).query(cells)[0] < CAT.radius_m + 0.02
        to_eye = truth.camera_to_world[:3, 3] - cells
        measurable = to_eye[:, 2] > grazing_sine * np.linalg.norm(to_eye, axis=1)
        in_view, walkable = truth.in_view(cells), under_cat & roomy(surfaces) & measurable
        self.walkable, self._either = cells[in_view & walkable], cells[in_view & ~walkable]

    def iou(self, surfaces, camera_to_world):
        cells = self._true(surfaces.centres()[roomy(surfaces)], camera_to_world)
        extra = ~among(cells, np.vstack([self.walkable, self._either]))
        return among(self.walkable, cells).sum() / (len(self.walkable) + extra.sum())

    def depths_inside(self, points, camera_to_world):
        return self._truth.depth_inside(self._true(points, camera_to_world) + ANKLE)

    def _true(self, points, camera_to_world):
        return transformed(self._truth.camera_to_world @ inverted(camera_to_world), points)
