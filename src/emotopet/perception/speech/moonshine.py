"""Scores phrases with Moonshine: a beam search that may spell nothing but the grammar."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from heapq import nlargest

import numpy as np

from emotopet.model.arrays import Floats
from emotopet.model.settings import SpeechSettings
from emotopet.perception.speech.engine import SAMPLE_RATE_HZ
from emotopet.perception.speech.moonshine_model import END, MoonshineModel
from emotopet.perception.speech.spelling import Readings, Speller, spell
from emotopet.perception.speech.vocabulary import Grammar

# The model hears a short word best at this amplitude, with this much silence before and after.
PEAK = 0.5
PADDING_S = (0.1, 0.2)
BEAM = 5
MOST_TOKENS = 40

# A sentence is accepted if its surprise, which is -ln(probability), is within an allowance. The
# allowance grows with its length, as a long name is unlikely text however clearly it is said.
BASE_NATS = 2.0
NATS_PER_LETTER = 0.7
MOST_NATS = 10.0
# A path that is this much less likely than a finished sentence is given up.
BEHIND_NATS = 6.0


@dataclass(frozen=True)
class _Path:
    """One way of writing the utterance so far, made by adding `token` to the path at `row`."""

    log_p: float
    readings: Readings
    row: int = 0
    token: int = 0


class Moonshine:
    """Needs no lexicon, so any name can be listened for."""

    def __init__(self, settings: SpeechSettings) -> None:
        self._model = MoonshineModel(settings.model)
        spellings = defaultdict(list)
        for piece, token in self._model.tokens.items():
            if not piece.startswith("<"):
                spellings[spell(piece)].append(token)
        # Spaces and punctuation are spelt with no letters, so they may stand anywhere.
        self._tokens = {spelling: np.array(tokens) for spelling, tokens in spellings.items()}

    def recognize(self, voice: Floats, grammar: Grammar) -> tuple[str, ...]:
        """Give the phrases of the sentence that is furthest within its allowance, if any is."""
        margins = {said: p + _allowance(said) for said, p in self._score(voice, grammar).items()}
        return max(
            (said for said in margins if margins[said] > 0), key=margins.__getitem__, default=()
        )

    def _score(self, voice: Floats, grammar: Grammar) -> dict[tuple[str, ...], float]:
        """Give the log-probability of each plausible sentence, summed over ways of writing it.

        A sentence must reach the end of the utterance, so "nobody came" is not "no".
        """
        speller = Speller(grammar)
        padding = [round(seconds * SAMPLE_RATE_HZ) for seconds in PADDING_S]
        prediction = self._model.begin(np.pad(voice * PEAK / np.abs(voice).max(), padding))
        paths = [_Path(0.0, {"": ()})]
        scores: dict[tuple[str, ...], float] = {}
        for _ in range(MOST_TOKENS):
            totals = prediction.log_p + [[path.log_p] for path in paths]
            for path, total in zip(paths, totals, strict=True):
                if "" in path.readings:
                    said = speller.phrases(path.readings[""])
                    scores[said] = float(np.logaddexp(scores.get(said, -np.inf), total[END]))
            least = max(-MOST_NATS, max(scores.values()) - BEHIND_NATS)
            paths = nlargest(
                BEAM, self._extend(paths, totals, speller, least), key=lambda p: p.log_p
            )
            if not paths:
                break
            prediction = self._model.extend(
                prediction, [p.row for p in paths], [p.token for p in paths]
            )
        return scores

    def _extend(
        self, paths: list[_Path], totals: Floats, speller: Speller, least: float
    ) -> Iterator[_Path]:
        for row, (path, total) in enumerate(zip(paths, totals, strict=True)):
            for spelling, readings in speller.continuations(path.readings).items():
                if (tokens := self._tokens.get(spelling)) is not None:
                    for token in tokens[total[tokens] > least].tolist():
                        yield _Path(float(total[token]), readings, row, token)


def _allowance(said: tuple[str, ...]) -> float:
    longest = max((len(spell(phrase)) for phrase in said), default=0)
    return min(BASE_NATS + NATS_PER_LETTER * longest, MOST_NATS)
