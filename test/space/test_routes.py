import math
from itertools import pairwise

import numpy as np
import pytest
from rooms import distance_to_block, floor_plan

from emotopet.model.room import Surfaces
from emotopet.space.routes import Routes
from emotopet.space.terrain import Terrain

START, GOAL = np.array([0.5, 0.0, 0.0]), np.array([3.5, 0.0, 0.0])


def way(surfaces, start=START, goal=GOAL):
    terrain = Terrain(surfaces, radius_m=0.1, height_m=0.3)
    routes, place = Routes(terrain, start), terrain.nearest(goal)
    return [start, *routes.to(place)] if np.isfinite(routes.cost[place]) else None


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
    assert len(corners) < 8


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
    terrain = Terrain(floor_plan((1, -1, 3, 1, 0.2)), radius_m=0.1, height_m=0.3)
    assert terrain.points[terrain.footing(np.array([2.0, 0, 0])), 2] == 0
