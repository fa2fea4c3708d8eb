import numpy as np
import pytest
from perception.acoustics import KINECT, RATE, RESPEAKER, plane_wave, say, towards

from emotopet.perception.speech.beam import focus


def voice_over_pause_db(mono):
    return 10 * np.log10(mono[RATE // 2 :].var() / mono[: RATE // 2].var())


@pytest.mark.parametrize("microphones", [KINECT, RESPEAKER])
def test_the_array_is_steered_at_the_speaker_and_away_from_a_fan(microphones):
    voice = np.pad(say("Kitty, come here"), (RATE // 2, 0))
    fan = np.random.default_rng(0).normal(0, voice.std() / 3, len(voice))
    track = plane_wave(voice, towards(45), microphones) + plane_wave(fan, towards(-50), microphones)
    gain = voice_over_pause_db(focus(track.T, RATE)) - voice_over_pause_db(track[:, 0])
    assert gain > 10 * np.log10(len(microphones))
