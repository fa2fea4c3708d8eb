"""The room changes round the pet, and people get in its way."""

import math

import numpy as np
import pytest
from rooms import distance_to_block, floor_plan
from stories import Story, in_turn, standing

PERCH = (1.6, -0.4, 2.4, 0.4, 0.6)


def fastest(states):
    return 20 * np.linalg.norm(np.diff([pet.position for pet in states], axis=0), axis=1).max()


@pytest.mark.parametrize("fatigue", [0.1, 0.9])
@pytest.mark.parametrize("height", [0.15, 0.5, 1.5])
def test_it_slips_out_from_under_a_box(height, fatigue):
    story, box = Story(start=(2.0, 0.0), fatigue=fatigue), (1.85, -0.3, 2.4, 0.3, height)
    story.home.see_surfaces(floor_plan(box))
    states = story.live(1)
    assert {pet.behavior for pet in states} == {"escape"}
    assert story.pet.cause.startswith("Something was put on it")
    assert distance_to_block(story.pet.position, box) > 0.07
    assert story.pet.position[2] == 0
    assert fastest(states) < 1.5


def test_it_drops_when_its_perch_is_taken_away():
    story = Story(PERCH, start=(2.0, 0.0), fatigue=0.9)
    assert story.pet.position[2] == 0.6
    story.home.see_surfaces(floor_plan())
    states = story.live(6)
    assert in_turn(pet.behavior for pet in states) == ["escape", "sleep"]
    assert states[0].cause.startswith("Its perch was taken away")
    assert all(pet.airborne or pet.position[2] == 0 for pet in states)
    assert math.dist(story.pet.position, (2, 0, 0)) < 0.05
    assert fastest(states) < 3.6


def test_if_its_landing_goes_in_mid_air_it_falls_on():
    story = Story(PERCH, start=(0.8, 0.0), hunger=0.7)
    story.cards["food"] = (2.1, 0.0, 0.6)
    while not story.live(0.05)[-1].airborne:
        assert story.t < 10
    story.home.see_surfaces(floor_plan())
    states = story.live(2)
    assert sum(not pet.airborne and pet.position[2] > 0 for pet in states) <= 1
    assert story.pet.position[2] == 0


def test_a_box_put_down_beside_it_only_makes_it_shift_over():
    story = Story(start=(2.0, 0.0), fatigue=0.9)
    story.home.see_surfaces(floor_plan((2.08, -0.3, 2.6, 0.3, 0.4)))
    assert {pet.behavior for pet in story.live(2)} == {"sleep"}
    assert 1.9 < story.pet.position[0] < 2.0


def test_it_gives_up_when_the_way_to_its_food_is_shut():
    story = Story(hunger=0.7, start=(0.5, 0.0))
    story.cards["food"] = (3.5, 0, 0)
    story.live(1)
    story.home.see_surfaces(floor_plan((1.9, -2, 2.1, 2, 2.0)))
    assert in_turn(pet.behavior for pet in story.live(15)) == ["eat", "fail", "wander"]


def test_it_goes_round_somebody_who_steps_into_its_path():
    story = Story(hunger=0.7, start=(0.5, 0.0))
    story.cards["food"] = (3.5, 0, 0)
    story.live(1)
    story.people = [standing(2.0, 0.0)]
    states = story.live(7)
    assert min(math.dist(pet.position[:2], (2, 0)) for pet in states) > 0.3
    assert story.pet.posture == "eat"


def test_it_darts_out_of_a_walker_s_way():
    story, gaps = Story(start=(2.0, 0.0), fatigue=0.9), []
    for x in np.arange(0.5, 3.5, 0.04):
        story.people = [standing(x, 0.02, velocity=(0.8, 0, 0))]
        gaps.append(math.dist(story.live(0.05)[-1].position[:2], (x, 0.02)))
    assert min(gaps) > 0.2


def test_a_kitten_lives_on_a_desk_that_is_too_cluttered_for_a_cat():
    clutter = [
        (1 + 0.24 * i, 0.24 * j, 1.08 + 0.24 * i, 0.08 + 0.24 * j, 1.5)
        for i in range(6)
        for j in range(4)
    ]
    desk = (0, -2, 4, 2, np.nan), (1, 0, 2.28, 0.8, 0.75), *clutter
    cat = Story(*desk)
    assert not cat.scene.pets or np.ptp([p.position for p in cat.live(60)], axis=0).max() < 0.15
    places = np.array([pet.position for pet in Story(*desk, size=0.5).live(90)])
    assert np.ptp(places, axis=0)[0] > 0.5
    assert min(distance_to_block(places, thing).min() for thing in clutter) > 0.02
