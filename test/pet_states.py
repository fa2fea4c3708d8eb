from dataclasses import replace

from emotopet.model.pets import PetState

STANDING = PetState(
    name="Kitty",
    species="cat",
    position=(0.0, 0.0, 0.0),
    heading=0.0,
    speed=0.0,
    airborne=False,
    posture="stand",
    gaze=None,
    behavior="wander",
    cause="",
    emotion=None,
    emotions={},
    needs={},
)


def cat(**changes):
    return replace(STANDING, **changes)


def feeling(emotion, intensity=1.0, **changes):
    return cat(emotion=emotion, emotions={emotion: intensity}, **changes)
