"""Settings of the pet and its voice."""

import re
from collections.abc import Callable, Collection, Iterable
from functools import partial
from typing import Annotated, Literal, NamedTuple

from pydantic import AfterValidator, BeforeValidator, Field, GetPydanticSchema, field_validator

from emotopet.model.documents import hexadecimal, known_name, suggest
from emotopet.model.emotion_models import OURS, emotion_models
from emotopet.model.individuals import PERSONALITIES, Extents, Personality, Style, Tracker, Traits
from emotopet.model.pets import Looks, Pattern
from emotopet.model.settings.base import SeededSettings, setting
from emotopet.model.sky import HOURS, Weather
from emotopet.model.species import KINDS

MOST_PETS, MOST_NAME_CHARACTERS = 24, 40
PETS, LIFESPAN_S = 6, 7 * 86_400.0
_SPECIES = "|".join(KINDS)
_COMPANION = re.compile(
    rf"(.+?)(?: the (?:({'|'.join(PERSONALITIES)}) )?({_SPECIES}))?", re.IGNORECASE
)


class Companion(NamedTuple):
    """A further pet, as users describe it. What is empty is left to its genes, or the first pet."""

    name: str
    personality: str = ""
    species: str = ""

    @property
    def key(self) -> str:
        """Its name in lower case."""
        return self.name.casefold()

    @classmethod
    def of(cls, text: str) -> "Companion":
        """Read such as `Tom`, `Rex the dog` or `Bo the timid cat`."""
        found = _COMPANION.fullmatch(" ".join(text.split()))
        name, personality, species = found.groups("") if found else ("", "", "")
        if odd := re.fullmatch(rf".+ the (\S+) ({_SPECIES})", name, re.IGNORECASE):
            raise ValueError(f"has {odd[1]!r:.40}. {suggest(odd[1], PERSONALITIES)[:-1]}")
        if not 0 < len(_printable(name)) <= MOST_NAME_CHARACTERS:
            raise ValueError(f"needs names of 1 to {MOST_NAME_CHARACTERS} characters")
        return cls(name, personality.lower(), species.lower())


def _printable(name: str) -> str:
    if re.search(r"[\x00-\x1f\x7f-\x9f]", name):
        raise ValueError(f"is {name!r}, with a control character in it")
    return name


def _off_if_false(value: object) -> object:
    # ROS reads parameters as YAML 1.1, in which a bare `off` is false.
    return "off" if value is False else value


def _installed(model: str) -> str:
    return model if model in OURS else known_name(model, emotion_models())


def _listing(names: Callable[[], Iterable[str]]) -> GetPydanticSchema:
    """Put some names in a setting's description, but find them only when that is asked for."""
    return GetPydanticSchema(None, lambda *_: {"type": "string", "enum": list(names())})


ModelName = Annotated[
    str, AfterValidator(_installed), BeforeValidator(_off_if_false), _listing(emotion_models)
]
SpeciesName = Annotated[str, AfterValidator(partial(known_name, known=KINDS)), _listing(KINDS.keys)]
PetName = Annotated[
    str, Field(min_length=1, max_length=MOST_NAME_CHARACTERS), AfterValidator(_printable)
]
PetColor = Annotated[str, AfterValidator(lambda color: color and hexadecimal(color))]
PetSize = Annotated[float, Field(ge=0.4, le=1.5)]
Extra = Literal[
    "coins", "greeting", "style", "talk",
    "needs", "choosing", "learning", "limits", "company", "weather",
]  # fmt: skip
NEEDS = ("hunger", "fatigue", "thirst", "boredom", "toileting")
# What each pet has for itself, and can be changed while it lives.
OWN = ("name", *NEEDS, "personality", "thief", "coat", "pattern", "eyes", "build", "age")
GENERATIONS = ("ageing", "breeding", "death", "lifespan", "most_pets")


class PetSettings(SeededSettings):
    """Settings of `pet_core`."""

    live = (*OWN, "emotion_model", "show_emotion", *GENERATIONS)

    name: PetName = setting("Kitty", "The name that it answers to. Live, it chooses the saved pet.")
    species: SpeciesName = setting("cat", "What kind of animal it is.")
    size: PetSize = setting(1.0, "1 is a grown cat, 30 cm tall, and 0.5 a kitten.")
    coat: PetColor = setting("", 'Its fur, such as `"#8a8a90"`. If empty, its species\' own.')
    pattern: Literal["", Pattern] = setting("", "Its markings. If empty, its species' own.")
    eyes: PetColor = setting("", "The colour of its eyes. If empty, its species' own.")
    build: float = setting(0.0, "From slight to stout.", ge=-1.0, le=1.0)
    age: float = setting(1.0, "How grown it looks. A newborn has a larger head.", ge=0.0, le=1.0)
    hunger: float = setting(0.2, "How hungry it starts, or becomes when set.", ge=0.0, le=1.0)
    thirst: float = setting(0.2, "The same for thirst, if `extras` has `needs`.", ge=0.0, le=1.0)
    boredom: float = setting(0.1, "The same for boredom.", ge=0.0, le=1.0)
    toileting: float = setting(0.05, "The same for its need to relieve itself.", ge=0.0, le=1.0)
    fatigue: float = setting(0.1, "How tired it starts, or becomes when set.", ge=0.0, le=1.0)
    start: tuple[float, ...] = setting(
        (),
        "x and y in `world`. If empty, the middle of the largest walkable surface.",
        unit="m",
    )
    emotion_model: ModelName = setting(
        "ushida",
        "A package can add its own. With `off`, needs and the reflex work, and nothing is felt.",
    )
    personality: Traits = setting(
        tuple(Personality()),
        "Openness, conscientiousness, extraversion, agreeableness and neuroticism, from 0 to 1. Or "
        "`average`, `bold`, `timid`, `devoted`, `aloof` or `grumpy`.",
    )
    thief: float = setting(
        0.0, "How little it minds what it has been forbidden, with `choosing`.", ge=0.0, le=1.0
    )
    style: Extents = setting(
        tuple(Style()),
        "The spatial and temporal extent that it starts with, from -1 to 1, if `extras` has it.",
    )
    style_fit: Tracker = setting(
        "depth", "How to read its owner's style. `joints` suits motion capture on `body/people`."
    )
    dialogue: str = setting("pet", "What it says, if `extras` has `talk`: `pet`, `help` or a file.")
    show_emotion: bool = setting(True, "If false, it feels and decides, but its body hides it.")  # noqa: FBT003
    extras: tuple[Extra, ...] = setting(
        (),
        "What the plain pet lacks. Any of `coins`, `greeting`, `style`, `talk`, `needs`, "
        "`choosing`, `learning`, `limits`, `company` and `weather`.",
    )
    companions: tuple[str, ...] = setting(
        (),
        "Further pets, such as `[Tom, Rex the dog, Bo the timid cat]`. This turns `company` on.",
        max_length=MOST_PETS - 1,
    )
    ageing: bool = setting(False, "Whether pets grow up and grow old.")  # noqa: FBT003
    breeding: bool = setting(False, "Whether grown pets mate, and have young.")  # noqa: FBT003
    death: bool = setting(False, "Whether ageing pets die of old age.")  # noqa: FBT003
    lifespan: float = setting(
        LIFESPAN_S, "An average life, counted only while it runs.", unit="s", ge=60.0, le=1e9
    )
    most_pets: int = setting(PETS, "No more are born once there are so many.", ge=1, le=MOST_PETS)
    mutation: float = setting(0.02, "Each gene's chance of being drawn afresh.", ge=0.0, le=1.0)
    weather: Literal["chance", Weather] = setting(
        "chance", "The weather, if `extras` has it. Any but `chance` stays."
    )
    hour: float = setting(10.0, "The time of day at which that starts.", ge=0.0, le=HOURS)
    day: float = setting(2880.0, "The length of a day and a night.", unit="s", ge=24.0, le=86_400.0)
    rules: str = setting("", "A YAML file of the emotions' rules. If empty, the shipped one.")
    save: bool = setting(True, "Whether a live run opens a saved pet, and keeps it saved.")  # noqa: FBT003
    folder: str = setting("", "Where pets are saved. If empty, in the user's data folder.")
    scenario: str = setting("", "The simulator's, if any. Each keeps its own saved things.")
    rate: float = setting(20.0, "How often it thinks and moves.", unit="Hz", ge=10.0, le=120.0)

    @property
    def looks(self) -> Looks:
        """What sets it apart from others of its species."""
        return Looks(self.coat, self.pattern, self.eyes, self.build, self.age)

    @property
    def company(self) -> bool:
        """Whether other pets may live with it."""
        return "company" in self.extras or bool(self.companions)

    def without_companions(self, names: Collection[str] | None = None) -> "PetSettings":
        """Leave out some companions, or all, by their names in lower case. `company` stays on."""
        if not self.companions:
            return self
        left = (
            c for c in self.companions if names is not None and Companion.of(c).key not in names
        )
        extras = tuple(dict.fromkeys((*self.extras, "company")))
        return self.model_copy(update={"companions": tuple(left), "extras": extras})

    @field_validator("companions")
    @classmethod
    def _different_pets(cls, companions: tuple[str, ...]) -> tuple[str, ...]:
        names = [Companion.of(each).key for each in companions]
        if twice := [name for name in names if names.count(name) > 1]:
            raise ValueError(f"has two pets named {twice[0]}")
        return companions

    @field_validator("start")
    @classmethod
    def _x_and_y(cls, numbers: tuple[float, ...]) -> tuple[float, ...]:
        if len(numbers) not in {0, 2}:
            raise ValueError("needs two numbers, x and y, such as [1.5, -0.3]")
        return numbers


class VoiceSettings(SeededSettings):
    """Settings of `voice`."""

    live = ("volume",)

    play: bool = setting(True, "Whether to play on a speaker, as well as on `pets/voice`.")  # noqa: FBT003
    device: str = setting("", "Any part of the speaker's name. If empty, the default one.")
    volume: float = setting(0.7, "0 is silent.", ge=0.0, le=1.0)
