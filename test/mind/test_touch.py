import math

import numpy as np
import pytest
from stories import Story, in_turn

from emotopet.model.percepts import Hand, People, Person

BODY = (2.0, 0.8, 0.9)


def show(story, hand_at, seconds, body_velocity=(0, 0, 0), body_at=lambda _: BODY):
    """Move a hand along a path, in each tick, and give the pet's states."""
    states, dt = [], 1 / story.settings.rate
    for t in np.arange(0, seconds, dt):
        velocity = np.subtract(hand_at(t + 1e-3), hand_at(t)) / 1e-3
        hand = Hand(tuple(hand_at(t)), tuple(velocity))
        person = Person(1, (0, 0, 1, 1), body_at(t), body_velocity, (2, 0.8, 1.5), hands=(hand,))
        story.home.see_people(People(0, "world", (person,)))
        states += story.live(dt)
    return states


def felt(states):
    return in_turn(pet.touch and pet.touch.kind for pet in states)


@pytest.fixture
def story():
    story = Story(start=(2.0, 0.0))
    story.tell("stop", "stay")
    return story


@pytest.mark.parametrize("speed", [0.05, 0.15, 0.4])
def test_a_slow_hand_on_its_back_is_a_stroke_which_makes_it_groom_and_then_jump(story, speed):
    states = show(story, lambda t: (1.9 + abs(speed * t % 0.4 - 0.2), 0, 0.3), 8)
    assert felt(states) == ["contact", "stroke"]
    assert in_turn(pet.behavior for pet in states)[-2:] == ["groom", "play_jump"]
    assert f"at {speed:.2f} m/s, and it was happy" in story.pet.cause
    assert felt(story.live(5)) == ["stroke", None]
    assert story.pet.behavior == "wander"


def test_with_the_model_off_stroking_only_ever_makes_it_groom():
    story = Story(start=(2.0, 0.0), emotion_model="off")
    story.tell("sit")
    states = show(story, lambda t: (1.9 + abs(0.15 * t % 0.4 - 0.2), 0, 0.3), 15)
    assert in_turn(pet.behavior for pet in states) == ["sit", "groom"]


def test_rough_handling_disgusts_it_and_it_slips_away(story):
    states = show(story, lambda t: (1.9 + abs(t % 0.4 - 0.2), 0, 0.3), 3)
    assert felt(states) == ["contact", "rough", None]
    assert math.dist(story.pet.position, (2, 0, 0)) > 0.3
    assert (story.pet.behavior, story.pet.emotion) == ("withdraw", "disgusted")
    assert story.pet.cause == "A hand rubbed it roughly, at 1.0 m/s."


def test_a_hand_that_has_lunged_at_it_is_met_with_fear_later(story):
    def fear_of_a_touch():
        story.tell("stay")
        at = np.add(story.pet.position, (0, 0, 0.3))
        return max(pet.emotions["afraid"] for pet in show(story, lambda _: at, 1.5))

    assert fear_of_a_touch() < 0.02
    story.live(1)
    show(story, lambda t: (2, 0.9 - 2.5 * t, 0.2), 0.3)
    assert story.live(40)[-1].emotion is None
    assert fear_of_a_touch() > 0.2


def test_a_resting_hand_is_only_contact(story):
    jitter = np.random.default_rng(0).normal(0, 0.004, (100, 3))
    assert felt(show(story, lambda t: jitter[round(t * 20)] + (2, 0, 0.3), 4)) == ["contact"]
    assert story.pet.emotion is None


def test_a_hand_that_rests_on_it_does_not_hide_the_other_s_stroke(story):
    resting, states = Hand((2.1, 0.15, 0.1), (0, 0, 0)), []
    for tick in range(60):
        stroking = Hand((1.9 + abs(0.01 * tick % 0.4 - 0.2), 0, 0.3), (0.2, 0, 0))
        hands = (resting, stroking) if tick >= 20 else (resting,)
        story.home.see_people(People(0, "world", (Person(1, (0, 0, 1, 1), BODY, hands=hands),)))
        states += story.live(1 / story.settings.rate)
    assert felt(states) == ["contact", "stroke"]


def test_a_hand_that_hovers_is_not_felt(story):
    assert felt(show(story, lambda t: (2 + 0.1 * math.sin(t), 0, 0.55), 2)) == [None]


def test_a_lunge_sends_it_running_from_the_hand(story):
    states = show(story, lambda t: (2, 0.9 - 2.5 * t, 0.2), 0.3)
    assert felt(states) == [None, "lunge"]
    assert story.pet.cause == "Startled by a hand coming at it at 2.5 m/s."
    assert story.live(2)[-1].position[1] < -0.6
    assert story.pet.emotion == "afraid"


def test_a_lunge_does_not_wait_for_the_tick(story):
    person = Person(1, (0, 0, 1, 1), BODY, hands=(Hand((2, 0.4, 0.2), (0, -3, 0)),))
    story.home.see_people(People(0, "world", (person,)))
    assert story.home.startled


@pytest.mark.parametrize(
    "hand_at",
    [lambda t: (2, 0.1 + 3 * max(t - 0.3, 0), 0.3), lambda t: (2, 2 - 3 * t, 1.3)],
    ids=["snatched away", "waved high above"],
)
def test_a_fast_hand_that_does_not_come_at_it_is_no_lunge(story, hand_at):
    assert "lunge" not in felt(show(story, hand_at, 1))


@pytest.mark.parametrize(("speed", "behavior"), [(1.5, "make_way"), (3.0, "flee")])
def test_it_flees_from_a_runner_but_not_from_a_walker(story, speed, behavior):
    def at(height):
        return lambda t: (2, 2 - speed * t, height)

    show(story, at(0.5), 1.7 / speed, (0, -speed, 0), at(0.7))
    assert story.pet.behavior == behavior
