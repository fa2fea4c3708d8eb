"""The format of a saved pet: what it holds, and how its bytes are read and written."""

from typing import Annotated, Literal

from pydantic import Field, ValidationInfo, field_validator

from emotopet.life.purse import FIRST_COINS, MOST_COINS
from emotopet.model.documents import Document, parse_json, validate
from emotopet.model.errors import InputError
from emotopet.model.files import MB
from emotopet.model.individuals import Extents, Personality, Style, Traits
from emotopet.model.layouts import Placements
from emotopet.model.pets import Pattern
from emotopet.model.residents import Level, Memories, Resident, TaughtWords
from emotopet.model.settings.pet import (
    LIFESPAN_S,
    MOST_NAME_CHARACTERS,
    MOST_PETS,
    PETS,
    PetColor,
    PetName,
    PetSize,
    SpeciesName,
)
from emotopet.model.sky import Sky

VERSION = 1
MOST_BYTES = 8 * MB
MOST_RESIDENTS = 10 * MOST_PETS  # With the dead.


class SavedPet(Document):
    """What lasts of a pet. It wakes calm, and no time passes for it while it is away."""

    version: int = Field(default=VERSION, ge=1, le=VERSION)
    name: PetName
    species: SpeciesName
    size: PetSize
    coat: PetColor = ""
    pattern: Literal["", Pattern] = ""
    eyes: PetColor = ""
    build: float = Field(default=0.0, ge=-1, le=1)
    age: Level = 1.0
    hunger: Level
    fatigue: Level
    thirst: Level = 0.2
    boredom: Level = 0.1
    toileting: Level = 0.05
    thief: Level = 0.0
    personality: Traits = tuple(Personality())
    style: Extents = tuple(Style())
    lived_s: float = Field(default=0.0, ge=0)
    memories: Memories = ()
    coins: int = Field(default=FIRST_COINS, ge=0, le=MOST_COINS)
    stock: dict[str, Annotated[int, Field(ge=0, le=MOST_COINS)]] = Field(default_factory=dict)
    things: dict[str, Placements] = Field(default_factory=dict)  # By `pet_core.scenario`.
    words: TaughtWords = ()
    sky: Sky | None = None
    family: tuple[Resident, ...] = Field(default=(), max_length=MOST_RESIDENTS)  # Itself first.
    founded: tuple[str, ...] = ()  # Each of `pet_core.companions` joins only once.
    ageing: bool = False
    breeding: bool = False
    death: bool = False
    lifespan: float = Field(default=LIFESPAN_S, ge=60, le=1e9)
    most_pets: int = Field(default=PETS, ge=1, le=MOST_PETS)

    @property
    def dead(self) -> bool:
        """Whether the pet itself has died."""
        return any(each.dead for each in self.family[:1])

    @field_validator("family")
    @classmethod
    def _can_be(cls, family: tuple[Resident, ...], info: ValidationInfo) -> tuple[Resident, ...]:
        names = [each.name.casefold() for each in family]
        if len(set(names)) < len(names) or info.data.get("name", "").casefold() in names[1:]:
            raise ValueError("has two pets of one name")
        if sum(not each.dead for each in family) > MOST_PETS:
            raise ValueError(f"has more than the limit of {MOST_PETS} living pets")
        return family


class TooNewError(InputError):
    """A file is in a later format. `name` is its pet's, or empty if that cannot be read."""

    def __init__(self, message: str, name: object) -> None:
        super().__init__(message)
        legible = isinstance(name, str) and name.isprintable()
        self.name = str(name)[:MOST_NAME_CHARACTERS] if legible else ""


def decoded(data: bytes, *, where: str) -> SavedPet:
    """Read a file's bytes, or say what is wrong with them."""
    if len(data) > MOST_BYTES:
        raise InputError(f"{where} is over the limit of {MOST_BYTES // MB} MB.")
    values = parse_json(data, where=where)
    if not (isinstance(values, dict) and isinstance(version := values.get("version"), int)):
        raise InputError(f"{where} has no version.")
    if version > VERSION:
        raise TooNewError(
            f"{where} was saved by a newer EmotoPet, in format {version!r:.20}, and this one "
            f"reads format {VERSION}. It is untouched. Upgrade, or choose another pet.",
            values.get("name"),
        )
    return validate(SavedPet, values, where=f"{where}: ")


def encoded(pet: SavedPet) -> bytes:
    """Give a file's bytes. What could not be read back must never replace what can."""
    data = pet.model_dump_json(indent=2).encode()
    decoded(data, where=f"Cannot save {pet.name}, as its file")
    return data
