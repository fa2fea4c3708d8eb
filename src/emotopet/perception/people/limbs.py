"""Finds the ends of a figure's limbs, by walking outwards over its surface."""

from dataclasses import dataclass

import numpy as np
from scipy.sparse import csr_matrix
from scipy.sparse.csgraph import connected_components, dijkstra
from scipy.spatial.distance import cdist

from emotopet.model.arrays import Floats, Integers
from emotopet.perception.people.background import resolution
from emotopet.perception.people.net import SPACING_M, Net

RING_M = 0.07
THREAD_M = 0.055  # The greatest step in depth between two knots of one surface.
LONGEST_LIMB_M = 0.9
TWIG_M = 0.07  # A shorter branch off another limb is only a bump on it.


@dataclass(frozen=True, eq=False)
class Limb:
    """A branch of the surface, from its tip inwards.

    `path` is the middle of each of its rings, `along` how far each is from the tip, and `widths`
    how wide. `reach_m` is the way over the surface from the root to the tip.
    """

    tip: Floats
    path: Floats
    along: Floats
    widths: Floats
    reach_m: float
    cut_off: bool

    def at(self, along_m: float) -> Floats:
        """Give its middle at some distance from the tip."""
        marks = np.r_[0.0, (np.r_[0.0, self.along[:-1]] + self.along) / 2]
        return np.array([np.interp(along_m, marks, axis) for axis in np.c_[self.tip, self.path.T]])


def find_limbs(net: Net, roots: Integers) -> list[Limb]:
    """Cut the surface into rings at equal distances from the roots, and follow each last one in."""
    size = len(net.points)
    starts, ends = _bridged(net, *_threads(net))
    lengths = np.linalg.norm(net.points[starts] - net.points[ends], axis=1)
    graph = csr_matrix((lengths, (starts, ends)), (size, size))
    reach, inwards, _ = dijkstra(
        graph, directed=False, indices=roots, min_only=True, return_predecessors=True
    )

    band = (reach / RING_M).astype(int)
    level = band[starts] == band[ends]
    count, ring = _pieces(size, starts[level], ends[level])
    last = np.ones(count, bool)
    last[ring[np.where(band[starts] < band[ends], starts, ends)[~level]]] = False

    knots = np.bincount(ring)
    middles = np.column_stack([np.bincount(ring, axis) for axis in net.points.T]) / knots[:, None]
    # A ring is a short line across its limb, and a line's variance is a twelfth of its square.
    scatter = np.bincount(ring, np.square(net.points - middles[ring]).sum(axis=1)) / knots
    widths = np.sqrt(np.maximum(12 * scatter - RING_M**2, 0) + SPACING_M**2)
    farthest, order = np.zeros(count, int), np.argsort(reach, kind="stable")
    farthest[ring[order]] = order
    at_edge = np.bincount(ring, net.at_edge) > 0

    limbs = []
    rings, steps, reaches = ring.tolist(), inwards.tolist(), reach.tolist()
    taken: set[int] = set()
    for tip in sorted(farthest[last].tolist(), key=lambda k: (at_edge[rings[k]], -reaches[k])):
        chain, along, knot = [rings[tip]], [0.0], tip
        while (knot := steps[knot]) >= 0 and reaches[tip] - reaches[knot] < LONGEST_LIMB_M:
            if rings[knot] in taken and along[-1] < TWIG_M:
                break
            if rings[knot] != chain[-1]:
                chain.append(rings[knot])
                along.append(0.0)
            along[-1] = reaches[tip] - reaches[knot]
        taken.update(chain)
        shape = middles[chain], np.array(along), widths[chain]
        limbs.append(Limb(net.points[tip], *shape, reaches[tip], bool(at_edge[chain[0]])))
    return limbs


def _threads(net: Net) -> tuple[Integers, Integers]:
    """Join each knot to its neighbours on the same surface."""
    grid = net.grid
    pairs = (
        (grid[:, :-1], grid[:, 1:]),
        (grid[:-1], grid[1:]),
        (grid[:-1, :-1], grid[1:, 1:]),
        (grid[:-1, 1:], grid[1:, :-1]),
    )
    starts, ends = (
        np.concatenate([side.ravel() for side in sides]) for sides in zip(*pairs, strict=True)
    )
    both = (starts >= 0) & (ends >= 0)
    starts, ends = starts[both], ends[both]
    depth = net.points[:, 2]
    smooth = np.abs(depth[starts] - depth[ends]) < THREAD_M + resolution(depth[starts])
    return starts[smooth], ends[smooth]


def _bridged(net: Net, starts: Integers, ends: Integers) -> tuple[Integers, Integers]:
    """Join the net's pieces by their shortest gaps, as a forearm is joined at a hidden elbow."""
    count, piece = _pieces(len(net.points), starts, ends)
    joined = piece == np.bincount(piece).argmax()
    loose = np.flatnonzero(~joined)
    distances = cdist(net.points[loose], net.points)
    gaps = np.where(joined, distances, np.inf)
    nearest, gap = gaps.argmin(axis=1), gaps.min(axis=1)
    bridges = np.zeros((2, count - 1), int)
    for bridge in bridges.T:
        shortest = np.where(joined[loose], np.inf, gap).argmin()
        bridge[:] = loose[shortest], nearest[shortest]
        members = np.flatnonzero(piece == piece[loose[shortest]])
        joined[members] = True
        to_members = distances[:, members]
        closer = to_members.min(axis=1) < gap
        nearest[closer] = members[to_members[closer].argmin(axis=1)]
        gap[closer] = to_members[closer].min(axis=1)
    return np.r_[starts, bridges[0]], np.r_[ends, bridges[1]]


def _pieces(size: int, starts: Integers, ends: Integers) -> tuple[int, Integers]:
    graph = csr_matrix((np.ones(len(starts)), (starts, ends)), (size, size))
    count, labels = connected_components(graph, directed=False)
    return count, labels
