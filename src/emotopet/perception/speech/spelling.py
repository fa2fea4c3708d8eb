"""Follows a grammar letter by letter, for an engine that writes text in pieces."""

from collections import defaultdict

from emotopet.perception.speech.vocabulary import Grammar, letters

# The ways of reading the letters so far: the start of an unfinished word, and the words before it.
Readings = dict[str, tuple[str, ...]]

# A model cannot know whether a name is written Tiko or Tico, Nyx or Nix.
_ALIKE = str.maketrans("cqyz", "kkis")


def spell(text: str) -> str:
    """Reduce text to its letters, with one for each group that sounds alike."""
    return letters(text).translate(_ALIKE)


class Speller:
    """Knows which letters may come next in a sentence. A word here is a whole phrase or filler."""

    def __init__(self, grammar: Grammar) -> None:
        self._phrases = {spell(phrase): phrase for phrase in grammar.intents}
        self._words = sorted({*self._phrases, *map(spell, grammar.fillers)})

    def continuations(self, readings: Readings) -> dict[str, Readings]:
        """Give each run of letters that may come next, with the readings that it leads to."""
        following: dict[str, Readings] = defaultdict(dict)
        # The reading with the fewest words goes first and is kept: "come here", not "come", "here".
        for begun, before in sorted(readings.items(), key=lambda reading: len(reading[1])):
            for word in self._words:
                if word.startswith(begun) and word != begun:
                    for end in range(len(begun) + 1, len(word)):
                        following[word[len(begun) : end]].setdefault(word[:end], before)
                    following[word[len(begun) :]].setdefault("", (*before, word))
        return {"": readings, **following}

    def phrases(self, words: tuple[str, ...]) -> tuple[str, ...]:
        """Give the different phrases among some words, as the grammar writes them."""
        return tuple(self._phrases[word] for word in dict.fromkeys(words) if word in self._phrases)
