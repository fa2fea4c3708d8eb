import math

import numpy as np
import pytest
from rooms import distance_to_block, floor_plan
from stories import Story, in_turn

from emotopet.model.percepts import People, Person

CABINET = (1.7, -0.6, 2.3, 0.6, 0.56)
BOWL = (3.0, 0.0, 0.0)


def test_a_hungry_cat_walks_round_the_cabinet_to_its_bowl():
    story = Story(CABINET, hunger=0.7, start=(1.0, 0.0))
    story.cards["food"] = BOWL
    states = story.live(16)
    assert in_turn(pet.behavior for pet in states) == ["eat", "wander"]
    assert distance_to_block([pet.position for pet in states], CABINET).min() > 0.05
    eating = next(pet for pet in states if pet.posture == "eat")
    nose = np.add(
        eating.position[:2], 0.2 * np.array([np.cos(eating.heading), np.sin(eating.heading)])
    )
    assert math.dist(nose, BOWL[:2]) < 0.05
    assert "Hunger was 0.70" in eating.cause
    assert story.pet.needs["hunger"] < 0.1
    assert story.scene.things[0].amount < 0.3


def test_a_full_cat_only_sniffs_at_new_food():
    story = Story(hunger=0.1, start=(2.0, 0.0))
    story.cards["food"] = BOWL
    states = story.live(6)
    assert {pet.behavior for pet in states} == {"wander"}
    assert "too low to eat" in next(pet for pet in states if pet.posture == "sniff").cause
    assert story.scene.things[0].amount == 1


def test_food_out_of_reach_is_not_chased():
    story = Story(CABINET, hunger=0.7, start=(1.0, 0.0))
    story.cards["food"] = (2.0, 0.0, 0.56)
    assert {pet.behavior for pet in story.live(5)} == {"wander"}
    assert "no food that it could reach" in story.pet.cause


def test_it_gives_up_on_food_that_is_taken_away():
    story = Story(hunger=0.7, start=(0.3, -1.7))
    story.cards["food"] = (3.7, 1.7, 0)
    assert story.live(1)[-1].behavior == "eat"
    story.cards.clear()
    assert story.live(4)[-1].behavior == "wander"


def test_it_finds_another_way_when_something_is_put_in_its_path():
    story = Story(hunger=0.7, start=(0.5, 0.0))
    story.cards["food"] = BOWL
    story.live(1)
    story.home.see_surfaces(floor_plan(CABINET))
    states = story.live(9)
    assert distance_to_block([pet.position for pet in states], CABINET).min() > 0.05
    assert story.pet.posture == "eat"


@pytest.mark.parametrize(("azimuth_deg", "side", "away"), [(60, "left", -1), (-60, "right", 1)])
@pytest.mark.parametrize("model", ["ushida", "off"])
def test_a_bang_sends_it_running_the_other_way(azimuth_deg, side, away, model):
    story = Story(start=(2.0, 0.0), emotion_model=model)
    story.bang(azimuth_deg)
    assert story.home.startled
    states = story.live(3)
    assert {pet.cause for pet in states} == {f"Startled by a bang at -4 dBFS from the {side}."}
    assert {pet.behavior for pet in states} == {"flee"}
    assert away * story.pet.position[1] > 0.8
    assert story.pet.posture == "cower"
    assert story.live(5)[-1].behavior == "wander"


def test_a_bang_interrupts_a_meal_to_which_it_then_returns():
    story = Story(hunger=0.9, start=(2.6, 0.0))
    story.cards["food"] = BOWL
    before = story.live(3)
    story.bang(None)
    assert in_turn(pet.behavior for pet in before + story.live(8)) == ["eat", "flee", "eat"]


def test_it_answers_its_name_and_comes_when_called_again():
    story = Story(start=(3.0, 0.0))
    story.say("Kitty", "name")
    states = story.live(2)
    assert {(pet.behavior, pet.cause) for pet in states} == {
        ("answer", 'It heard its name, "Kitty".')
    }
    assert "meow" in {pet.posture for pet in states}

    story.home.see_people(People(0, "world", (Person(1, (0, 0, 1, 1), (1.5, 1.0, 0.9)),)))
    story.say("Kitty", "name")
    assert {pet.behavior for pet in story.live(4)} == {"approach"}
    assert math.dist(story.pet.position[:2], (1.5, 1.0)) < 0.7


def test_a_frightened_cat_does_not_answer():
    story = Story()
    story.bang(0)
    story.live(5)
    assert story.pet.emotion == "afraid"
    story.say("Kitty", "name")
    assert story.live(1)[0].behavior == "wander"


def test_it_stops_when_told_to():
    story = Story()
    assert story.live(1.5)[-1].speed > 0
    story.say("stop", "stay")
    states = story.live(2)
    assert {(pet.behavior, pet.cause, pet.speed) for pet in states} == {
        ("stay", 'It was told "stop".', 0)
    }


def test_a_tired_cat_sleeps_until_it_is_rested():
    story = Story(fatigue=0.9)
    assert in_turn(pet.behavior for pet in story.live(50)) == ["sleep", "wander"]
    assert story.pet.needs["fatigue"] < 0.2


@pytest.mark.parametrize(
    "seed", [*range(3), *(pytest.param(seed, marks=pytest.mark.long) for seed in range(3, 60))]
)
def test_in_a_random_room_it_never_enters_a_box_or_jumps_from_place_to_place(seed):
    random = np.random.default_rng(seed)
    corners = random.uniform((0, -2), (3.5, 1.5), (6, 2))
    boxes = [
        (x, y, x + random.uniform(0.2, 0.8), y + random.uniform(0.2, 0.8), 0.5) for x, y in corners
    ]
    story, states = Story(*boxes, seed=seed), []
    for _ in range(4):
        states += story.live(12)
        story.bang(random.uniform(-90, 90))
    places = np.array([pet.position for pet in states])
    steps = np.linalg.norm(np.diff(places, axis=0), axis=1)
    assert min(distance_to_block(places, box).min() for box in boxes) > 0.04
    assert steps.max() < 1.5 / story.settings.rate
    assert steps.sum() > 3
