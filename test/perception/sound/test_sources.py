import numpy as np
import pytest
from perception.acoustics import (
    KINECT,
    RESPEAKER,
    amid_noise,
    clap,
    listen,
    plane_wave,
    towards,
)

from emotopet.model.percepts import People, Person
from emotopet.model.settings import SoundSettings
from emotopet.perception.sound.localizer import SoundLocalizer
from emotopet.space.frames import Frames
from emotopet.space.transforms import OPTICAL_TO_BODY, inverted, looking, transformed


def standing(number, azimuth, to_camera=None):
    to_camera = inverted(OPTICAL_TO_BODY) if to_camera is None else to_camera
    middle = 2 * towards(azimuth)
    position, head = map(tuple, transformed(to_camera, [middle, np.add(middle, (0, 0, 0.6))]))
    return Person(number, (0, 0, 1, 1), position, head=head)


def bang(azimuth, people, microphones=KINECT, transforms=(), seen_at=0.5):
    localizer = SoundLocalizer(SoundSettings(microphones=microphones.ravel().tolist()))
    localizer.place(transforms)
    localizer.see_people(People(0, "camera", tuple(people)), seen_at)
    track = amid_noise(plane_wave(clap(), towards(azimuth), microphones), before=0.5, after=0)
    return listen(localizer, track)[0]


@pytest.mark.parametrize("microphones", [KINECT, RESPEAKER])
@pytest.mark.parametrize(("azimuth", "person"), [(22, 4), (-18, 7), (65, None)])
def test_a_sound_belongs_to_whoever_is_on_its_bearing(microphones, azimuth, person):
    assert bang(azimuth, [standing(4, 25), standing(7, -15)], microphones).person == person


def test_somebody_who_was_seen_long_ago_makes_no_sound():
    assert bang(20, [standing(4, 20)], seen_at=-2).person is None


def test_a_person_behind_a_line_of_microphones_settles_which_side_it_was():
    camera = looking((-4, 0, 0), (0, 0, 0))
    frames = Frames()
    transforms = [*frames.anchoring("camera", camera), *frames.anchoring("mic", np.eye(4))]
    sound = bang(140, [standing(4, 140, inverted(camera))], transforms=transforms)
    assert (sound.person, sound.ambiguous) == (4, False)
    assert sound.azimuth_deg == pytest.approx(140, abs=2)
