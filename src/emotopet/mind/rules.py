"""The rule set: what events mean, and how that drives the emotions. It is read from a file."""

from functools import cache, partial
from typing import Annotated, Literal, TypeVar, get_args

from pydantic import AfterValidator, Field, JsonValue, field_validator

from emotopet.model.documents import CONFIG, Document, known_name, read_document, validate
from emotopet.model.errors import InputError
from emotopet.model.files import user_path
from emotopet.model.individuals import Personality, Trait
from emotopet.model.pets import EMOTIONS, Emotion

T = TypeVar("T")
D = TypeVar("D", bound=Document)
SHIPPED = CONFIG / "emotions.yaml"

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
    "expecting",
    "spared",
    "chatter",
    "shared_fright",
    "guilty",
    "attacked",
    "provoked",
    "rivalry",
    "caught_happy",
    "caught_angry",
    "caught_sad",
    "caught_afraid",
]
Catching = Literal["happy", "angry", "sad", "afraid"]
CellState = Literal[Catching, "calm", "dead", "newborn"]
FACTORS: tuple[str, ...] = (*get_args(Factor), *(f"recalled_{each}" for each in EMOTIONS))
NEEDS = ("hunger", "fatigue", "interest", "thirst", "boredom", "toileting")
EVENTS: tuple[str, ...] = get_args(Event)
MOST_RULES = 200

Gain = Annotated[float, Field(ge=-20, le=20)]
Seconds = Annotated[float, Field(ge=0.05, le=3600)]
Leaning = dict[Trait, Annotated[float, Field(ge=-2, le=2)]]
Input = Annotated[str, AfterValidator(partial(known_name, known=NEEDS + FACTORS + EVENTS))]


class Rule(Document):
    """An input, by as much as it is over `above`, drives an emotion."""

    factor: Input
    emotion: Emotion
    gain: Gain
    above: float = Field(default=0.0, ge=0, le=1)


class Transition(Document):
    """One rule of the automaton. `config/emotions.yaml` says what each part means."""

    own: tuple[CellState, ...] = ()
    beside: CellState
    at_least: int = Field(default=1, ge=1, le=100)
    within: float = Field(default=2.5, gt=0, le=100)
    catches: Catching
    strength: float = Field(default=1.0, ge=0, le=1)


class Rules(Document):
    """The contents of `config/emotions.yaml`, which says what each part means."""

    fading: dict[Literal[Factor, "recalled"], Annotated[float, Field(ge=0.05, le=600)]]
    events: dict[Event, dict[Literal[Factor, "lasts"], Annotated[float, Field(ge=0, le=60)]]]
    rules: tuple[Rule, ...] = Field(max_length=MOST_RULES)
    decay: dict[Emotion, Annotated[float, Field(ge=0, le=20)]]
    gains: dict[Emotion, dict[Emotion, Gain]] = Field(default={})
    centre: float = Field(gt=0, lt=1)
    slope: float = Field(ge=0.01, le=1)
    sensitivity: dict[Emotion, Leaning] = Field(default={})
    persistence: dict[Emotion, Leaning] = Field(default={})
    contagion: tuple[Transition, ...] = Field(default=(), max_length=MOST_RULES)
    models: dict[str, dict[str, JsonValue]] = Field(default={})

    def part(self, kind: type[D], model: str) -> D:
        """Check and give one model's part."""
        if model not in self.models:
            raise InputError(f"The rules lack models.{model}. Copy that from {SHIPPED}.")
        return validate(kind, self.models[model], where=f"The rules' models.{model}: ")

    def temperament(self, personality: Personality) -> dict[str, tuple[float, float]]:
        """Give how readily each emotion comes and how long it lasts, against the average."""
        ready, lasting = (
            {str(name): 2 ** personality.leaning(leaning) for name, leaning in table.items()}
            for table in (self.sensitivity, self.persistence)
        )
        return {name: (ready.get(name, 1.0), lasting.get(name, 1.0)) for name in EMOTIONS}

    @field_validator("fading")
    @classmethod
    def _every_factor(cls, fading: dict[str, float]) -> dict[str, float]:
        return complete(fading, (*get_args(Factor), "recalled"))

    @field_validator("decay")
    @classmethod
    def _every_emotion(cls, decay: dict[str, float]) -> dict[str, float]:
        return complete(decay, EMOTIONS)


def read_rules(path: str) -> Rules:
    """Read the user's file, or with no path the one that is shipped."""
    return read_document(Rules, user_path(path)) if path else _shipped()


@cache
def _shipped() -> Rules:
    return read_document(Rules, SHIPPED)


def complete(values: dict[str, T], wanted: tuple[str, ...]) -> dict[str, T]:
    """Refuse a table that lacks a row."""
    if missing := [name for name in wanted if name not in values]:
        raise ValueError(f"lacks {', '.join(missing)}")
    return values
