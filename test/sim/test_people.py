import itertools

import numpy as np
import pytest

from emotopet.sim import figure
from emotopet.sim.figure import Bone
from emotopet.sim.floor_plan import FloorPlan

TICK_S = 0.1


def act(performance, start, end):
    for t in np.arange(start, end, TICK_S):
        performance.advance(t)
        yield t, performance.people["owner"].bones()


def assert_clear_of_furniture(room, bones):
    plan = FloorPlan(room)
    poses = np.array([pose for pose in bones if pose is not None])
    assert plan.clearance(poses[:, Bone.FOOT : Bone.FOOT + 2, :2, 3]).min() > 0.04
    hips = poses[:, Bone.CHEST, :3, 3]
    assert plan.clearance(hips[hips[:, 2] > hips[:, 2].max() - 0.01, :2]).min() > 0.15


def test_at_home_the_owner_comes_sits_leaves_and_returns_calmly_and_in_silence(perform, room):
    home = perform()
    bones = [pose for _, pose in act(home, 0, 130)]
    present = [here for here, _ in itertools.groupby(pose is not None for pose in bones)]
    assert present == [False, True, False, True]
    assert_clear_of_furniture(room, bones)
    hips = np.array([np.full(3, np.nan) if b is None else b[Bone.CHEST, :3, 3] for b in bones])
    assert np.nanmax(np.linalg.norm(np.diff(hips, axis=0), axis=1)) / TICK_S < 0.9
    seated = hips[hips[:, 2] < 0.52]
    assert len(seated) * TICK_S > 30
    assert (FloorPlan(room).clearance(seated[:, :2]) == 0).all()
    assert max(np.abs(chunk.samples).max() for _, chunk in home.microphones.record(130)) < 100


def feed_and_watch(home, cards, start):
    """Give the seconds until the food is down, where, and the owner's poses until then."""
    home.advance(start)
    before, bones = cards.lying.get("food"), []
    assert home.feed()
    for t, pose in act(home, start, start + 10):
        bones.append(pose)
        if cards.lying.get("food") is not before:
            return t - start, np.array(cards.lying["food"].at), bones
    raise AssertionError("no food came")


@pytest.mark.parametrize("start", [0, 3, 11, 20, 45, 82])
def test_whatever_the_owner_is_doing_food_is_soon_laid_down_by_hand(perform, cards, room, start):
    seconds, food, bones = feed_and_watch(perform(), cards, start)
    assert seconds < 4
    assert np.linalg.norm(figure.hands(bones[-1])[1] - food) < 0.15
    assert_clear_of_furniture(room, bones)


def test_each_meal_is_in_a_new_place_and_the_owner_stands_back_from_it(perform, cards):
    home, meals = perform(), []
    for start in range(10, 60, 10):
        meals.append(feed_and_watch(home, cards, start)[1])
        hips = [bones[Bone.CHEST, :2, 3] for _, bones in act(home, start + 5, start + 10)]
        assert np.linalg.norm(hips - meals[-1][:2], axis=1).max() > 1
    assert np.linalg.norm(np.diff(meals, axis=0), axis=1).min() >= 0.4
    assert min(np.linalg.norm(a - b) for a, b in itertools.combinations(meals, 2)) > 0.1


def test_asking_again_while_the_food_is_on_its_way_brings_one_meal(perform, cards):
    home, meals = perform(), set()
    for t, _ in act(home, 20, 40):
        if t < 21:
            assert home.feed()
        meals |= {food.at for food in cards.lying.values()}
    assert len(meals) == 1


@pytest.mark.parametrize("scenario", ["home", "crossing"])
def test_the_owner_ends_up_in_the_same_pose_however_time_is_cut_up(perform, scenario):
    stepped, leaping = perform(scenario), perform(scenario)
    *_, (t, bones) = act(stepped, 0, 41)
    leaping.advance(t)
    assert np.array_equal(leaping.people["owner"].bones(), bones)


@pytest.mark.long
@pytest.mark.parametrize("seed", range(10))
def test_meals_at_random_moments_never_take_the_owner_through_furniture(perform, cards, room, seed):
    home, t, bones = perform(seed=seed), 0.0, []
    for pause in np.random.default_rng(seed).exponential(8, 30):
        bones += [pose for _, pose in act(home, t, t + pause)]
        seconds, _, errand = feed_and_watch(home, cards, t + pause)
        assert seconds < 4.5
        t, bones = t + pause + seconds, bones + errand
    assert_clear_of_furniture(room, bones)
