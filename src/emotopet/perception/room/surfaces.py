"""Turns the room's points into level surfaces, several above one another.

The top of each stack of voxels is a guess at a place to stand, and so is each small hole between
them. The depth image then has the last word: it says what the camera meets when it looks there.
"""

from dataclasses import replace

import numpy as np

from emotopet.model.arrays import Flags
from emotopet.model.room import Surfaces
from emotopet.perception.room import columns
from emotopet.perception.room.columns import SLICES, Columns
from emotopet.perception.room.sight import Sight
from emotopet.perception.room.voxels import CELL_M, SLICE_M, Places, Voxels
from emotopet.space.cameras import depth_tolerance

SLICES_BELOW_FLOOR = 5.5  # The half keeps the floor's noise within one slice.
CLEAR_SLICES = 3  # Empty above a surface.
STEP_SLICES = 2  # Clutter this low is a part of the surface that it lies on.
STEEPEST = 0.5  # Rise over run
CREST_M = 0.008  # Noise lifts a voxel's highest point by about this much.
IN_FRONT_M = 0.033  # A point this far above a place, on its line of sight, hides it.
SETTLED_TOLERANCE = 0.15  # Of the usual one, between two looks at a level place.
PAW_M = 0.04

# These are in cells.
WIDEST_HOLE = 3
SOLID_BEHIND = 2  # An upright face may have the inside of something behind it.
NARROWEST_SEEN, NARROWEST_FILLED = 3, 4
LONGEST_STRIP = 8  # Narrower than those, that leads off a surface.


def find_surfaces(sight: Sight, floor_z: float) -> Surfaces:
    """Find the tops of things, with no brightness. Unseen space has none, but for small holes."""
    bottom_z = floor_z - SLICES_BELOW_FLOOR * SLICE_M
    kept = sight.trusted & (sight.z > bottom_z) & (sight.z < bottom_z + SLICE_M * (SLICES - 1))
    if not kept.any():
        return Surfaces((0.0, 0.0), CELL_M, *np.empty((3, 0, 0, 0), np.float32))
    voxels = Voxels(sight.x[kept], sight.y[kept], sight.z[kept], bottom_z, WIDEST_HOLE + 2)

    tops, is_flat = _tops(sight, voxels)
    seen, flat = voxels.bits(tops), voxels.bits(tops[is_flat])
    between = _between(flat)
    holes = voxels.guessed(_unseen(between, seen, voxels.solid), WIDEST_HOLE)
    # A real gap shows what is below it.
    holes = holes[~(sight.look(voxels.middles(holes))[1] <= -STEP_SLICES * SLICE_M)]
    filled = voxels.bits(holes)

    places = tops + holes
    clutter = seen & columns.thickened(between, STEP_SLICES)
    places = places[places.among(_joined(flat, filled, clutter))]
    return voxels.surfaces(places[~_walled_in(sight, voxels, places)], voxels.solid | filled)


def _tops(sight: Sight, voxels: Voxels) -> tuple[Places, Flags]:
    """Give the tops whose middles the camera sees, and say which of them are level."""
    tops = voxels.highest(voxels.solid & ~columns.beneath(voxels.solid, 1, CLEAR_SLICES))
    tops = replace(tops, heights=tops.heights - CREST_M)
    _, met = sight.look(voxels.middles(tops))
    seen = (met < IN_FRONT_M) & (met > -STEP_SLICES * SLICE_M)
    tops = replace(tops, heights=tops.heights + met)[seen]
    # Just off an edge, each look ends further down the face under it. On a surface it settles.
    pixel, met = sight.look(voxels.middles(tops))
    settled = met > -SETTLED_TOLERANCE * depth_tolerance(sight.depth[pixel])
    return tops, settled & (sight.slopes(pixel) < STEEPEST)


def _between(flat: Columns) -> Columns:
    """Find the places with one surface close by on opposite sides."""
    between, within_step = np.zeros_like(flat), columns.thickened(flat, STEP_SLICES)
    for stride in (1, -1, flat.shape[1], -flat.shape[1]):
        opposite = np.zeros_like(flat)
        for cells in range(1, WIDEST_HOLE + 1):
            opposite |= columns.beside(within_step, -cells * stride)
            between |= columns.beside(flat, (WIDEST_HOLE + 1 - cells) * stride) & opposite
    return between


def _unseen(between: Columns, seen: Columns, solid: Columns) -> Columns:
    """Give those of some places that are unseen, and that nothing could be standing in."""
    faces = columns.beneath(solid, STEP_SLICES + 1, CLEAR_SLICES + 1)
    # Only something wider than a hole is known not to reach the ground.
    roofed = columns.covered(solid >> np.uint64(STEP_SLICES))
    unsure = columns.spread(faces, SOLID_BEHIND) | roofed & ~columns.inner(roofed, SOLID_BEHIND)
    holes = between & ~unsure & ~columns.thickened(seen, CLEAR_SLICES)
    return holes & ~columns.beneath(holes, 1, CLEAR_SLICES)


def _joined(flat: Columns, filled: Columns, clutter: Columns) -> Columns:
    """Give what is level and wide, and what is a few steps from that. Leaves are neither."""
    tops, reached = flat | filled | clutter, _wide(flat | filled, NARROWEST_FILLED)
    for _ in range(LONGEST_STRIP):
        reached = tops & columns.spread(columns.thickened(reached, STEP_SLICES))
    perches = columns.spread(columns.thickened(_wide(flat, NARROWEST_SEEN), 1), NARROWEST_SEEN - 1)
    return reached | tops & perches


def _wide(tops: Columns, cells: int) -> Columns:
    """Give the middle of each level square, which may lie on the line between two slices."""
    tops = tops | tops >> np.uint64(1)
    for stride in (1, tops.shape[1]):
        for turn in range(cells - 1):
            tops &= columns.beside(tops, stride * (-1) ** turn)
    return tops


def _walled_in(sight: Sight, voxels: Voxels, places: Places) -> Flags:
    """Say which places are just inside the foot of something: its face hides a paw put there."""
    doubted = places.among(columns.spread(columns.beneath(voxels.solid, 2, CLEAR_SLICES + 1)))
    paws = voxels.middles(places[doubted])
    paws[2] += PAW_M
    _, met = sight.look(paws)
    doubted[doubted.nonzero()] = (met > 0) & (met < PAW_M)
    return doubted
