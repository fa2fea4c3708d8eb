"""Ballistic jumps, and the search for those that join a terrain's regions."""

import math
from dataclasses import dataclass
from typing import TYPE_CHECKING

import numpy as np

from emotopet.model.arrays import Flags, Floats, Integers
from emotopet.space.airspace import Airspace
from emotopet.space.physique import GRAVITY_M_S2, STEP_M

if TYPE_CHECKING:
    from emotopet.space.terrain import Terrain

BEARINGS = 16
LIFTS_M = (0.12, 0.05, 0.25, 0.4)  # Of the top of an arc over its higher end, best first.
FASTEST_M_S = 2.8  # Over the ground.
SPACING_M = 0.3  # One jump is kept for each such stretch of an edge.
TRIES = (2, 8, 32, 128)  # The shortest few of a stretch are tried first, and the rest if need be.
ARC_POINTS = 32


@dataclass(frozen=True, eq=False)
class Arc:
    """A flight under gravity alone, or several. `apex` is the height of its top."""

    start: Floats
    end: Floats
    apex: Floats | float

    @property
    def seconds(self) -> Floats:
        """How long it lasts."""
        return np.asarray(self._time_from_top(self.start) + self._time_from_top(self.end))

    def at(self, share: Floats | float) -> Floats:
        """Give the position after a share of its time."""
        points = self.start + (self.end - self.start) * np.asarray(share)[..., None]
        from_top = share * self.seconds - self._time_from_top(self.start)
        points[..., 2] = self.apex - GRAVITY_M_S2 / 2 * from_top**2
        return np.asarray(points)

    def clears(self, air: Airspace) -> Flags:
        """Say whether the body fits all the way. Its ends are known to."""
        shares = np.linspace(0, 1, ARC_POINTS)[1:-1].reshape(-1, *[1] * np.ndim(self.apex))
        points = self.at(shares)
        for end, near in ((self.start, shares < 0.5), (self.end, shares >= 0.5)):  # noqa: PLR2004
            # It is as free to brush clutter beside an end as it would be to step on it.
            stepping = near & (np.abs(points[..., 2] - end[..., 2]) < STEP_M / 2)
            points[stepping] = np.broadcast_to(np.add(end, (0, 0, STEP_M)), points.shape)[stepping]
        return np.asarray(air.holds(points).all(axis=0))

    def _time_from_top(self, end: Floats) -> Floats:
        return np.asarray(np.sqrt(2 * np.maximum(self.apex - end[..., 2], 0) / GRAVITY_M_S2))


def find_jumps(terrain: "Terrain") -> tuple[Integers, Integers, Floats]:
    """Give the upper place, the lower place and the apex of jumps between different regions."""
    upper, lower = _candidates(terrain)
    points, region = terrain.points, terrain.region
    spans = np.linalg.norm(points[upper, :2] - points[lower, :2], axis=1)
    stretch = ((points[upper, :2] - points[:, :2].min(axis=0, initial=0)) // SPACING_M).astype(int)
    keys = np.array([region[upper], region[lower], *stretch.T])
    group = np.ravel_multi_index(tuple(keys), keys.max(axis=1, initial=0) + 1)
    # A jump looks best when it is about as long as it is high.
    awkward = np.abs(
        spans - 0.3 * terrain.physique.size - (points[upper] - points[lower])[:, 2] / 2
    )
    order = np.lexsort((awkward, group))
    upper, lower, spans, group = upper[order], lower[order], spans[order], group[order]
    rank = np.arange(len(group)) - np.searchsorted(group, group)

    apexes = np.full(len(group), np.nan)
    for first, last in zip((0, *TRIES), TRIES, strict=False):
        for lift in LIFTS_M:
            wanting = ~np.isin(group, group[np.isfinite(apexes)])
            tried = np.flatnonzero(wanting & (first <= rank) & (rank < last))
            top, bottom = points[upper[tried]], points[lower[tried]]
            arcs = Arc(top, bottom, np.maximum(top[:, 2], bottom[:, 2]) + lift)
            within = arcs.apex - bottom[:, 2] <= terrain.physique.rise_m + LIFTS_M[0]
            good = within & (spans[tried] <= FASTEST_M_S * arcs.seconds) & arcs.clears(terrain.air)
            apexes[tried[good]] = np.asarray(arcs.apex)[good]
    found = np.flatnonzero(np.isfinite(apexes))
    kept = found[np.unique(group[found], return_index=True)[1]]
    return upper[kept], lower[kept], apexes[kept]


def _candidates(terrain: "Terrain") -> tuple[Integers, Integers]:
    """Pair each place on a rim with those of other regions that lie outwards of it, no higher."""
    physique, points = terrain.physique, terrain.points
    if terrain.region.max(initial=0) == 0:
        return np.empty(0, int), np.empty(0, int)
    angles = np.arange(BEARINGS) * math.tau / BEARINGS
    ways = np.column_stack([np.cos(angles), np.sin(angles), 0 * angles])
    rim = terrain.rim
    outwards = terrain.under(points[rim, None] + 1.5 * terrain.cell_m * ways) < 0
    start, way = np.nonzero(outwards.reshape(len(rim), BEARINGS))
    spans = np.arange(physique.span_m, 2 * physique.radius_m, -2 * terrain.cell_m)
    stacks = terrain.stacked(points[rim[start], None] + spans[:, None] * ways[way, None])
    upper = np.broadcast_to(np.repeat(rim[start], len(spans)), stacks.shape)[stacks >= 0]
    lower = stacks[stacks >= 0]
    drop = points[upper, 2] - points[lower, 2]
    fits = (terrain.region[upper] != terrain.region[lower]) & (drop > -STEP_M)
    fits &= drop <= physique.rise_m
    return upper[fits], lower[fits]
