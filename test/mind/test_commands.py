import numpy as np
import pytest
from rooms import plan_of, table
from stories import Story, in_turn, standing


def most(states, factor):
    return max(pet.factors[factor] for pet in states)


@pytest.mark.parametrize("model", ["ushida", "off"])
@pytest.mark.parametrize(
    ("intent", "behavior", "shown"),
    [
        ("sit", "sit", "sit"),
        ("lie_down", "lie_down", "lie"),
        ("stay", "stay", "sit"),
        ("jump", "jump", "crouch"),
        ("play", "play", "bow"),
        ("come", "approach", "sit"),
    ],
)
def test_a_calm_pet_obeys_and_that_is_a_success(intent, behavior, shown, model):
    story = Story(emotion_model=model)
    story.people = [standing(0.8, 1.0)]
    assert story.tell(intent).cause == f'It was told "{intent}", and it was calm.'
    states = story.live(9)
    assert in_turn(pet.behavior for pet in states) == [behavior, "wander"]
    assert shown in {pet.posture for pet in states if pet.behavior == behavior}
    assert any(pet.airborne for pet in states) == (intent in {"jump", "play"})
    assert most(states, "goal_success") > 0.5 > most(states, "goal_failure")


def test_a_command_outranks_the_name_that_it_comes_with():
    story = Story()
    for _ in range(2):
        story.say("Kitty", "name")
        assert story.tell("sit").behavior == "sit"


def test_refusing_failing_and_not_understanding_differ_in_look_and_in_cause():
    sad, cramped, confused = (
        Story(),
        Story(surfaces=plan_of(table(1, 1, 3, 3, 0.45)), start=(2, 2)),
        Story(),
    )
    sad.tell("no", "scold")
    sad.live(2)
    cramped.tell("stay")
    confused.call()
    shown = []
    for story, phrase in ((sad, "jump"), (cramped, "jump"), (confused, None)):
        story.tell(phrase)
        pet = next(pet for pet in story.live(3) if pet.posture not in {"stand", "meow"})
        shown.append((pet.behavior, pet.posture, pet.cause.split(" (")[0]))
    assert shown == [
        ("refuse", "aloof", 'It understood "jump", but it was sad'),
        ("fail", "stumped", 'It was told "jump", but had no room overhead to jump 0.35 m.'),
        ("puzzle", "puzzled", "It did not understand what was said 0 s after its name."),
    ]
    assert cramped.pet.factors["goal_failure"] > 0.2 > sad.pet.factors["goal_failure"]


def test_a_tired_pet_will_lie_down_but_not_play():
    story = Story(fatigue=0.95, emotion_model="off")
    assert story.tell("play").cause == 'It understood "play", but fatigue was 0.94.'
    assert story.tell("lie_down").behavior == "lie_down"


def test_it_comes_as_far_as_a_wall_lets_it_and_fails():
    story = Story((1.9, -2, 2.1, 2, 2.0), start=(0.4, 0.0))
    story.people = [standing(3.6, 0)]
    story.tell("come")
    states = story.live(5)
    assert in_turn(pet.behavior for pet in states) == ["approach", "fail", "wander"]
    assert "nearer than 1.8 m" in next(pet for pet in states if pet.behavior == "fail").cause


def test_told_to_play_it_goes_to_its_toy():
    story = Story(start=(1.0, 0.0))
    story.cards["toy"] = (3.0, 1.0, 0)
    story.tell("play")
    leap = next(pet for pet in story.live(6) if pet.airborne)
    assert np.hypot(leap.position[0] - 3, leap.position[1] - 1) < 0.3


@pytest.mark.parametrize("model", ["ushida", "off"])
def test_a_new_calm_pet_answers_and_then_comes_with_the_model_on_or_off(model):
    story = Story(emotion_model=model)
    assert story.call().behavior == "answer"
    story.live(3)
    assert story.call().behavior == "approach"
    story.live(30)
    assert story.call().behavior == "answer"
