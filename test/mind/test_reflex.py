import math

import numpy as np
import pytest
from stories import Story

from emotopet.model.percepts import Sound


def test_it_flinches_in_the_very_step_that_the_bang_starts():
    story = Story()
    story.bang(0)
    (pet,) = story.home.step(story.t).pets
    assert (pet.behavior, pet.posture, pet.emotion) == ("flee", "flinch", None)


@pytest.mark.parametrize("azimuth", range(-75, 76, 25))
@pytest.mark.parametrize("start", [(1.2, 0.5), (3.3, -0.4)])
def test_it_runs_away_from_the_bearing_wherever_it_stands(azimuth, start):
    story = Story(start=start)
    story.bang(azimuth)
    run = np.subtract(story.live(3)[-1].position[:2], start)
    assert run @ (math.cos(math.radians(azimuth)), math.sin(math.radians(azimuth))) < -0.5


@pytest.mark.parametrize("model", ["ushida", "off"])
def test_it_habituates_to_repeats_and_recovers(model):
    def reaction():
        story.bang(0)
        return (
            story.live(0.1)[-1].behavior,
            round(story.pet.factors["crisis"], 3),
            story.live(6)[0].cause,
        )

    story = Story(emotion_model=model)
    behaviors, crises, causes = zip(*(reaction() for _ in range(6)), strict=True)
    assert behaviors[:3] == ("flee",) * 3
    assert behaviors[-1] == "flinch"
    assert list(crises) == sorted(crises, reverse=True)
    assert causes[-1] == "It was getting used to a bang at -4 dBFS from ahead, 6 in a row."
    story.live(150)
    assert reaction() == (behaviors[0], crises[0], causes[0])


def test_a_much_louder_bang_startles_afresh():
    story = Story()
    for level in (*[-20.0] * 6, -8.0):
        before = story.pet.behavior
        story.home.hear_sound(Sound(0, "mics", level, 0.0, onset=True, startling=True))
        story.live(0.4)
    assert (before, story.pet.cause) == ("flee", "Startled by a bang at -8 dBFS from ahead.")
