from dataclasses import replace

import numpy as np
import pytest
from stories import Story, in_turn

from emotopet.model.documents import CONFIG
from emotopet.model.errors import InputError
from emotopet.model.pets import EMOTIONS


def test_a_pet_at_rest_feels_almost_nothing():
    pet = Story().live(20)[-1]
    assert pet.emotion is None
    assert tuple(pet.emotions) == EMOTIONS
    assert max(pet.emotions.values()) < 0.05


@pytest.mark.parametrize(
    ("event", "emotion"),
    [
        (lambda story: story.bang(0), "afraid"),
        (lambda story: story.say("good kitty", "praise"), "happy"),
        (lambda story: story.say("no", "scold"), "sad"),
        (lambda story: story.cards.update(toy=(2, 1, 0)), "surprised"),
    ],
)
def test_an_event_raises_its_emotion_which_then_dies_away(event, emotion):
    story = Story()
    event(story)
    felt = in_turn(pet.emotion for pet in story.live(40))
    assert felt[-2:] == [emotion, None]


def test_a_starving_cat_grows_angry():
    assert Story(hunger=1.0).live(30)[-1].emotion == "angry"


def test_fear_drives_out_happiness():
    story = Story()
    story.say("good kitty", "praise")
    assert story.live(2)[-1].emotion == "happy"
    story.bang(0)
    assert story.live(1)[-1].emotions["happy"] < 0.05


def test_feelings_do_not_depend_on_the_tick():
    def fear(rate):
        story = Story(rate=rate)
        story.bang(0)
        return [story.live(1)[-1].emotions["afraid"] for _ in range(15)]

    assert np.allclose(fear(10), fear(60), atol=0.05)


@pytest.mark.parametrize("off", ["off", False])
def test_with_the_model_off_nothing_is_felt(off):
    story = Story(emotion_model=off)
    story.bang(0)
    assert not any(pet.emotion or any(pet.emotions.values()) for pet in story.live(3))


def test_hiding_emotion_from_the_body_changes_no_decision():
    shown, hidden = Story(), Story(show_emotion=False)
    for story in (shown, hidden):
        story.bang(0)
    assert [replace(pet, expressive=False) for pet in shown.live(15)] == hidden.live(15)
    assert shown.pet.expressive


def rules_file(folder, old, new):
    text = (CONFIG / "emotions.yaml").read_text()
    assert old in text
    (folder / "rules.yaml").write_text(text.replace(old, new))
    return str(folder / "rules.yaml")


def test_a_lab_s_own_rules_change_what_is_felt(tmp_path):
    story = Story(rules=rules_file(tmp_path, "crisis, emotion: afraid", "crisis, emotion: angry"))
    story.bang(0)
    assert story.live(3)[-1].emotion == "angry"


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ("factor: guilt", "factor: gilt", "Did you mean guilt"),
        ("emotion: sad", "emotion: blue", "'blue'"),
        ("{happy: 0.07, ", "{", "decay lacks happy"),
        ("  praise:", "  prize:", "prize"),
        ("slope: 0.1", "slope: 0", "slope"),
    ],
)
def test_a_mistake_in_the_rules_is_named(tmp_path, old, new, cause):
    with pytest.raises(InputError, match=cause):
        Story(rules=rules_file(tmp_path, old, new))
