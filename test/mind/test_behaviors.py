import math

import numpy as np
import pytest
from rooms import distance_to_block, floor_plan
from stories import Story, in_turn, standing

from emotopet.model.percepts import Sound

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


def test_it_jumps_up_to_food_on_the_cabinet():
    story = Story(CABINET, hunger=0.7, start=(0.5, 0.0))
    story.cards["food"] = (2.0, 0.2, 0.56)
    states = story.live(6)
    assert in_turn((pet.posture, pet.airborne) for pet in states) == [
        *[("stand", False), ("crouch", False), ("stand", True), ("stand", False), ("eat", False)]
    ]
    heights = [pet.position[2] for pet in states if pet.airborne]
    assert np.diff(heights, 2) * story.settings.rate**2 == pytest.approx(-9.81)
    assert story.pet.position[2] == 0.56


def test_food_out_of_reach_is_given_up_once_and_angers_it():
    story = Story((*CABINET[:4], 1.3), hunger=0.7, start=(1.0, 0.0))
    story.cards["food"] = (2.0, 0.0, 1.3)
    states = story.live(30)
    assert in_turn(pet.behavior for pet in states) == ["wander", "fail", "wander"]
    assert "found no way to the food" in next(p for p in states if p.behavior == "fail").cause
    assert "angry" in {pet.emotion for pet in states}
    assert "no food that it could reach" in story.pet.cause


def test_it_gives_up_on_food_that_is_taken_away():
    story = Story(hunger=0.7, start=(0.3, -1.7))
    story.cards["food"] = (3.7, 1.7, 0)
    assert story.live(1)[-1].behavior == "eat"
    story.cards.clear()
    assert story.live(4)[-1].behavior == "wander"


def test_it_follows_a_bowl_that_is_slid_from_under_its_nose():
    story = Story(hunger=0.9, start=(0.5, 0.0))
    story.cards["food"] = (1.5, 0, 0)
    assert story.live(3.5)[-1].posture == "eat"
    for x in np.arange(1.5, 2.7, 0.04):
        story.cards["food"] = (x, 0, 0)
        (pet,) = story.live(0.05)
        assert pet.posture != "eat" or math.dist(pet.position, (x, 0, 0)) < 0.45
    assert story.live(3)[-1].posture == "eat"
    assert math.dist(story.pet.position, story.cards["food"]) < 0.33


def test_it_waits_beside_somebody_who_stands_over_its_bowl():
    story = Story(hunger=0.7, start=(0.5, 0.0))
    story.cards["food"], story.people = BOWL, [standing(3.0, 0.0)]
    assert story.live(6)[-1].behavior == "eat"
    assert 0.3 < math.dist(story.pet.position, BOWL) < 0.6
    story.people = []
    assert story.live(3)[-1].posture == "eat"


def test_it_sniffs_only_at_what_its_nose_has_reached():
    story = Story(start=(2.2, 0.0))
    story.cards["toy"], story.people = BOWL, [standing(3.0, 0.0)]
    states = [pet for pet in story.live(6) if "the toy" in pet.cause]
    assert states
    assert "sniff" not in {pet.posture for pet in states}


@pytest.mark.parametrize(("posture", "fatigue"), [("cower", 0.1), ("lie", 0.55)])
def test_it_neither_hides_nor_rests_in_a_bowl(posture, fatigue):
    def settles(*bowls):
        surfaces = floor_plan()
        surfaces.brightness[0, 65:90, 15:40] = 0.9
        story = Story(surfaces=surfaces, start=(2.0, 0.0), fatigue=fatigue)
        story.cards = dict(zip(["water"], bowls, strict=False))
        if posture == "cower":
            story.bang(60)
        else:
            story.call()  # So that it chooses again, with the bowl in view.
        return next(pet.position for pet in story.live(20) if pet.posture == posture)

    favourite = settles()
    assert math.dist(settles(favourite), favourite) > 0.25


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
    story.call()
    states = story.live(2)
    assert {(pet.behavior, pet.cause) for pet in states} == {
        ("answer", 'It heard its name, "Kitty", with happiness at 0.05.')
    }
    assert "meow" in {pet.posture for pet in states}

    story.people = [standing(1.5, 1.0)]
    story.call()
    assert {pet.behavior for pet in story.live(4)} == {"approach"}
    assert math.dist(story.pet.position[:2], (1.5, 1.0)) < 0.7


def test_a_frightened_cat_does_not_answer():
    story = Story()
    story.bang(0)
    story.live(5)
    assert story.pet.emotion == "afraid"
    assert story.call().behavior == "refuse"
    assert "it was afraid (0." in story.pet.cause


def test_it_stops_when_told_to():
    story = Story()
    assert story.live(1.5)[-1].speed > 0
    story.tell("stop", "stay")
    states = story.live(2)
    assert {(pet.behavior, pet.cause, pet.speed) for pet in states} == {
        ("stay", 'It was told "stop", and it was calm.', 0)
    }


def test_a_tired_cat_sleeps_until_it_is_rested():
    story = Story(fatigue=0.9)
    assert in_turn(pet.behavior for pet in story.live(50)) == ["sleep", "wander"]
    assert story.pet.needs["fatigue"] < 0.2


def test_a_weary_cat_rests_in_the_sun_and_not_on_one_bright_speck():
    surfaces = floor_plan()
    surfaces.brightness[0, 70:85, 20:35], surfaces.brightness[0, 50, 52] = 0.9, 1.0
    story = Story(surfaces=surfaces, fatigue=0.55)
    states = story.live(45)
    assert in_turn(pet.behavior for pet in states) == ["rest", "wander"]
    assert in_turn(pet.posture for pet in states)[:3] == ["stand", "lie", "stretch"]
    x, y, _ = next(pet for pet in states if pet.posture == "lie").position
    assert 0.85 < x < 1.35
    assert 0.85 < y < 1.35
    assert story.pet.cause.endswith("but it had just rested.")


def test_it_begs_at_its_owner_until_there_is_food():
    story = Story(hunger=0.85)
    story.people = [standing(3.2, 1.2)]
    assert story.live(4)[-1].posture == "beg"
    assert story.pet.cause == "Hunger was 0.85, and it saw no food."
    assert math.dist(story.pet.position[:2], (3.2, 1.2)) < 0.7
    story.cards["food"] = BOWL
    assert story.live(0.2)[-1].behavior == "eat"


def test_every_bid_is_published_and_the_winner_is_kept_to_its_end():
    story = Story(hunger=0.41, fatigue=0.55)
    story.cards["food"] = BOWL
    states = story.live(20)
    assert [bid.behavior for bid in states[1].bids] == ["eat", "rest", "wander"]
    assert in_turn(pet.behavior for pet in states) == ["eat", "rest"]
    for pet in states:
        assert (pet.bids[0].behavior, pet.bids[0].cause) == (pet.behavior, pet.cause)
        assert pet.bids[0].value == max(bid.value for bid in pet.bids)


def test_between_goals_it_sits_sniffs_and_stretches():
    assert {pet.posture for pet in Story().live(200)} == {"stand", "sit", "sniff", "stretch"}


def test_it_looks_at_what_moves_and_turns_an_ear_to_a_sound():
    story = Story(start=(2.0, 0.0))
    story.people = [standing(3.5, 1.5, velocity=(0, -1, 0))]
    assert story.live(0.1)[-1].gaze == (3.5, 1.5, 0.9)
    story.people = [standing(3.5, 1.5)]
    story.home.hear_sound(Sound(0, "mics", -40.0, 60.0, onset=True, startling=False))
    assert story.live(0.1)[-1].listening[1] > 2
    assert (story.live(1.3)[-1].gaze, story.pet.listening) == (None, None)


def test_a_happy_cat_goes_faster_than_a_sad_one():
    def pace(phrase, intent):
        story = Story(start=(3.5, 0.0))
        story.tell(phrase, intent)
        story.live(1)
        story.tell("come")
        return max(pet.speed for pet in story.live(2))

    assert pace("good", "praise") > 1.5 * pace("no", "scold") > 0


def test_a_whole_episode_is_the_same_at_10_and_60_ticks_a_second():
    def episode(rate):
        story, states = Story(CABINET, rate=rate, hunger=0.6, start=(1.0, 0.0)), []
        story.people = [standing(0.5, 1.5)]
        for event in (
            lambda: story.cards.update(food=BOWL),
            lambda: story.say("Kitty", "name"),
            lambda: story.say("come", "come"),
            lambda: story.say("no", "scold"),
            lambda: story.bang(30),
        ):
            event()
            states += story.live(16)[rate // 10 - 1 :: rate // 10]
        return states

    slow, fast = episode(10), episode(60)
    for field in ("behavior", "emotion"):
        one, other = ([getattr(pet, field) for pet in each] for each in (slow, fast))
        assert in_turn(one) == in_turn(other)
        assert np.equal(one, other).mean() > 0.95
    for field, most in (("emotions", 0.01), ("needs", 0.005)):
        one, other = ([[*getattr(pet, field).values()] for pet in each] for each in (slow, fast))
        assert np.abs(np.subtract(one, other)).mean() < most
