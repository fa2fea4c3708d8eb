"""The phrases that are listened for, and what each means."""

import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Annotated

from pydantic import Field

from emotopet.model.documents import Document
from emotopet.model.settings import MOST_PHRASES, Words

NAME_INTENT = "name"

Phrases = Annotated[tuple[Words, ...], Field(max_length=MOST_PHRASES)]


def letters(text: str) -> str:
    """Reduce text to what can be heard of it: no case, accents, spaces or punctuation."""
    return "".join(filter(str.isalnum, unicodedata.normalize("NFKD", text).casefold()))


@dataclass(frozen=True)
class Grammar:
    """Each phrase with its intent, if any. A sentence is made of phrases and fillers alone."""

    intents: dict[str, str | None]
    fillers: tuple[str, ...] = ()


class Vocabulary(Document):
    """The contents of `vocabulary.yaml`."""

    intents: dict[Words, Phrases]
    fillers: Phrases = ()

    def grammar(self, names: Sequence[str], only: Sequence[str]) -> Grammar:
        """Listen for the names and the vocabulary, or else for the phrases in `only` alone."""
        known = {letters(p): (p, intent) for intent, said in self.intents.items() for p in said}
        known |= {letters(name): (name, NAME_INTENT) for name in names}
        if only:
            return Grammar({p: known.get(letters(p), (p, None))[1] for p in only})
        return Grammar(dict(known.values()), self.fillers)
