import numpy as np
import pytest
from stories import Story

from emotopet.mind.memory import HALF_LIFE_S, MOST_PLACES, Memories
from emotopet.model.pets import Memory

CALM = (None, 0.0)


def called_after(event, **settings):
    """Call a pet just after some event, and again when it has long been calm."""
    story = Story(**settings)
    event(story)
    story.live(1.5)
    story.call()
    assert story.live(60)[-1].emotion is None
    return [story.call(), *story.live(5)]


def test_a_pet_called_while_happy_later_answers_more_gladly_than_its_scared_twin():
    glad = called_after(lambda story: story.say("good", "praise"))
    plain = called_after(lambda _: None)
    wary = called_after(lambda story: story.bang(0))
    assert [states[0].behavior for states in (glad, plain, wary)] == ["answer"] * 3
    for gladness in (
        lambda states: max(pet.emotions["happy"] for pet in states),
        lambda states: sum(pet.posture == "meow" for pet in states),
    ):
        assert gladness(glad) > 1.5 * gladness(plain) > 2.25 * gladness(wary)
    assert "recalled being happy" in glad[0].cause
    assert "recalled being afraid" in wary[0].cause
    assert "recalled" not in plain[0].cause


def test_with_the_model_off_nothing_is_remembered():
    states = called_after(lambda story: story.bang(0), emotion_model="off")
    assert states[0].cause == 'It heard its name, "Kitty".'


def test_calm_calls_undo_a_fear_of_its_name():
    story = Story()
    for _ in range(3):
        story.bang(0)
        story.live(1)
        story.call()
        story.live(60)
    answers = [(story.call().behavior, story.live(30)) for _ in range(8)]
    assert (answers[0][0], answers[-1][0]) == ("refuse", "answer")


def test_it_keeps_away_from_where_it_was_frightened():
    def time_near(*, scared):
        seconds = 0
        for seed in range(3):
            story = Story(start=(1.0, 0.0), seed=seed)
            if scared:
                story.bang(90)
            story.live(20)
            for _ in range(20):
                goals = [pet for pet in story.live(5) if pet.posture != "stand"]
                seconds += sum(np.hypot(p.position[0] - 1, p.position[1]) < 0.55 for p in goals)
        return seconds

    assert time_near(scared=True) < time_near(scared=False) / 2


def test_a_place_calls_its_emotion_back_on_a_later_visit():
    memories, here, away = Memories(), np.array([1.0, 1.0, 0]), np.array([3.0, 1.0, 0])
    memories.live(0.1, ("afraid", 0.9), here, None, called=False)
    memories.live(0.1, CALM, away, None, called=False)
    (recalled,) = memories.live(30, CALM, here, None, called=False)
    assert (recalled.emotion, recalled.place) == ("afraid", (1, 1, 0))


def test_memories_fade_and_go():
    memories = Memories([Memory("name", "happy", 0.8)])
    memories.live(HALF_LIFE_S, CALM, np.zeros(3), None, called=False)
    assert memories.all()[0].strength == pytest.approx(0.4)
    memories.live(3 * HALF_LIFE_S, CALM, np.zeros(3), None, called=False)
    assert memories.all() == []


def test_it_remembers_only_so_many_places():
    memories = Memories()
    for step in range(3 * MOST_PLACES):
        felt = (("happy", "sad")[step % 2], 0.9)
        memories.live(1, felt, np.array([step, 0.0, 0.0]), None, called=False)
    assert len(memories.all()) <= MOST_PLACES + 1
