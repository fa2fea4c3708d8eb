"""One animal's own colours and proportions, laid over its species."""

import re
from dataclasses import replace
from functools import lru_cache
from typing import get_args

import numpy as np

from emotopet.body.anatomy import BONES, Coat, Color, Species
from emotopet.model.arrays import Floats
from emotopet.model.errors import InputError
from emotopet.model.pets import Looks, Pattern

GAMMA = 2.2
DARK_FUR = 0.25  # The brightness of stripes and patches, as a share of the coat's.
NEWBORN_HEAD = 0.22  # How much larger its head is, for its size.
# How much wider and deeper each bone is on the stoutest animal.
STOUTNESS = {"hips": (0.2, 0.06), "belly": (0.32, 0.16), "chest": (0.2, 0.06), "neck": (0.15, 0)}

_HEAD = BONES.index("head")
_ON_HEAD = [BONES.index(name) for name in ("head", "ear_left", "ear_right", "jaw")]


@lru_cache(maxsize=64)
def coat_of(species: Species, looks: Looks) -> Coat:
    """Give an animal's colours and pattern."""
    if looks.pattern not in {"", *get_args(Pattern)} or not (
        abs(looks.build) <= 1 >= looks.age >= 0
    ):
        raise InputError(
            f"A pet's looks need a pattern among {', '.join(get_args(Pattern))}, a build from -1 "
            f"to 1 and an age from 0 to 1, not {looks.pattern!r}, {looks.build} and {looks.age}."
        )
    coat = replace(species.coat, pattern=looks.pattern or species.coat.pattern)
    if looks.coat:
        red, green, blue = fur = _linear(looks.coat)
        coat = replace(coat, fur=fur, stripe=(DARK_FUR * red, DARK_FUR * green, DARK_FUR * blue))
    return replace(coat, iris=_linear(looks.eyes)) if looks.eyes else coat


def proportioned(bones: Floats, joints: Floats, looks: Looks) -> Floats:
    """Swell posed bones about their joints, for an animal's build and age."""
    if (looks.build, looks.age) == (0, 1):
        return bones
    scales = np.ones((len(BONES), 3))
    for name, (wider, deeper) in STOUTNESS.items():
        scales[BONES.index(name), 1:] += looks.build * np.array([wider, deeper])
    swelling = np.tile(np.eye(4), (len(BONES), 1, 1))
    swelling[:, range(3), range(3)] = scales
    swelling[:, :3, 3] = joints * (1 - scales)
    swollen: Floats = bones @ swelling
    # The ears and the jaw go with the head, so all four grow about where it now is.
    growth, head = 1 + NEWBORN_HEAD * (1 - looks.age), bones[_HEAD] @ (*joints[_HEAD], 1)
    swollen[_ON_HEAD, :3] *= growth
    swollen[_ON_HEAD, :3, 3] += head[:3] * (1 - growth)
    return swollen


def _linear(color: str) -> Color:
    if not re.fullmatch("#[0-9a-fA-F]{6}", color):
        raise InputError(f"A pet's colour must be written as #rrggbb, not {color!r:.40}.")
    red, green, blue = ((byte / 255) ** GAMMA for byte in bytes.fromhex(color[1:]))
    return red, green, blue
