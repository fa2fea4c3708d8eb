"""Decides which phrases were said, from an engine's guesses at the text.

A sentence's surprise is -ln of the chance of every text that sounds like it, each marked down by
how unlike it is. It is accepted if that is within an allowance.
"""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass

import numpy as np

from emotopet.perception.speech.engine import OTHER_TALK
from emotopet.perception.speech.phonetics import pronounce, unlikeness
from emotopet.perception.speech.vocabulary import NAME_INTENT, Grammar

# Different phrases in the order said. A None at the end is talk that followed a name.
Sentence = tuple[str | None, ...]


@dataclass(frozen=True)
class Tolerance:
    """How much is forgiven in one kind of phrase, in nats.

    `strictness` multiplies unlikeness. `per_doubt` is allowed for each nat of surprise in the
    engine's own best text: an engine that is sure of nothing has met a word that it does not know.
    """

    strictness: float
    base: float
    per_sound: float
    most: float
    per_doubt: float = 0.0

    def allowance(self, phrase: str, doubt: float) -> float:
        """Give the most surprise at which a phrase is still accepted."""
        by_length = min(self.base + self.per_sound * len(pronounce(phrase)), self.most)
        return by_length + self.per_doubt * min(doubt, MOST_DOUBT_NATS)


# A pet that obeys the wrong command looks wilful, but one that misses its name seems broken.
COMMAND = Tolerance(strictness=3.0, base=3.25, per_sound=0.3, most=4.45)
NAME = Tolerance(strictness=1.0, base=-2.0, per_sound=1.0, most=4.0, per_doubt=1.7)
MOST_DOUBT_NATS = 3.5
ADDRESSED_NATS = 1.5  # Allowed as well when a command follows a name.
NAME_LAST = 2.0  # Times as strict for a name after a command, or "no idea" would be "no, Kitty".
WORD_NATS = 0.3  # For each phrase or filler after the first.
NAME_FIRST_NATS = 1.5  # Allowed for a name that other talk follows.
SPLIT_WORDS = 2  # An engine may write a phrase in this many more words than it has.
HOPELESS_NATS = 13.0


def understand(texts: Mapping[str, float], grammar: Grammar, leniency: float) -> Sentence:
    """Give the sentence that is furthest within its allowance, if any is."""
    margins = weigh(texts, grammar)
    accepted = [said for said in margins if margins[said] + leniency > 0]
    return max(accepted, key=lambda said: (None not in said, margins[said]), default=())


def weigh(texts: Mapping[str, float], grammar: Grammar) -> dict[Sentence, float]:
    """Give how far each plausible sentence is within its allowance, in nats."""
    likenesses = _Likenesses([text.split() for text in texts], grammar)
    chances: dict[Sentence, float] = {}
    for text, log_p in texts.items():
        for said, nats in likenesses.readings(text.split(), HOPELESS_NATS + log_p).items():
            chances[said] = float(np.logaddexp(chances.get(said, -np.inf), log_p - nats))
    doubt = -max(texts.values(), default=0.0)
    return {said: chances[said] + _allowance(said, grammar, doubt) for said in chances if said}


def _tolerance(word: str, grammar: Grammar) -> Tolerance:
    return NAME if grammar.intents.get(word) == NAME_INTENT else COMMAND


def _allowance(said: Sentence, grammar: Grammar, doubt: float) -> float:
    if None in said:
        return NAME_FIRST_NATS
    kinds = {phrase: _tolerance(phrase, grammar) for phrase in said if phrase}
    most = max(kind.allowance(phrase, doubt) for phrase, kind in kinds.items())
    first, *others = kinds.values()
    return most + ADDRESSED_NATS * (first is NAME and COMMAND in others)


class _Likenesses:
    """What it costs to take each run of words, in some texts, for each phrase or filler."""

    def __init__(self, texts: list[list[str]], grammar: Grammar) -> None:
        self._grammar, words = grammar, grammar.words
        self._longest = max((len(word.split()) for word in words), default=0) + SPLIT_WORDS
        runs = sorted({run for text in texts for _, _, run in self._runs(text)})
        costs = unlikeness(runs, words) * [_tolerance(w, grammar).strictness for w in words]
        self._near = {
            run: [(words[i], float(row[i])) for i in np.flatnonzero(row < HOPELESS_NATS)]
            for run, row in zip(runs, costs, strict=True)
        }

    def readings(self, text: list[str], most_nats: float) -> dict[Sentence, float]:
        """Give each sentence that a whole text could be, at its least cost."""
        intents = self._grammar.intents
        upto: list[dict[Sentence, float]] = [{(): -WORD_NATS}, *({} for _ in text)]
        for start, end, run in self._runs(text):
            for before, so_far in upto[start].items():
                for word, cost in self._near[run]:
                    said = (*before, word) if word in intents and word not in before else before
                    late = bool(before) and intents.get(word) == NAME_INTENT
                    nats = so_far + cost * (NAME_LAST if late else 1) + WORD_NATS
                    if nats < upto[end].get(said, most_nats):
                        upto[end][said] = nats
        for opening in upto[1:-1]:
            for said, nats in opening.items():
                if [intents[phrase] for phrase in said if phrase] == [NAME_INTENT]:
                    trailed = (*said, None)
                    upto[-1][trailed] = min(nats, upto[-1].get(trailed, nats))
        return upto[-1]

    def _runs(self, text: list[str]) -> Iterator[tuple[int, int, str]]:
        for start in range(len(text)):
            for end in range(start + 1, min(start + self._longest, len(text)) + 1):
                if OTHER_TALK not in text[start:end]:
                    yield start, end, " ".join(text[start:end])
