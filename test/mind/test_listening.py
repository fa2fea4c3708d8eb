import math

import pytest
from rooms import CAMERA
from stories import Story, in_turn

from emotopet.model.errors import InputError
from emotopet.model.interventions import Intervention
from emotopet.model.percepts import People, Person, Sound
from emotopet.space.transforms import inverted, transformed


def test_talk_just_after_its_name_puzzles_it_once():
    story = Story()
    story.call()
    story.live(0.6)
    story.tell(None)
    states = story.live(6)
    assert in_turn(pet.behavior for pet in states) == ["puzzle", "wander"]
    assert states[0].cause == "It did not understand what was said 1 s after its name."
    assert "puzzled" in {pet.posture for pet in states}
    story.tell(None)
    assert story.live(1)[-1].behavior == "wander"


def test_its_name_and_other_talk_in_one_breath_puzzle_it():
    story = Story()
    story.say("Kitty", "name")
    story.say(None, None)
    assert story.live(0.5)[-1].behavior == "puzzle"


@pytest.mark.parametrize("called", [False, True])
def test_other_talk_leaves_it_just_as_it_was(called):
    stories = Story(), Story()
    for story in stories:
        if called:
            story.say("Kitty", "name")
        story.live(8)
    stories[0].say(None, None)
    assert stories[0].live(3) == stories[1].live(3)


@pytest.mark.parametrize(("speaker", "goal"), [(None, (1.5, 1.0)), (2, (3.5, -1.5))])
def test_it_comes_to_whoever_spoke_or_else_to_the_nearest(speaker, goal):
    story = Story(start=(2.0, 0.0))
    places = transformed(inverted(CAMERA), [(1.5, 1.0, 1.0), (3.5, -1.5, 1.0)])
    people = tuple(Person(n + 1, (0, 0, 1, 1), tuple(at)) for n, at in enumerate(places))
    story.home.see_people(People(0, "camera", people))
    story.home.hear_sound(Sound(0, "mics", -30, 0, onset=True, startling=False, person=speaker))
    story.say("come", "come")
    for _ in range(10):
        story.live(0.5)
        story.home.see_people(People(0, "camera", people))
    assert math.dist(story.pet.position[:2], goal) < 0.8


def test_a_new_name_is_its_own_at_once_and_an_empty_one_is_refused():
    story = Story()
    story.home.intervene(Intervention("rename", "Miso"))
    story.home.intervene(Intervention("call", "Miso"))
    story.live(0.5)
    assert (story.pet.name, story.pet.behavior) == ("Miso", "answer")
    with pytest.raises(InputError, match=r"pet_core\.name"):
        story.home.intervene(Intervention("rename", ""))
    assert story.home.names == ("Miso",)
