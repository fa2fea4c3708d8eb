"""Each emotion model by itself: against sums done by hand, and under any inputs."""

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from emotopet.mind.emotions.cathexis import Cathexis
from emotopet.mind.emotions.loading import AT_REST, model_for
from emotopet.mind.emotions.occ import OCC, Appraiser
from emotopet.mind.emotions.pme import HISTORY, Pe, Pme, PmeRules
from emotopet.mind.emotions.ushida import Ushida
from emotopet.mind.rules import Rules, read_rules
from emotopet.model.individuals import Personality
from emotopet.model.pets import EMOTIONS
from emotopet.model.settings import PetSettings

MODELS = ("ushida", "pme", "pe", "cathexis")
SHIPPED = read_rules("")
AVERAGE, ANXIOUS = Personality(), Personality(neuroticism=1)
# An anxious pet's fear comes twice as readily, and lasts twice as long.
NERVES = {part: {"afraid": {"neuroticism": 1}} for part in ("sensitivity", "persistence")}


def rules(**changes):
    return Rules.model_validate(SHIPPED.model_dump() | NERVES | changes)


def close(number):
    return pytest.approx(number, abs=1e-6)


def step(model, dt=0.1, **inputs):
    return model.update(AT_REST | inputs, dt)


def ushida(personality):
    rule = {"factor": "crisis", "emotion": "afraid", "gain": 2, "above": 0.2}
    parts = {
        "rules": [rule],
        "decay": dict.fromkeys(EMOTIONS, 0.1),
        "gains": {"afraid": {"sad": 9}},
    }
    return Ushida(personality, rules(**parts, centre=0.5, slope=0.1))


def test_ushida_by_hand():
    model = ushida(AVERAGE)
    # x = (2 (1 - 0.2) - 0.1) 0.1 = 0.15, and 1 / (1 + e^3.5) = 0.029312.
    assert step(model, crisis=1)["afraid"] == close(0.029312)
    # Fear's x = 0.15 - 0.01, and sadness's = (9 * 0.029312 - 0.1) 0.1 = 0.016381.
    felt = step(model)
    assert (felt["afraid"], felt["sad"]) == (close(0.026597), close(0.007875))
    # x = (2 * 1.6 - 0.1 / 2) 0.1 = 0.315.
    assert step(ushida(ANXIOUS), crisis=1)["afraid"] == close(0.135873)


def pme(kind, personality=AVERAGE, **moods):
    good = {"seconds": 100, "push": 0.5, "lingering": 0.5, "sway": 0.6}
    own = SHIPPED.models["pme"] | {
        "goals": {"comfort": {}},
        "readings": [
            {"when": "praise", "rate": 1, "goal": "comfort"},
            {"when": "bang", "rate": -2, "goal": "comfort", "prospect": "possible"},
        ],
        "emotions": {name: {"decay_s": 10, "shows": {"happy": 1}} for name in OCC}
        | {"fear": {"decay_s": 10, "shows": {"afraid": 1, "happy": -2}}},
        "moods": {"good": good | {"sides": {"joy": 1, "fear": -1}}}
        | {name: good | {"sides": sides} for name, sides in moods.items()},
    }
    return kind(personality, rules(models={"pme": own}))


def test_pe_by_hand():
    model = pme(Pe)
    assert step(model, praise=1)["happy"] == close(0.1)
    assert step(model, praise=1)["happy"] == close(0.1 + 0.1 - 0.001)
    felt = step(model, bang=1)
    assert (felt["afraid"], felt["happy"]) == (close(0.2), close(0.199 * 0.99 - (2 * 0.2 - 0.3)))
    assert (model.mood, tuple(model.inner)) == (0, OCC)
    anxious = pme(Pe, ANXIOUS)
    assert step(anxious, bang=1)["afraid"] == close(0.4)
    assert step(anxious)["afraid"] == close(0.4 - 0.4 * 0.1 / 20)


def test_pme_by_hand_with_the_mood_first():
    model = pme(Pme)
    # m = 0.5 * 0.1. It is one of eleven in the mean, so joy = (1 + 0.6 * 0.05 / 11) 0.1.
    assert (step(model, praise=1)["happy"], model.mood) == (close(0.100273), close(0.05))
    # m = 0.05 - 0.5 * 0.2 - 0.05 * 0.001, and fear = (1 + 0.6 * 0.05005 / 11) 0.2.
    assert (step(model, bang=1)["afraid"], model.mood) == (close(0.200546), close(-0.05005))


def test_pme_by_hand_from_its_histories():
    model = pme(Pme)
    model.resume({"joy": 0.4, "mood_good": 0.5})
    # m = 0.5 - 0.1 + (0.5 * 0.4 - 0.5) 0.001, and fear = (1 - 0.6 (10 * 0.5 + 0.3997) / 11) 0.2.
    assert (step(model, bang=1)["afraid"], model.mood) == (close(0.141094), close(0.3997))


def test_a_mood_may_have_more_dimensions():
    model = pme(Pme, paranoid={"fear": 1})
    # The two are -0.1 and 0.1, and each sways fear by 0.6 * 0.1 / 11.
    assert step(model, bang=1)["afraid"] == close(0.202182)
    assert (model.inner["mood_good"], model.inner["mood_paranoid"]) == (close(-0.1), close(0.1))


def test_pme_forgets_what_is_older_than_its_histories():
    lately_glad, never = pme(Pme), pme(Pme)
    lately_glad.resume({"joy": 1.0})
    for _ in range(10 * (HISTORY + 1)):
        lately_glad.assume({})
        step(lately_glad)
    never.resume(lately_glad.inner)
    assert lately_glad.mood > 0.02
    for model in (lately_glad, never):
        step(model)
    assert lately_glad.mood == pytest.approx(never.mood, abs=1e-12)


def cathexis(personality=AVERAGE):
    plain = {"activation": 0.4, "saturation": 0.8, "decay_s": 10, "valence": 0}
    emotions = dict.fromkeys(EMOTIONS, plain) | {
        "happy": plain | {"valence": 1, "elicitors": {"praise": 3}},
        "afraid": plain | {"elicitors": {"bang": 3}, "gains": {"happy": -1, "sad": 0.5}},
    }
    own = {"lingering": 0.5, "mood_s": 10, "emotions": emotions}
    return Cathexis(personality, rules(models={"cathexis": own}))


def test_cathexis_by_hand():
    model = cathexis()
    # Both levels are 0.3, which is three quarters of the way to their thresholds.
    felt = step(model, bang=1, praise=1)
    assert (felt["afraid"], felt["happy"]) == (close(0.375), close(0.375))
    # Fear is not yet active, so happiness only decays: 0.297. Fear is 0.3 + 0.3 - 0.003 = 0.597.
    felt = step(model, bang=1)
    assert (felt["afraid"], felt["happy"], felt["sad"]) == (close(0.74625), close(0.37125), 0)
    assert model.inner["mood_happy"] == close(0.5 * 0.3 * 0.01)
    # Fear saturates. Happiness is 0.297 - 0.0597 - (0.297 - 0.0015) 0.01, and sadness 0.02985.
    felt = step(model, bang=1)
    assert (felt["afraid"], felt["happy"], felt["sad"]) == (1, close(0.292931), close(0.037313))


def test_in_cathexis_temperament_is_a_threshold_and_a_mood_is_a_head_start():
    # 0.3 is a sixth of the way from a threshold of 0.2 to the saturation.
    assert step(cathexis(ANXIOUS), bang=1)["afraid"] == close(0.5 + 0.5 / 6)
    model = cathexis()
    model.resume({"mood_happy": 0.2})
    assert step(model)["happy"] == close(0.5 * 0.2 * 0.01 / 0.4)


def concerns(**traits):
    return Appraiser(PmeRules.model_validate(SHIPPED.models["pme"]), Personality(**traits))


@pytest.mark.parametrize(
    ("trait", "event", "emotion"),
    [
        ("openness", "new_thing", "love"),
        ("conscientiousness", "failed", "disappointment"),
        ("extraversion", "name", "love"),
        ("agreeableness", "chatter", "happy_for"),
    ],
)
def test_a_trait_selects_and_weights_its_concerns_of_table_1(trait, event, emotion):
    none, usual, most = (
        concerns(**{trait: level}).influence(AT_REST | {event: 1}, liking=True).get(emotion, 0)
        for level in (0, 0.5, 1)
    )
    assert 0 == none < usual < most / 1.7


def test_neuroticism_has_no_concern_as_in_table_1():
    calm, anxious = (vars(concerns(neuroticism=level)) for level in (0, 1))
    assert calm == anxious


personalities = st.tuples(*[st.floats(0, 1)] * 5)
# Each spell is some inputs, held for some tenths of a second.
spells = st.lists(
    st.tuples(
        st.dictionaries(st.sampled_from(sorted(AT_REST)), st.floats(0, 1), max_size=4),
        st.integers(1, 15),
    ),
    min_size=1,
    max_size=6,
)
sampled = settings(max_examples=20)


def through(name, personality, life, rate=60):
    model = model_for(PetSettings(emotion_model=name, personality=personality), SHIPPED)
    return model, [
        [*step(model, 1 / rate, **inputs).values(), model.mood]
        for inputs, tenths in life
        for _ in range(tenths * rate // 10)
    ]


@pytest.mark.parametrize("name", MODELS)
@sampled
@given(personalities, spells)
def test_it_is_bounded(name, personality, life):
    model, states = through(name, personality, [*life, (dict.fromkeys(AT_REST, 1), 20)])
    *emotions, mood = np.transpose(states)
    assert 0 <= np.min(emotions) < 0.5 < np.max(emotions) <= 1
    assert np.abs([*mood, *model.inner.values()]).max() <= 1


@pytest.mark.parametrize("name", MODELS)
@settings(max_examples=6)
@given(personalities, spells)
def test_it_returns_to_rest(name, personality, life):
    model, _ = through(name, personality, [*life, ({"bang": 1, "crisis": 1, "scold": 1}, 10)])
    for _ in range(15 * 60 * 4):
        felt = step(model, 0.25)
    assert max(*felt.values(), abs(model.mood)) < 0.03


@pytest.mark.parametrize("name", MODELS)
@settings(max_examples=8)
@given(personalities, spells)
def test_it_does_not_depend_on_the_step(name, personality, life):
    coarse, fine = (through(name, personality, [*life, ({}, 20)], rate)[1] for rate in (60, 240))
    assert np.abs(np.subtract(coarse, fine[3::4])).mean(axis=0).max() < 0.02


@pytest.mark.parametrize("name", MODELS)
def test_it_goes_on_from_what_it_is_told_to_feel(name):
    model, _ = through(name, tuple(ANXIOUS), [])
    model.assume({"sad": 0.8})
    assert step(model, 0)["sad"] == pytest.approx(0.8)
