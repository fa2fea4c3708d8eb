"""Several pets in one room."""

import math
from dataclasses import replace
from itertools import combinations

import numpy as np
import pytest
from pet_states import cat
from stories import Story, in_turn, standing
from upbringing import CONTENT

from emotopet.life.contagion import Contagion
from emotopet.mind.rules import Transition, read_rules
from emotopet.model.documents import validate
from emotopet.model.errors import InputError
from emotopet.model.interventions import Intervention
from emotopet.model.pets import EMOTIONS
from emotopet.model.settings import PetSettings


def together(*companions, **settings):
    story = Story(companions=companions, **{"start": (2, 0), "rate": 10} | settings)
    story.people = (standing(0.5, 0),)
    return story


def doings(scenes, name):
    done = (pet.behavior for scene in scenes for pet in scene.pets if pet.name == name)
    return [behavior for behavior in in_turn(done) if behavior != "wander"]


def test_companions_are_read_as_people_write_them():
    story = together(
        "Tom", "rex  The DOG", "Bo the timid cat", "Catherine the Great", species="dog"
    )
    assert [(pet.name, pet.species) for pet in story.scene.pets[1:]] == [
        *(("Tom", "dog"), ("rex", "dog"), ("Bo", "cat"), ("Catherine the Great", "dog"))
    ]
    assert story.named("Bo").personality.title == "timid"
    assert len({pet.personality for pet in story.scene.pets}) == 5


@pytest.mark.parametrize(
    ("companions", "fault"),
    [
        (["Tom", "tom the dog"], "two pets named tom"),
        (["Bo the timd cat"], "Did you mean timid"),
        ([""], "names of 1 to 40"),
        ([f"Pet {n}" for n in range(24)], "23"),
    ],
)
def test_bad_companions_are_refused(companions, fault):
    with pytest.raises(InputError, match=fault):
        validate(PetSettings, {"companions": companions}, where="")


def test_they_walk_round_each_other():
    story = together("Tom", "Rex the dog", "Bo", "Ada")
    gaps = [
        math.dist(one.position, other.position)
        for scene in story.scenes(90)
        for one, other in combinations(scene.pets, 2)
    ]
    assert np.mean(np.less(gaps, 0.7)) > 0.03
    assert min(gaps) > 0.2


def test_a_name_and_what_follows_it_are_for_one_pet_and_a_bang_is_for_all():
    story = together("Tom the average cat")
    story.say("Tom", "name")
    story.say("sit", "sit")
    story.live(0.6)
    assert [pet.behavior for pet in story.scene.pets] == ["wander", "sit"]
    story.live(10)
    story.tell("lie down", "lie_down")
    assert [pet.behavior for pet in story.scene.pets] == ["lie_down"] * 2
    story.bang(0)
    story.live(0.1)
    assert [pet.behavior for pet in story.scene.pets] == ["flee"] * 2


def test_a_bored_pet_asks_another_to_play_and_both_are_amused():
    story = together("Rex the dog", extras=("needs",), **CONTENT | {"boredom": 0.3})
    story.people = ()
    story.set(boredom=0.45)
    scenes = list(story.scenes(15))
    assert doings(scenes, "Kitty")[0] == doings(scenes, "Rex")[0] == "romp"
    assert any(scene.pets[1].cause == "Kitty asked it to play." for scene in scenes)
    assert [pet.needs["boredom"] < 0.2 for pet in story.scene.pets] == [True, True]


@pytest.mark.parametrize(("personality", "attacks"), [("grumpy", True), ("devoted", False)])
def test_two_hungry_pets_compete_for_a_bowl_and_a_grumpy_one_attacks(personality, attacks):
    story = together(f"Rex the {personality} dog", personality="timid", hunger=0.75)
    story.ask("place", "pet", (1.2, -1.2), name="Rex")
    story.ask("place", "food", (2.5, 0))
    scenes = list(story.scenes(14))
    assert "compete" in doings(scenes, "Rex")
    assert ("attack" in doings(scenes, "Rex")) == attacks == ("retreat" in doings(scenes, "Kitty"))


@pytest.mark.parametrize("model", ["ushida", "pme", "cathexis"])
@pytest.mark.parametrize(
    ("personality", "answer"), [("timid", "retreat"), ("grumpy", "stand_ground")]
)
def test_temperament_decides_how_an_attack_is_met(model, personality, answer):
    story = together("Rex the average dog", personality=personality, emotion_model=model)
    story.live(0.1)
    story.ask("behave", "attack", name="Rex")
    assert doings(list(story.scenes(8)), "Kitty")[:2] == ["recoil", answer]


def feeling(name, x, emotion=None, **more):
    emotions = dict.fromkeys(EMOTIONS, 0.0) | ({emotion: 0.9} if emotion else {})
    return replace(cat(), name=name, position=(x, 0.0, 0.0), emotions=emotions, **more)


def caught(*pets, rules=None):
    automaton = Contagion(rules or read_rules("").contagion)
    return {name: each.emotion for name, each in automaton.step(pets, 1.0).items()}


def test_the_automaton_moves_every_cell_at_once_by_its_neighbours():
    assert caught(feeling("A", 0, "angry"), feeling("B", 1, "happy")) == {
        "A": "happy",
        "B": "afraid",
    }
    assert caught(feeling("A", 0, "angry"), feeling("B", 3, "happy")) == {}
    assert caught(feeling("A", 0, "sad"), feeling("B", 1)) == {"B": "sad"}
    assert caught(feeling("A", 0, "surprised"), feeling("B", 1, "disgusted")) == {}
    assert caught(feeling("A", 0, stage="dead"), feeling("B", 9)) == {"B": "sad"}
    assert caught(feeling("A", 0, stage="newborn"), feeling("B", 1)) == {"B": "happy"}
    assert caught(feeling("A", 0, "angry"), feeling("B", 1, posture="sleep")) == {}


def test_its_rules_are_data():
    pets = feeling("A", 0, "happy"), feeling("B", 1, "happy"), feeling("C", 2)
    envy = Transition(own=("calm",), beside="happy", at_least=2, catches="angry")
    assert caught(*pets, rules=[envy]) == {"C": "angry"}
    assert caught(*pets[1:], rules=[envy]) == {}


@pytest.mark.parametrize("model", ["ushida", "pme", "cathexis"])
def test_joy_spreads_in_every_model_and_dies_away(model):
    story = together("Tom the average cat", "Bo the average cat", emotion_model=model)
    story.people = ()
    for name in story.home.names:
        story.ask("behave", "lie_down", name=name)
    story.ask("feel", "happy", duration=8)
    assert max(scene.pets[1].emotions["happy"] for scene in story.scenes(10)) > 0.5
    story.live(35)
    assert [pet.emotion for pet in story.scene.pets] == [None] * 3


def test_a_pet_can_join_be_changed_and_be_rehomed():
    story = Story(extras=("company",), most_pets=2)
    story.ask("join", "dog", name="Rex")
    story.set("Rex", hunger=0.9, coat="#102030")
    story.ask("set", 'name="Max"', name="Rex")
    story.live(0.1)
    kitty, dog = story.scene.pets
    assert (dog.name, dog.species, dog.looks.coat, kitty.looks.coat) == (
        "Max",
        "dog",
        "#102030",
        "",
    )
    assert kitty.needs["hunger"] + 0.6 < dog.needs["hunger"]
    for action, name, fault in (
        ("join", "Bo", "house is full"),
        ("rehome", "Kitty", "first pet"),
        ("rename", "max", "in the family already"),
        ("call", "Rex", "No pet is named"),
    ):
        with pytest.raises(InputError, match=fault):
            story.ask(action, name=name)
    story.ask("rehome", name="Max")
    assert story.home.names == ("Kitty",)


def test_a_pet_that_is_rehomed_before_the_room_is_known_leaves_nothing_of_itself():
    story = together("Tom")
    waiting = story.home.restarted(story.home.snapshot)
    waiting.intervene(Intervention("rehome", "Tom"))
    (pet,) = waiting.restarted(waiting.snapshot).snapshot.pets
    assert (pet.name, pet.position) == ("Kitty", story.pet.position)


@pytest.mark.parametrize(
    ("action", "what", "extra"),
    [("join", "", "company"), ("teach", "hup", "learning"), ("weather", "rain", "weather")],
)
def test_the_plain_pet_names_the_extra_that_it_lacks(action, what, extra):
    with pytest.raises(InputError, match=f"needs `{extra}`"):
        Story().ask(action, what, name="Tom" * (action == "join"))
