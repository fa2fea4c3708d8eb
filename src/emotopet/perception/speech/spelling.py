"""Follows a grammar letter by letter, for an engine that writes text in pieces."""

from collections import defaultdict
from collections.abc import Mapping

from emotopet.perception.speech.vocabulary import Grammar, letters

# The ways of reading the letters so far, each as the start of an unfinished phrase or filler.
Readings = set[str] | frozenset[str]
BEGINNING: Readings = frozenset({""})

# A model cannot know whether a name is written Tiko or Tico, Nyx or Nix.
_ALIKE = str.maketrans("cqyz", "kkis")


def spell(text: str) -> str:
    """Reduce text to its letters, with one for each group that sounds alike."""
    return letters(text).translate(_ALIKE)


class Speller:
    """Knows which letters may come next in a sentence."""

    def __init__(self, grammar: Grammar) -> None:
        self._words = sorted(set(map(spell, grammar.words)))

    def continuations(self, readings: Readings) -> Mapping[str, Readings]:
        """Give each run of letters that may come next, with the readings that it leads to."""
        following: dict[str, set[str]] = defaultdict(set)
        for begun in readings:
            for word in self._words:
                if word.startswith(begun):
                    for end in range(len(begun) + 1, len(word) + 1):
                        following[word[len(begun) : end]].add(word[:end] if end < len(word) else "")
        # Spaces and punctuation are spelt with no letters, so they may stand anywhere.
        return {"": readings, **following} if readings else {}
