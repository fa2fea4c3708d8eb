"""The paper's psychology: what recent events mean to the pet, as seven factors from 0 to 1."""

import math

# Each factor fades to 37% in this many seconds.
FADING_S = {
    "goal_success": 3.0,
    "goal_failure": 3.0,
    "guilt": 4.0,
    "pleasure": 3.0,
    "unpleasantness": 3.0,
    "unexpectedness": 0.8,
    "crisis": 2.0,
}

# The level to which each event raises each factor.
MEANINGS: dict[str, dict[str, float]] = {
    "bang": {"crisis": 1.0, "unexpectedness": 1.0, "unpleasantness": 0.3},
    "lunge": {"crisis": 0.8, "unexpectedness": 1.0, "unpleasantness": 0.3},
    "stroking": {"pleasure": 0.6},
    "name": {"pleasure": 0.7},
    "praise": {"pleasure": 1.0},
    "scold": {"guilt": 0.9, "unpleasantness": 0.4},
    "puzzled": {"unexpectedness": 0.5},
    "new_thing": {"unexpectedness": 0.9},
    "eating": {"pleasure": 0.6},
    "succeeded": {"goal_success": 0.8},
    "failed": {"goal_failure": 0.8},
}


class Appraisal:
    """The factors, which events raise and time lowers."""

    def __init__(self) -> None:
        self.factors = dict.fromkeys(FADING_S, 0.0)

    def judge(self, event: str) -> None:
        """Take in an event. One that goes on holds its factors up, whatever the tick."""
        for factor, level in MEANINGS.get(event, {}).items():
            self.factors[factor] = max(self.factors[factor], level)

    def fade(self, dt: float) -> None:
        """Let time pass."""
        for factor, seconds in FADING_S.items():
            self.factors[factor] *= math.exp(-dt / seconds)
