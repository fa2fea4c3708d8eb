"""Events that a pet notices, placed in `world`."""

from dataclasses import dataclass
from typing import ClassVar

from emotopet.model.arrays import Point

AHEAD_DEG = 15.0
BEHIND_DEG = 165.0


@dataclass(frozen=True)
class Bang:
    """A loud, sudden noise. `source` is a guess; `azimuth_deg` is as the microphones heard it."""

    level_dbfs: float
    azimuth_deg: float | None = None
    source: Point | None = None
    event: ClassVar[str] = "bang"

    def __str__(self) -> str:
        bang = f"a bang at {round(self.level_dbfs)} dBFS"
        if self.azimuth_deg is None:
            return bang
        if abs(self.azimuth_deg) < AHEAD_DEG:
            return f"{bang} from ahead"
        if abs(self.azimuth_deg) > BEHIND_DEG:
            return f"{bang} from behind"
        return f"{bang} from the {'left' if self.azimuth_deg > 0 else 'right'}"


@dataclass(frozen=True)
class Lunge:
    """A hand or a whole person that comes at the pet suddenly. `source` is the person."""

    what: str
    speed_m_s: float
    position: Point
    source: Point
    event: ClassVar[str] = "lunge"

    def __str__(self) -> str:
        return f"{self.what} coming at it at {self.speed_m_s:.1f} m/s"


@dataclass(frozen=True)
class Words:
    """Something said to the pet, and its meaning in the vocabulary."""

    phrase: str
    intent: str

    @property
    def event(self) -> str:
        """What it is appraised as."""
        return self.intent

    def __str__(self) -> str:
        return f'"{self.phrase}"'


@dataclass(frozen=True)
class Talk:
    """Speech that it does not understand."""


Fright = Bang | Lunge
Stimulus = Fright | Words | Talk
