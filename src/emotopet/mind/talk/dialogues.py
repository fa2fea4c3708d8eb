"""A dialogue's YAML file: states, and the turns that lead out of each."""

from typing import Annotated, Literal

from pydantic import AfterValidator, BeforeValidator, Field, model_validator

from emotopet.mind.behaviors.repertoire import BEHAVIORS
from emotopet.mind.rules import Event
from emotopet.mind.talk.lines import parts, speech_of
from emotopet.model.documents import Document, find_document, known_name, read_document, suggest
from emotopet.model.individuals import Trait
from emotopet.model.pets import Emotion

ANY = "any"  # The state whose turns are open in every state, after that one's own.
MOST_LINES = 200
Quantity = Literal[Trait, Emotion, "mood", "hunger", "fatigue"]


def _checked(line: str) -> str:
    parts(line)
    return line


def _listed(value: object) -> object:
    return value if isinstance(value, list | tuple) else [] if value is None else [value]


def _wordy(text: str) -> str:
    if not any(map(str.isalnum, text)):
        raise ValueError(f"is {text!r}, which has no word. For any speech, write anything")
    return text


def _behavior(name: str) -> str:
    return known_name(name, {kind.name for kind in BEHAVIORS})


Behavior = Annotated[str, AfterValidator(_behavior)]
Bounds = dict[Quantity, Annotated[float, Field(ge=-1, le=1)]]
Texts = Annotated[tuple[Annotated[str, AfterValidator(_wordy)], ...], BeforeValidator(_listed)]
Lines = Annotated[tuple[Annotated[str, AfterValidator(_checked)], ...], BeforeValidator(_listed)]


class Turn(Document):
    """What sets it off, what must hold, the lines that it chooses among, and the next state."""

    hears: Texts = ()
    feels: Event | None = None
    starts: Behavior | None = None
    waits: float | None = Field(default=None, gt=0, le=3600)
    doing: Behavior | None = None
    over: Bounds = Field(default={})
    under: Bounds = Field(default={})
    says: Lines = ()
    then: str = ""

    @model_validator(mode="after")
    def _one_trigger(self) -> "Turn":
        if sum(map(bool, (self.hears, self.feels, self.starts, self.waits))) != 1:
            raise ValueError("needs exactly one of hears, feels, starts and waits")
        return self


class Dialogue(Document):
    """It begins in the first of its states."""

    states: dict[str, Annotated[tuple[Turn, ...], BeforeValidator(_listed)]] = Field(min_length=1)

    @property
    def lines(self) -> list[str]:
        """All that it can say."""
        return [line for turns in self.states.values() for turn in turns for line in turn.says]

    @model_validator(mode="after")
    def _whole(self) -> "Dialogue":
        for turn in (turn for turns in self.states.values() for turn in turns):
            if turn.then and turn.then not in self.states:
                raise ValueError(
                    f"has no state {turn.then}. {suggest(turn.then, self.states)[:-1]}"
                )
        if len(self.lines) > MOST_LINES:
            raise ValueError(f"has more than the limit of {MOST_LINES} lines")
        return self


def read_dialogue(name: str) -> Dialogue:
    """Read a shipped dialogue by its name, or the user's own by its path, and time its lines."""
    dialogue = read_document(Dialogue, find_document("dialogue", name))
    for line in dialogue.lines:
        speech_of(line)
    return dialogue
