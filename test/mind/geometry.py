"""A room as 2 cm voxels, and a search of it that shares no code with the pet's."""

import itertools

import cv2
import numpy as np
from scipy import ndimage
from scipy.sparse import coo_matrix
from scipy.sparse.csgraph import connected_components
from scipy.spatial import KDTree

VOXEL_M = 0.02
# The cat's limits, less a margin for its 4 cm map: 10 cm of radius, 30 of height, and jumps that
# rise 90 cm and span 100.
RADIUS, HEIGHT, ANKLE = 7, 17, 3
RISE_M, SPAN_M = 0.85, 0.85
DISC = cv2.getStructuringElement(cv2.MORPH_ELLIPSE, (2 * RADIUS + 1,) * 2)


def above(voxels, first, last):
    """Say what has a set voxel from `first` to `last` slices over it. The first axis is z."""
    padded = np.pad(voxels, ((max(-first, 0), last), (0, 0), (0, 0)))[max(first, 0) :]
    return np.logical_or.reduce([padded[n : n + len(voxels)] for n in range(last - first + 1)])


def widened(voxels):
    options = {"borderType": cv2.BORDER_CONSTANT, "borderValue": 1}
    return np.array([cv2.dilate(each.view(np.uint8), DISC, **options) for each in voxels], bool)


class Geometry:
    """`solid` is all matter, `tops` its level faces in view, and `known` what is over those."""

    def __init__(self, corner, solid, tops, known):
        self._corner, self._solid, self._tops = np.array(corner), solid, tops
        ground = above(tops, -2, 2)
        self._standing = tops & ~widened(~ground | above(solid, ANKLE, HEIGHT))
        self._flying = ~widened(above(solid, 0, HEIGHT) | ~known)

    @classmethod
    def of_boxes(cls, boxes, seen=None):
        """`seen` says which of some points a camera sees. Without it, all is known."""
        solid = np.zeros((125, 250, 250), bool)
        solid[:5] = True
        for box in boxes:
            (x0, y0, z0), (x1, y1, z1) = np.round(np.divide(box, VOXEL_M)).astype(int)
            solid[z0 + 5 : z1 + 5, y0:y1, x0:x1] = True
        corner, tops = (0, 0, -5 * VOXEL_M), solid & ~above(solid, 1, 1)
        if seen:
            tops[tops] = seen(corner + (np.argwhere(tops)[:, ::-1] + (0.5, 0.5, 1)) * VOXEL_M)
        return cls(corner, solid, tops, np.logical_or.accumulate(tops))

    @classmethod
    def of_points(cls, points, level):
        corner = points.min(axis=0) - 0.1
        z, y, x = ((points - corner) / VOXEL_M).astype(int).T[::-1]
        solid, tops = np.zeros((2, z.max() + 40, y.max() + 5, x.max() + 5), bool)
        solid[z, y, x] = True
        tops[z[level], y[level], x[level]] = True
        # A time-of-flight camera scatters stray points round each edge.
        specks, _ = ndimage.label(solid, np.ones((3, 3, 3)))
        solid &= (np.bincount(specks.ravel()) >= 10)[specks]
        # Far pixels fall more than a voxel apart.
        tops = ndimage.binary_closing(tops, np.ones((1, 3, 3)))
        return cls(corner, solid, tops, np.logical_or.accumulate(tops))

    def goals(self, random, count):
        """Give a start, and places that can be reached from it, spread evenly over the levels."""
        labels, total = ndimage.label(above(self._standing, 0, 1), np.ones((3, 3, 3)))
        cells = np.argwhere(self._standing)
        level = labels[self._standing]
        points = self._corner + (cells[:, ::-1] + (0.5, 0.5, 1)) * VOXEL_M
        ends = [random.permutation(points[level == n])[:1500] for n in range(total + 1)]
        pairs = itertools.combinations(range(1, total + 1), 2)
        links = np.array([(0, 0), *((a, b) for a, b in pairs if self._leaps(ends[a], ends[b]))])
        graph = coo_matrix((np.ones(len(links)), links.T), shape=(total + 1,) * 2)
        joined = connected_components(graph, directed=False)[1]
        home = np.bincount(level).argmax()
        levels = random.permutation(np.flatnonzero(joined == joined[home]))
        return ends[home][0], [random.choice(ends[n]) for n in np.resize(levels, count)]

    def inside(self, positions, tall_m=0.25):
        """Say where the body's axis meets matter, from its ankles up."""
        axis = positions[:, None] + np.linspace((0, 0, 0.07), (0, 0, tall_m), 10)
        extent = np.multiply(self._solid.shape[::-1], VOXEL_M)
        within = ((axis >= self._corner) & (axis < self._corner + extent)).all(axis=-1)
        return (self._at(self._solid, axis) & within).any(axis=1)

    def supported(self, positions):
        """Say where there is matter under the paws, within a step."""
        offsets = itertools.product((-0.03, 0, 0.03), (-0.03, 0, 0.03), np.linspace(-0.07, 0.05, 7))
        return self._at(self._solid, positions[:, None] + list(offsets)).any(axis=1)

    def _at(self, voxels, points):
        index = np.floor((points - self._corner) / VOXEL_M).astype(int)[..., ::-1]
        return voxels[tuple(np.moveaxis(index.clip(0, np.subtract(voxels.shape, 1)), -1, 0))]

    def _leaps(self, one, other):
        near = KDTree(one[:, :2]).sparse_distance_matrix(
            KDTree(other[:, :2]), SPAN_M, output_type="ndarray"
        )
        near = near[:: 1 + len(near) // 2000]
        start, end = one[near["i"]], other[near["j"]]
        for lift in (0.06, 0.12, 0.25):
            top = np.maximum(start[:, 2], end[:, 2]) + lift
            up, down = np.sqrt((top - start[:, 2]) / 4.905), np.sqrt((top - end[:, 2]) / 4.905)
            shares = np.linspace(0, 1, 40)[1:-1, None]
            flight = start + shares[..., None] * (end - start)
            flight[..., 2] = top - 4.905 * (shares * (up + down) - up) ** 2
            able = (4.905 * np.maximum(up, down) ** 2 < RISE_M + 0.1) & (
                near["v"] < 2.5 * (up + down)
            )
            able &= np.abs(start[:, 2] - end[:, 2]) < RISE_M
            if (able & self._at(self._flying, flight).all(axis=0)).any():
                return True
        return False
