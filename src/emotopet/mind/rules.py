"""The rule set: what events mean, and how that drives the emotions. It is read from a file."""

from pathlib import Path
from typing import Annotated, Literal, get_args

from pydantic import Field, field_validator

from emotopet.model.documents import CONFIG, Document, read_document, suggest
from emotopet.model.pets import EMOTIONS, Emotion

Factor = Literal[
    "goal_success",
    "goal_failure",
    "guilt",
    "pleasure",
    "unpleasantness",
    "unexpectedness",
    "crisis",
]
Event = Literal[
    "bang",
    "lunge",
    "noise",
    "upset",
    "new_thing",
    "stroking",
    "rough",
    "eating",
    "playing",
    "name",
    "praise",
    "scold",
    "puzzled",
    "succeeded",
    "failed",
]
FACTORS: tuple[str, ...] = (*get_args(Factor), *(f"recalled_{each}" for each in EMOTIONS))
NEEDS = ("hunger", "fatigue", "interest")
MOST_RULES = 200

_Gain = Annotated[float, Field(ge=-20, le=20)]


class Rule(Document):
    """A need or a factor, by as much as it is over `above`, drives an emotion."""

    factor: str
    emotion: Emotion
    gain: _Gain
    above: float = Field(default=0.0, ge=0, le=1)

    @field_validator("factor")
    @classmethod
    def _known(cls, factor: str) -> str:
        if factor not in (known := NEEDS + FACTORS):
            raise ValueError(f"cannot be {factor!r}. {suggest(factor, known)[:-1]}")
        return factor


class Rules(Document):
    """The contents of `config/emotions.yaml`, which says what each part means."""

    fading: dict[Literal[Factor, "recalled"], Annotated[float, Field(ge=0.05, le=600)]]
    events: dict[Event, dict[Literal[Factor, "lasts"], Annotated[float, Field(ge=0, le=60)]]]
    rules: tuple[Rule, ...] = Field(max_length=MOST_RULES)
    decay: dict[Emotion, Annotated[float, Field(ge=0, le=20)]]
    gains: dict[Emotion, dict[Emotion, _Gain]] = Field(default={})
    centre: float = Field(gt=0, lt=1)
    slope: float = Field(ge=0.01, le=1)

    @field_validator("fading")
    @classmethod
    def _every_factor(cls, fading: dict[str, float]) -> dict[str, float]:
        return _complete(fading, (*get_args(Factor), "recalled"))

    @field_validator("decay")
    @classmethod
    def _every_emotion(cls, decay: dict[str, float]) -> dict[str, float]:
        return _complete(decay, EMOTIONS)


def read_rules(path: str) -> Rules:
    """Read the user's file, or with no path the one that is shipped."""
    return read_document(Rules, Path(path).expanduser() if path else CONFIG / "emotions.yaml")


def _complete(values: dict[str, float], wanted: tuple[str, ...]) -> dict[str, float]:
    if missing := [name for name in wanted if name not in values]:
        raise ValueError(f"lacks {', '.join(missing)}")
    return values
