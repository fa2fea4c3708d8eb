"""How strongly a fright startles. It asks no emotion, so it works with the model off."""

import math
from dataclasses import dataclass

from emotopet.mind.stimuli import Bang, Fright, Startle

DULLING = 0.3  # The share of what is left of its response that each repeat takes away.
RECOVERY_S = 60.0  # For the dulling to fall to 37%.
LOUDER_DB = 6.0  # A bang this much louder than the last is something new.
FORGOTTEN = 0.1  # With less dulling than this, a fright is no longer counted as a repeat.


@dataclass
class _Habit:
    dulling: float = 0.0
    count: int = 0
    at_s: float = 0.0
    level: float = 0.0


class Reflex:
    """Habituates to bangs and to lunges, each by itself, and recovers."""

    def __init__(self) -> None:
        self._habits = {"bang": _Habit(), "lunge": _Habit()}

    def startle(self, fright: Fright, now: float) -> Startle:
        """Take in a fright."""
        habit = self._habits[fright.event]
        level = fright.level_dbfs if isinstance(fright, Bang) else 0.0
        habit.dulling *= math.exp((habit.at_s - now) / RECOVERY_S)
        if habit.dulling < FORGOTTEN or level >= habit.level + LOUDER_DB:
            habit.dulling, habit.count = 0.0, 0
        strength = 1 - habit.dulling
        habit.dulling += DULLING * strength
        habit.count, habit.at_s, habit.level = habit.count + 1, now, level
        return Startle(fright, strength, habit.count)
