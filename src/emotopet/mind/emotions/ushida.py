"""The EmotoPet paper's model, after Ushida et al. (1998). It publishes no numbers: these are ours.

    x += (rules - decay + W·E) dt, held between 0 and 1
    E = sigmoid((x - centre) / slope)

As printed, the equation has no centre, so a pet at rest would feel everything at once.
"""

from collections.abc import Mapping
from typing import NamedTuple

import numpy as np
from scipy.special import expit

from emotopet.model.arrays import Floats
from emotopet.model.pets import EMOTIONS

CENTRE = 0.5
SLOPE = 0.1


class Rule(NamedTuple):
    """A factor, by as much as it is over `above`, drives an emotion at `gain` per second."""

    factor: str
    emotion: str
    gain: float
    above: float = 0.0


RULES = (
    Rule("pleasure", "happy", 0.8),
    Rule("goal_success", "happy", 0.5),
    Rule("interest", "happy", 0.05),
    Rule("crisis", "happy", -2.0),
    Rule("guilt", "happy", -0.8),
    Rule("goal_failure", "angry", 0.6),
    Rule("unpleasantness", "angry", 0.2),
    Rule("hunger", "angry", 0.7, above=0.8),
    Rule("guilt", "sad", 0.7),
    Rule("goal_failure", "sad", 0.2),
    Rule("pleasure", "sad", -0.6),
    Rule("unpleasantness", "disgusted", 0.4),
    Rule("crisis", "afraid", 4.0, above=0.2),
    Rule("pleasure", "afraid", -0.4),
    Rule("unexpectedness", "surprised", 3.0),
)

DECAY_PER_S = {
    "happy": 0.07,
    "angry": 0.1,
    "sad": 0.08,
    "disgusted": 0.15,
    "afraid": 0.12,
    "surprised": 0.6,
}

# How the first emotion excites or inhibits the second, per second.
GAINS = {
    ("happy", "sad"): -0.2,
    ("happy", "angry"): -0.2,
    ("sad", "happy"): -0.2,
    ("angry", "happy"): -0.2,
    ("angry", "afraid"): -0.1,
    ("disgusted", "angry"): 0.1,
    ("afraid", "happy"): -0.5,
    ("afraid", "surprised"): -1.5,
    ("surprised", "afraid"): 0.1,
}

_DECAY = np.array([DECAY_PER_S[emotion] for emotion in EMOTIONS])
_W = np.array([[GAINS.get((source, target), 0.0) for source in EMOTIONS] for target in EMOTIONS])


class Ushida:
    """Six accumulators, each seen through a sigmoid."""

    def __init__(self) -> None:
        self._x: Floats = np.zeros(len(EMOTIONS))

    def update(self, factors: Mapping[str, float], dt: float) -> dict[str, float]:
        """Let time pass under the given needs and appraisal factors."""
        drive = _W @ self._intensities() - _DECAY
        for rule in RULES:
            excess = max(factors[rule.factor] - rule.above, 0.0)
            drive[EMOTIONS.index(rule.emotion)] += rule.gain * excess
        self._x = np.clip(self._x + drive * dt, 0.0, 1.0)
        return dict(zip(EMOTIONS, self._intensities().tolist(), strict=True))

    def _intensities(self) -> Floats:
        intensities: Floats = expit((self._x - CENTRE) / SLOPE)
        return intensities
