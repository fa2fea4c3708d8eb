"""Every species that can be drawn."""

from emotopet.body.anatomy import Species
from emotopet.body.cat import CAT
from emotopet.body.dog import DOG
from emotopet.model.documents import suggest
from emotopet.model.errors import InputError

SPECIES = {"cat": CAT, "dog": DOG}


def species_named(name: str) -> Species:
    """Find a species by the name that a pet's state gives."""
    if name not in SPECIES:
        raise InputError(f"There is no body for the species {name!r}. {suggest(name, SPECIES)}")
    return SPECIES[name]
