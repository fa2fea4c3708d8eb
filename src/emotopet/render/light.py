"""The room's light, judged from the picture that is drawn over."""

import numpy as np

from emotopet.model.arrays import Floats, Pixels

GAMMA = 2.2
LUMA = np.array([0.2126, 0.7152, 0.0722])
SAMPLES = 24  # Along the picture's shorter side.
BRIGHTEST = 0.1  # This share of the picture is taken to be pale, and so to show the light itself.
WELL_LIT = 0.45  # Their brightest channel, in a room that needs no dimming.
DIMMEST = 0.12
TINT, MOST_TINT = 0.4, 0.15  # Pale things are seldom white, so only some of their colour counts.
LOCAL, LOCAL_RANGE = 0.25, (0.75, 1.1)  # A dark rug is not shade, so it too counts only in part.
_TINY = 1e-4


def light_on(patch: Pixels, picture: Pixels) -> Floats:
    """Give what to multiply a well-lit colour by, for something that stands in a patch of it."""
    colors, nearby = _linear(picture), _linear(patch)
    lumas = colors @ LUMA
    pale = colors[lumas >= np.quantile(lumas, 1 - BRIGHTEST)].mean(axis=0) + _TINY
    level = np.clip(pale.max() / WELL_LIT, DIMMEST, 1)
    tint = np.clip((pale / (pale @ LUMA)) ** TINT, 1 - MOST_TINT, 1 + MOST_TINT)
    local = np.clip(
        (((nearby @ LUMA).mean() + _TINY) / (lumas.mean() + _TINY)) ** LOCAL, *LOCAL_RANGE
    )
    return np.asarray(level * tint * local)


def _linear(rgb: Pixels) -> Floats:
    step = max(min(rgb.shape[:2]) // SAMPLES, 1)
    return np.asarray((rgb[::step, ::step].reshape(-1, 3) / 255) ** GAMMA)
