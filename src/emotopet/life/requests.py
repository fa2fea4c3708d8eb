"""What an intervention's fields mean, for the actions that have a choice."""

import math
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import NoReturn, TypeVar, get_args

from emotopet.life.family import Family
from emotopet.life.keeper import KEPT
from emotopet.life.members import Member, founder, renamed
from emotopet.mind.emotions.loading import model_for
from emotopet.mind.rules import Rules
from emotopet.mind.stimuli import Bang, Lunge, Noise, Stimulus, Talk, Words
from emotopet.model.arrays import Point
from emotopet.model.documents import suggest, validate
from emotopet.model.errors import InputError
from emotopet.model.interventions import Intervention
from emotopet.model.layouts import FARTHEST_M
from emotopet.model.library import LIBRARY
from emotopet.model.pets import EMOTIONS, INTENTS, CardKind
from emotopet.model.residents import Resident
from emotopet.model.settings import PetSettings
from emotopet.model.settings.pet import NEEDS, OWN, Companion, Extra
from emotopet.model.setups import from_assignments

T = TypeVar("T", bound=str)

BANG_DBFS = -6.0
LUNGE_M_S = 2.0
HELD_S, LONGEST_HELD_S = 10.0, 3600.0


def stimulus(asked: Intervention, name: str, owner: Point) -> Stimulus:
    """Give what is to be injected. A lunge or a noise from nowhere comes from the owner."""
    source = position(asked) if asked.position else None
    match one_of(asked, ("bang", "lunge", "noise", "talk", *INTENTS), "stimulus"):
        case "bang":
            return Bang(BANG_DBFS, source=source)
        case "lunge":
            return lunge(source or owner)
        case "noise":
            return Noise(source or owner, loud=True)
        case "talk":
            return Talk()
        case intent:
            return Words(name if intent == "name" else intent.replace("_", " "), intent)


def lunge(source: Point) -> Lunge:
    """Give a hand that comes at it from somewhere."""
    return Lunge("a hand", LUNGE_M_S, source, source)


def emotion(asked: Intervention) -> tuple[str, float, float]:
    """Give the emotion that is to be held, or `calm`, with its strength and its seconds."""
    if not 0 <= asked.strength <= 1:
        raise InputError(f"A strength runs from 0 to 1, so it cannot be {asked.strength:g}.")
    if not 0 <= asked.duration <= LONGEST_HELD_S:
        raise InputError(
            f"A duration runs from 0 to {LONGEST_HELD_S:g} s, so it cannot be {asked.duration:g}."
        )
    name = one_of(asked, (*EMOTIONS, "calm"), "emotion")
    return name, asked.strength or 1.0, asked.duration or HELD_S


def card_kind(asked: Intervention) -> CardKind:
    """Give the kind of plain thing that is to be placed."""
    kinds: tuple[CardKind, ...] = get_args(CardKind)
    one_of(asked, (*kinds, "pet", *LIBRARY), "thing")
    return next(kind for kind in kinds if kind == asked.what)


def adoption(asked: Intervention, settings: PetSettings) -> PetSettings:
    """Give the settings of a new pet, which has the usual looks and needs."""
    rest = settings.without_companions().model_dump(exclude=set(KEPT), exclude_unset=True)
    pet = {"name": asked.name, "species": asked.what or "cat"}
    return validate(PetSettings, rest | pet, where="The pet's ")


def newcomer(asked: Intervention, family: Family) -> Resident:
    """Give the pet that is to join the others."""
    settings = family.settings
    if not settings.company:
        raise lacking("company", asked)
    if len(family.living) >= settings.most_pets:
        raise InputError(
            f"The house is full, with {len(family.living)} pets. Raise pet_core.most_pets first."
        )
    new = adoption(asked, settings)
    renamed(family.records, "", new.name)
    needs = {need: getattr(new, need) for need in NEEDS}
    return replace(founder(Companion(new.name, species=new.species), settings), needs=needs)


def leaver(asked: Intervention, family: Family) -> Member:
    """Give the pet that is to go to another home."""
    if (member := family.named(asked.name)) is family.members[0]:
        raise InputError(f"{member.name} is the first pet here, and stays. Name another.")
    return member


def lacking(extra: Extra, asked: Intervention) -> InputError:
    """Give the refusal of something that needs an extra."""
    return InputError(f"{asked.action} needs `{extra}` in pet_core.extras.")


def no_travel() -> NoReturn:
    """Refuse a journey that no simulator has taken up."""
    raise InputError("Only a simulator has other places. Send travel on sim/interventions.")


def position(asked: Intervention) -> Point:
    """Give the position, which this action needs."""
    if asked.position is None:
        raise InputError(f"{asked.action} needs a position.")
    if not math.hypot(*asked.position) < FARTHEST_M:
        raise InputError(f"A position must be within {FARTHEST_M:g} m of the origin of world.")
    return asked.position


def setting(asked: Intervention, settings: PetSettings) -> tuple[PetSettings, str]:
    """Give the settings as they are to be, and the name of the one that changes."""
    if asked.action == "rename":
        change: dict[str, object] = {"name": asked.name}
    else:
        change = from_assignments([asked.what])
    (name,) = change
    if name not in settings.live:
        raise InputError(
            f"pet_core.{name:.40} cannot be set while it runs. {suggest(name, settings.live)}"
        )
    return validate(PetSettings, settings.model_dump() | change, where="pet_core."), name


def is_for_first(asked: Intervention, settings: PetSettings) -> bool:
    """Say whether a change of a name or a setting is for the pet that the settings describe."""
    return asked.action == "rename" or asked.name in {"", settings.name}


def configuring(asked: Intervention, family: Family, rules: Rules) -> Callable[[], None]:
    """Check a change of a name or a live setting, and give the function that makes it."""
    member = family.members[0] if is_for_first(asked, family.settings) else family.named(asked.name)
    own, changed = setting(asked, member.settings(family.settings))
    if member.record.dead and changed in OWN:
        raise InputError(f"{member.name} has died. Name a living pet, or adopt another.")
    renamed(family.records, member.name, own.name)
    if changed == "emotion_model":
        model_for(own, rules)
    return partial(family.configure, member, own, changed)


def one_of(asked: Intervention, known: tuple[T, ...], kind: str) -> T:
    """Give what is asked for, if it is one of those that are known."""
    for each in known:
        if each == asked.what:
            return each
    cure = suggest(asked.what, known) if known else "There are none."
    raise InputError(f"There is no {kind} {asked.what!r:.40}. {cure}")
