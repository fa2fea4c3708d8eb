"""The paper's physiology: hunger, fatigue and interest, each from 0 to 1."""

from dataclasses import dataclass

from emotopet.model.pets import Posture

HUNGER_PER_S = 1 / 900
FATIGUE_PER_S = 1 / 1800
FATIGUE_PER_M = 1 / 600
RECOVERY_PER_S = {"sleep": 1 / 60, "lie": 1 / 600}
BOREDOM_PER_S = 1 / 30
NOVELTY = 0.4  # The interest that one new event adds.


@dataclass
class Needs:
    """What the body asks for."""

    hunger: float
    fatigue: float
    interest: float = 0.0

    def live(self, dt: float, *, speed: float, posture: Posture) -> None:
        """Let time pass."""
        tiring = -RECOVERY_PER_S.get(posture, 0) or FATIGUE_PER_S + FATIGUE_PER_M * speed
        self.hunger = _level(self.hunger + HUNGER_PER_S * dt)
        self.fatigue = _level(self.fatigue + tiring * dt)
        self.interest = _level(self.interest - BOREDOM_PER_S * dt)

    def feed(self, nourishment: float) -> None:
        """Take away some hunger."""
        self.hunger = _level(self.hunger - nourishment)

    def notice(self, strength: float) -> None:
        """Take an interest in something new."""
        self.interest = _level(self.interest + NOVELTY * strength)

    def levels(self) -> dict[str, float]:
        """Give each need by name."""
        return {"hunger": self.hunger, "fatigue": self.fatigue, "interest": self.interest}


def _level(value: float) -> float:
    return min(max(value, 0.0), 1.0)
