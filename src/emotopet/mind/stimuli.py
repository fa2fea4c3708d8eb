"""Events that a pet notices, placed in `world`."""

from dataclasses import dataclass

from emotopet.model.arrays import Point

AHEAD_DEG = 15.0
BEHIND_DEG = 165.0


@dataclass(frozen=True)
class Bang:
    """A loud, sudden noise. `source` is a guess; `azimuth_deg` is as the microphones heard it."""

    level_dbfs: float
    azimuth_deg: float | None = None
    source: Point | None = None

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
class Words:
    """Something said to the pet, and its meaning in the vocabulary."""

    phrase: str
    intent: str

    def __str__(self) -> str:
        return f'"{self.phrase}"'


Stimulus = Bang | Words
