"""Pets and their things, as the core shows them to everyone else. Positions are in `world`."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Literal, get_args

from emotopet.model.arrays import STILL, Point
from emotopet.model.individuals import Personality, Style

Emotion = Literal["happy", "angry", "sad", "disgusted", "afraid", "surprised"]
EMOTIONS: tuple[str, ...] = get_args(Emotion)

# What the body is doing. Under `stand`, its speed chooses the gait.
Posture = Literal[
    "stand", "sit", "lie", "sleep", "sniff", "eat", "meow", "beg", "groom", "stretch", "bow",
    "crouch", "flinch", "cower", "puzzled", "aloof", "stumped", "squat",
]  # fmt: skip

CardKind = Literal["food", "water", "toy"]  # What a printed marker can stand for.
ThingKind = Literal[CardKind, "teaser", "bed", "litter", "mess", "furniture"]
Holder = Literal["", "left", "right", "player", "mouth"]
TouchKind = Literal["contact", "stroke", "rough", "lunge"]
Pattern = Literal["tabby", "patched", "bicolor", "solid"]
CallKind = Literal["purr", "meow", "hiss", "bark", "whine", "speech"]
Stage = Literal["newborn", "young", "grown", "old", "dead"]
Cue = Literal["name", "hand", "place"]
INTENTS = ("name", "come", "sit", "lie_down", "jump", "stay", "play", "praise", "scold")


@dataclass(frozen=True)
class Touch:
    """What a pet feels of a person, where that hand or body is, and how fast it moves."""

    kind: TouchKind
    position: Point
    speed: float = 0.0


@dataclass(frozen=True)
class Span:
    """A phoneme, or an emotion of some strength, between two times in a speech."""

    name: str
    start: float
    end: float
    strength: float = 1.0


@dataclass(frozen=True)
class Call:
    """A sound that a pet is making. `number` counts its calls, and the times are in seconds.

    Only `speech` has a text, its phonemes, and the emotions that it is tagged with.
    """

    kind: CallKind
    number: int
    elapsed: float
    duration: float
    text: str = ""
    phonemes: tuple[Span, ...] = ()
    tags: tuple[Span, ...] = ()


@dataclass(frozen=True)
class Memory:
    """An emotion that a cue calls back, with a strength from 0 to 1."""

    cue: Cue
    emotion: str
    strength: float
    place: Point | None = None


@dataclass(frozen=True)
class Claim:
    """One behaviour's bid to run, with a value from 0 to 1."""

    behavior: str
    value: float
    cause: str


@dataclass(frozen=True)
class Looks:
    """What sets one animal apart. Colours are `#rrggbb`, and whatever is empty is its species' own.

    `build` runs from -1, slight, to 1, stout. `age` runs from 0, newborn, to 1, grown.
    """

    coat: str = ""
    pattern: Literal["", Pattern] = ""
    eyes: str = ""
    build: float = 0.0
    age: float = 1.0


@dataclass(frozen=True)
class PetState:
    """One pet at one moment.

    `position` is between its paws, and `heading` is in radians, anticlockwise from x. `emotions`
    and `needs` run from 0 to 1, and `emotion` is the active one. `path` is the way still to go.
    `factors` are its psychology, and `bids` begin with the one that is running. Its body shows no
    emotion unless it is `expressive`. It turns an ear to `listening`. `mood` runs from -1 to 1, and
    `inner` is all else that its emotion model holds. It has a `style` only if it takes one on.
    `about` is the object or the other pet that its behaviour concerns, and `intent` what it is
    showing that it wants, in its own words.
    """

    name: str
    species: str
    position: Point
    heading: float
    speed: float
    airborne: bool
    posture: Posture
    gaze: Point | None
    behavior: str
    cause: str
    emotion: str | None
    emotions: Mapping[str, float]
    needs: Mapping[str, float]
    path: tuple[Point, ...] = ()
    touch: Touch | None = None
    size: float = 1.0
    expressive: bool = True
    listening: Point | None = None
    factors: Mapping[str, float] = field(default_factory=dict)
    bids: tuple[Claim, ...] = ()
    looks: Looks = field(default_factory=Looks)
    call: Call | None = None
    personality: Personality = field(default_factory=Personality)
    mood: float = 0.0
    inner: Mapping[str, float] = field(default_factory=dict)
    style: Style | None = None
    stage: Stage = "grown"
    about: str = ""
    intent: str = ""


@dataclass(frozen=True)
class Thing:
    """A bowl, a toy, a bed or a piece of furniture. `position` is the middle of its base.

    `amount` is how full it is, 0 to 1. In the air or with a `holder`, it is `height` above the
    surface under it. One from the library has an `item`, and stays until it is taken away.
    """

    id: str
    kind: ThingKind
    position: Point
    amount: float = 1.0
    height: float = 0.0
    velocity: Point = STILL
    holder: Holder = ""
    item: str = ""
    heading: float = 0.0

    @property
    def number(self) -> int:
        """The end of its id, such as 3 for `toy-3`."""
        return int(self.id.rpartition("-")[2])
