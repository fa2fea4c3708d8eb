"""Scores phrases with Moonshine: a beam search that may spell nothing but the grammar."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from heapq import nlargest

import numpy as np

from emotopet.model.arrays import Floats, Integers
from emotopet.model.settings import SpeechSettings
from emotopet.perception.speech.engine import SAMPLE_RATE_HZ
from emotopet.perception.speech.moonshine_model import END, MoonshineModel
from emotopet.perception.speech.vocabulary import Grammar, letters

PEAK = 0.5
PADDING_S = (0.1, 0.2)
BEAM = 5
MOST_TOKENS = 40
LEAST_LOG_P = -4.0
HOPELESS_LOG_P = -14.0


@dataclass(frozen=True)
class _Text:
    """Whole phrases and fillers so far, then the start of another, all as bare letters."""

    whole: tuple[str, ...] = ()
    begun: str = ""


@dataclass(frozen=True)
class _Path:
    log_p: float
    text: _Text
    row: int = 0
    token: int = 0


class Moonshine:
    """Needs no lexicon, so any name can be listened for."""

    def __init__(self, settings: SpeechSettings) -> None:
        self._model = MoonshineModel(settings.model)
        spellings = defaultdict(list)
        for piece, token in self._model.tokens.items():
            if not piece.startswith("<"):
                spellings[letters(piece)].append(token)
        self._spellings = {spelling: np.array(tokens) for spelling, tokens in spellings.items()}

    def recognize(self, voice: Floats, grammar: Grammar) -> list[str]:
        """Give the phrases of the likeliest sentence, if it is likely enough."""
        scores = self.score(voice, grammar)
        best = max(scores, key=scores.__getitem__, default=())
        return list(best) if best and scores[best] > LEAST_LOG_P else []

    def score(self, voice: Floats, grammar: Grammar) -> dict[tuple[str, ...], float]:
        """Give the log-probability of each plausible sentence, summed over ways of writing it."""
        phrases = {letters(phrase): phrase for phrase in grammar.intents}
        words = sorted({*phrases, *map(letters, grammar.fillers)} - {""})
        padding = [round(seconds * SAMPLE_RATE_HZ) for seconds in PADDING_S]
        prediction = self._model.begin(np.pad(voice * PEAK / np.abs(voice).max(), padding))
        paths = [_Path(0.0, _Text())]
        scores: dict[tuple[str, ...], float] = defaultdict(lambda: -np.inf)
        for _ in range(MOST_TOKENS):
            longer: list[_Path] = []
            for row, path in enumerate(paths):
                log_p = path.log_p + prediction.log_p[row]
                if not path.text.begun:
                    said = tuple(phrases[word] for word in path.text.whole if word in phrases)
                    scores[said] = float(np.logaddexp(scores[said], log_p[END]))
                for text, tokens in self._continuations(path.text, words):
                    likely = tokens[log_p[tokens] > HOPELESS_LOG_P].tolist()
                    longer += [_Path(float(log_p[token]), text, row, token) for token in likely]
            floor = max(scores.values()) - 3
            paths = [p for p in nlargest(BEAM, longer, key=lambda p: p.log_p) if p.log_p > floor]
            if not paths:
                break
            prediction = self._model.extend(
                prediction, [p.row for p in paths], [p.token for p in paths]
            )
        return dict(scores)

    def _continuations(self, text: _Text, words: list[str]) -> Iterator[tuple[_Text, Integers]]:
        """Give each text that one more token can make, with the tokens that make it."""
        yield text, self._spellings[""]
        done = len(text.begun)
        grown = {
            (word[:end], end == len(word))
            for word in words
            if word.startswith(text.begun)
            for end in range(done + 1, len(word) + 1)
        }
        for begun, complete in sorted(grown):
            if (tokens := self._spellings.get(begun[done:])) is not None:
                yield _Text((*text.whole, begun)) if complete else _Text(text.whole, begun), tokens
