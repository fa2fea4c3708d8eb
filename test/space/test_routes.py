import math
from dataclasses import replace
from itertools import pairwise

import numpy as np
import pytest
from rooms import distance_to_block, floor_plan

from emotopet.model.room import Surfaces
from emotopet.space.physique import Physique
from emotopet.space.routes import Routes
from emotopet.space.terrain import Terrain

START, GOAL = np.array([0.5, 0.0, 0.0]), np.array([3.5, 0.0, 0.0])


def waypoints(surfaces, start=START, goal=GOAL, *, size=1, people=()):
    terrain = Terrain(surfaces, Physique(size))
    routes, place = Routes(terrain, start, people), terrain.nearest(goal)
    return routes.to(place) if np.isfinite(routes.cost[place]) else None


def way(surfaces, start=START, goal=GOAL, **options):
    """Give the corners of the way, if it can all be walked."""
    found = waypoints(surfaces, start, goal, **options)
    on_foot = found and all(each.apex is None for each in found)
    return [start, *(each.point for each in found)] if on_foot else None


def jumps(surfaces, **options):
    found = waypoints(surfaces, **options)
    return found and sum(each.apex is not None for each in found)


def test_open_floor_is_crossed_in_a_straight_line_at_any_angle():
    assert len(way(floor_plan(), goal=np.array([3.0, 1.1, 0.0]))) == 2


@pytest.mark.parametrize("seed", range(10))
def test_a_way_round_a_box_leaves_room_for_the_body(seed):
    random = np.random.default_rng(seed)
    box = (1.6, -random.uniform(0.1, 1.2), random.uniform(1.8, 2.8), random.uniform(0.1, 1.2), 0.5)
    corners = way(floor_plan(box))
    walked = np.concatenate([np.linspace(a, b, 200) for a, b in pairwise(corners)])
    assert distance_to_block(walked, box).min() > 0.05
    assert math.dist(corners[-1], GOAL) < 0.04
    steps = np.diff([complex(x, y) for x, y, _ in corners])
    headings = np.unwrap(np.angle(steps[np.abs(steps) > 1e-6]))
    assert np.abs(np.diff(headings)).max() < math.radians(30)


@pytest.mark.parametrize(("gap_m", "fits"), [(0.12, False), (0.28, True)])
def test_a_gap_must_be_wider_than_the_body(gap_m, fits):
    walls = (2, -2, 2.2, 0, 1), (2, gap_m, 2.2, 2, 1)
    assert (way(floor_plan(*walls)) is not None) == fits


@pytest.mark.parametrize(("height_m", "crosses"), [(0.04, True), (0.15, False)])
def test_a_rug_is_walked_over_but_a_step_is_not(height_m, crosses):
    assert (way(floor_plan((1.5, -2, 2.5, 2, height_m))) is not None) == crosses


@pytest.mark.parametrize(("table_m", "passes"), [(0.2, False), (0.6, True)])
def test_the_floor_under_a_table_needs_headroom(table_m, passes):
    top = floor_plan((1.5, -2, 2.5, 2, table_m)).heights[0]
    heights = np.array([np.zeros_like(top), np.where(top > 0, top, np.nan)])
    headroom = np.array([np.where(top > 0, top, np.inf), np.full_like(top, np.inf)])
    surfaces = Surfaces((0.0, -2.0), 0.04, heights, headroom, np.full_like(heights, np.nan))
    assert (way(surfaces) is not None) == passes


def test_a_body_whose_floor_has_left_the_map_sets_off_on_its_own_level():
    terrain = Terrain(floor_plan((1, -1, 3, 1, 0.2)), Physique())
    assert terrain.points[terrain.footing(np.array([2.0, 0, 0])), 2] == 0


def test_a_kitten_fits_where_a_cat_does_not():
    walls = floor_plan((2, -2, 2.2, 0, 2), (2, 0.16, 2.2, 2, 2))
    assert way(walls) is None
    assert way(walls, size=0.5)


@pytest.mark.parametrize(
    ("width_m", "height_m", "size", "count"),
    [
        (1, 0.75, 1, 2),
        (1, 1.1, 1, None),
        (1, 0.75, 0.5, None),
        (0.08, 0.15, 1, 1),
        (0.08, 1.2, 1, None),
    ],
)
def test_what_bars_the_way_is_jumped_if_it_is_low_enough(width_m, height_m, size, count):
    assert jumps(floor_plan((1.5, -2, 1.5 + width_m, 2, height_m)), size=size) == count


def test_it_walks_round_a_small_box_and_does_not_jump_over():
    assert jumps(floor_plan((1.7, -0.6, 2.3, 0.6, 0.56))) == 0


def test_it_does_not_jump_through_what_it_cannot_see_but_does_over_what_it_can():
    strip = floor_plan((1.5, -2, 1.7, 2, np.nan))
    assert jumps(strip) is None
    assert jumps(replace(strip, skyline=np.nan_to_num(strip.heights[0], nan=0.1))) == 1


def test_it_goes_round_a_person_and_not_through_one_who_fills_the_door():
    person = [(2.0, 0.0, 0.9)]
    walked = np.concatenate(
        [np.linspace(a, b) for a, b in pairwise(way(floor_plan(), people=person))]
    )
    assert np.hypot(walked[:, 0] - 2, walked[:, 1]).min() > 0.35
    door = floor_plan((1.9, -2, 2.1, -0.3, 2), (1.9, 0.3, 2.1, 2, 2))
    assert way(door)
    assert waypoints(door, people=person) is None
