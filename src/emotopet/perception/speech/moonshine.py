"""Transcribes with Moonshine, in a beam search that keeps room for the grammar's own spellings."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

import numpy as np

from emotopet.model.arrays import Floats
from emotopet.perception.speech.engine import SAMPLE_RATE_HZ
from emotopet.perception.speech.moonshine_model import END, MoonshineModel
from emotopet.perception.speech.spelling import BEGINNING, Readings, Speller, spell
from emotopet.perception.speech.vocabulary import Grammar, letters

# The model hears a short word best at this amplitude, with this much silence before and after.
PEAK = 0.5
PADDING_S = (0.1, 0.2)
MOST_TOKENS = 16

# How many paths are kept: those that spell the grammar, and those that write what they like.
SPELLING_PATHS, FREE_PATHS = 4, 6
# A path of each kind is given up when it is this much less likely than a finished text.
SPELLING_BEHIND_NATS, FREE_BEHIND_NATS = 10.0, 4.0
MOST_NATS = 14.0
FREE_TOKENS = 12  # Tried after each path.


@dataclass(frozen=True)
class _Path:
    """One way of writing the utterance so far, made by adding `token` to the path at `row`."""

    log_p: float
    text: str
    readings: Readings
    row: int = 0
    token: int = 0


class Moonshine:
    """Needs no lexicon, so any name can be listened for."""

    def __init__(self, model: str) -> None:
        self._model = MoonshineModel(model)
        self._pieces = {
            token: piece.replace("▁", " ")
            for piece, token in self._model.tokens.items()
            if not piece.startswith("<")
        }
        spellings = defaultdict(list)
        for token, piece in self._pieces.items():
            spellings[spell(piece)].append(token)
        self._tokens = {spelling: np.array(tokens) for spelling, tokens in spellings.items()}
        self._speller = Speller(Grammar({}))

    def listen_for(self, grammar: Grammar) -> str | None:
        """Take a new grammar. Say which of its phrases can never be heard."""
        self._speller = Speller(grammar)
        foreign = [phrase for phrase in grammar.intents if not re.search("[a-z]", letters(phrase))]
        if not foreign:
            return None
        return (
            f"Moonshine cannot hear {', '.join(map(repr, foreign))}, as it knows only English. "
            "Write each in Latin letters, as it is said."
        )

    def transcribe(self, voice: Floats) -> dict[str, float]:
        """Give each plausible text, summed over ways of writing it.

        A text must reach the end of the utterance, so "nobody came" is not "no".
        """
        padding = [round(seconds * SAMPLE_RATE_HZ) for seconds in PADDING_S]
        prediction = self._model.begin(np.pad(voice * PEAK / np.abs(voice).max(), padding))
        paths = [_Path(0.0, "", BEGINNING)]
        texts: dict[str, float] = {}
        for _ in range(MOST_TOKENS):
            totals = prediction.log_p + np.array([[path.log_p] for path in paths], np.float32)
            for path, total in zip(paths, totals, strict=True):
                text = " ".join(re.findall(r"[\w']+", path.text.casefold()))
                texts[text] = float(np.logaddexp(texts.get(text, -np.inf), total[END]))
            paths = _fittest(list(self._extend(paths, totals, max(texts.values()))))
            if not paths:
                break
            prediction = self._model.extend(
                prediction, [p.row for p in paths], [p.token for p in paths]
            )
        return {text: log_p for text, log_p in texts.items() if text and log_p > -MOST_NATS}

    def _extend(self, paths: Sequence[_Path], totals: Floats, best: float) -> Iterator[_Path]:
        for row, (path, total) in enumerate(zip(paths, totals, strict=True)):
            likely = np.flatnonzero(total > max(best, total.max()) - FREE_BEHIND_NATS)
            tokens = set(likely[np.argsort(total[likely])[-FREE_TOKENS:]].tolist())
            following = self._speller.continuations(path.readings)
            for spelling in following.keys() & self._tokens.keys():
                spelt = self._tokens[spelling]
                tokens.update(spelt[total[spelt] > best - SPELLING_BEHIND_NATS].tolist())
            for token in sorted(tokens):
                if total[token] > -MOST_NATS and (piece := self._pieces.get(token)):
                    readings = following.get(spell(piece), frozenset())
                    yield _Path(float(total[token]), path.text + piece, readings, row, token)


def _fittest(paths: Sequence[_Path]) -> list[_Path]:
    """Join paths that differ only in case or punctuation, and keep the likeliest of each kind."""
    joined: dict[tuple[str, bool], _Path] = {}
    for path in sorted(paths, key=lambda path: -path.log_p):
        key = letters(path.text), path.text[-1].isalnum()
        if (first := joined.setdefault(key, path)) is not path:
            joined[key] = replace(first, log_p=float(np.logaddexp(first.log_p, path.log_p)))
    ranked = sorted(joined.values(), key=lambda path: -path.log_p)
    spelling = [path for path in ranked if path.readings][:SPELLING_PATHS]
    return spelling + [path for path in ranked if not path.readings][:FREE_PATHS]
