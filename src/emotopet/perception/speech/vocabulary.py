"""The phrases that are listened for, and what each means."""

import re
import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass
from difflib import get_close_matches
from typing import Annotated

from pydantic import Field, field_validator

from emotopet.model.documents import CONFIG, Document, read_document
from emotopet.model.errors import InputError
from emotopet.model.files import user_path
from emotopet.model.pets import INTENTS
from emotopet.model.settings.hearing import MOST_PHRASE_CHARACTERS, MOST_PHRASES, Phrase

NAME_INTENT = "name"
MOST_VOCABULARY_BYTES = 50_000
MOST_NAMES_AND_WORDS = 400
MISSPELT = 0.85  # An intent that is this like one of the pet's was meant to be it.

Phrases = Annotated[tuple[Phrase, ...], Field(max_length=MOST_PHRASES)]


def letters(text: str) -> str:
    """Reduce text to what can be heard of it: no case, accents, spaces or punctuation."""
    return "".join(filter(str.isalnum, unicodedata.normalize("NFKD", text).casefold()))


@dataclass(frozen=True)
class Grammar:
    """Each phrase with its intent, if any. A sentence is made of phrases and fillers alone."""

    intents: dict[str, str | None]
    fillers: tuple[str, ...] = ()

    @property
    def words(self) -> list[str]:
        """The phrases and the fillers."""
        return [*self.intents, *self.fillers]


class Vocabulary(Document):
    """The contents of a vocabulary file."""

    intents: dict[Phrase, Phrases]
    fillers: Phrases = ()

    @field_validator("intents")
    @classmethod
    def _unambiguous(cls, typed: dict[str, tuple[str, ...]]) -> dict[str, tuple[str, ...]]:
        if max(len(typed), sum(map(len, typed.values()))) > MOST_PHRASES:
            raise ValueError(f"has more than the limit of {MOST_PHRASES} phrases or intents")
        intents: dict[str, tuple[str, ...]] = {}
        meanings: dict[str, str] = {}
        for key, phrases in typed.items():
            intent = re.sub(r"[\s-]+", "_", key.casefold())
            nearest = get_close_matches(intent, INTENTS, n=1, cutoff=MISSPELT)
            if nearest not in ([], [intent]):
                raise ValueError(f"has {key}, which the pet does not know. Write {nearest[0]}")
            for phrase in phrases:
                if (other := meanings.setdefault(letters(phrase), intent)) != intent:
                    raise ValueError(f"has {phrase!r} under both {other} and {intent}. Keep one")
            intents[intent] = intents.get(intent, ()) + phrases
        return intents

    def grammar(
        self, names: Sequence[str], only: Sequence[str], taught: Sequence[str] = ()
    ) -> Grammar:
        """Listen for the names and the vocabulary, or else for the phrases in `only` alone.

        Words that are being `taught` are listened for too, and have no intent.
        """
        added = [*names, *taught]
        longest = max(map(len, added), default=0)
        if len(added) > MOST_NAMES_AND_WORDS or longest > MOST_PHRASE_CHARACTERS:
            raise InputError(
                f"The pets' names and taught words are over the limit of {MOST_NAMES_AND_WORDS}, "
                f"of {MOST_PHRASE_CHARACTERS} characters each. Check their publisher."
            )
        known: dict[str, tuple[str, str | None]] = {letters(word): (word, None) for word in taught}
        known |= {letters(p): (p, intent) for intent, said in self.intents.items() for p in said}
        known |= {letters(name): (name, NAME_INTENT) for name in names}
        if only:
            return Grammar({p: known.get(letters(p), (p, None))[1] for p in (*only, *taught)})
        fillers = tuple(word for word in self.fillers if letters(word) not in known)
        return Grammar(dict(known.values()), fillers)


def read_vocabulary(path: str) -> Vocabulary:
    """Read the user's file, or with no path the one that is shipped."""
    file = user_path(path) if path else CONFIG / "vocabulary.yaml"
    return read_document(Vocabulary, file, MOST_VOCABULARY_BYTES)
