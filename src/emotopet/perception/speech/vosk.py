"""Transcribes with vosk, held to a grammar."""

import io
import json
import re
import unicodedata
from contextlib import redirect_stdout
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from scipy.special import softmax

from emotopet.model.arrays import Floats
from emotopet.model.errors import InputError
from emotopet.model.files import user_path
from emotopet.model.sensors import FULL_SCALE
from emotopet.perception.speech.engine import OTHER_TALK, SAMPLE_RATE_HZ
from emotopet.perception.speech.vocabulary import Grammar

DEFAULT_MODEL = "vosk-model-small-en-us-0.15"
PEAK = 0.5
LEAD_S = 0.25  # Of silence. Without it, the room's hiss at the start is often taken for an s.
UNKNOWN_WORDS = ("[unk]", "<unk>", "<UNK>")  # Each model spells it in one of these ways.
ALTERNATIVES = 3
LEAST_CONFIDENCE = 0.6
BETTER_NATS = 18.0
_MODEL_NAME = re.compile(r"vosk-model-[\w.-]+")


class _Reading(NamedTuple):
    words: list[str]
    log_likelihood: float
    confidence: float


class Vosk:
    """Knows only the words in its model's lexicon."""

    def __init__(self, model: str) -> None:
        vosk = _library()
        vosk.SetLogLevel(-1)
        self._vosk = vosk
        self._model = _load(vosk, model or DEFAULT_MODEL)
        self._unknown = [w for w in UNKNOWN_WORDS if self._model.vosk_model_find_word(w) >= 0]
        self._free = self._recognizer()
        self._held: Any = None

    def listen_for(self, grammar: Grammar) -> str | None:
        """Take a new grammar. Say which of its phrases can never be heard."""
        spelt = {phrase: self._in_lexicon(phrase) for phrase in grammar.words}
        known = [text for text in spelt.values() if text]
        # An empty grammar crashes vosk, and so may SetGrammar. It cannot read JSON's \u escapes.
        rules = json.dumps(known + self._unknown, ensure_ascii=False)
        self._held = self._recognizer(rules) if known else None
        unknown = [phrase for phrase in grammar.intents if not spelt[phrase]]
        if not unknown:
            return None
        return (
            f"vosk cannot hear {', '.join(map(repr, unknown))}: a word of each is not in its "
            "model's lexicon. Use words that the model knows, or set speech_recognition.engine to "
            "moonshine, which hears any English name."
        )

    def transcribe(self, voice: Floats) -> dict[str, float]:
        """Give the grammar's best text, unless other words fit much better.

        Held to a grammar, vosk hears its words in almost anything, and is sure of them.
        """
        if not self._held:
            return {}
        voice = np.pad(voice * PEAK / np.abs(voice).max(), (round(LEAD_S * SAMPLE_RATE_HZ), 0))
        samples = (voice * FULL_SCALE).astype(np.int16).tobytes()
        held = _decode(self._held, samples)
        if not set(held.words) - set(self._unknown) or held.confidence < LEAST_CONFIDENCE:
            return {}
        free = _decode(self._free, samples)
        forced = free.log_likelihood - held.log_likelihood > BETTER_NATS
        words = (free if forced else held).words
        return {" ".join(OTHER_TALK if word in self._unknown else word for word in words): 0.0}

    def _recognizer(self, *rules: str) -> Any:  # noqa: ANN401
        recognizer = self._vosk.KaldiRecognizer(self._model, SAMPLE_RATE_HZ, *rules)
        recognizer.SetMaxAlternatives(ALTERNATIVES)
        return recognizer

    def _in_lexicon(self, phrase: str) -> str | None:
        """Write a phrase as the lexicon does, if it can. vosk drops other words silently."""
        plain = unicodedata.normalize("NFC", phrase).lower().replace("\u2019", "'")
        words = re.findall(r"[\w']+", plain)
        known = all(self._model.vosk_model_find_word(word) >= 0 for word in words)
        return " ".join(words) if known else None


def to_download(model: str) -> str | None:
    """Name the model that loading this setting would download, if it would."""
    name = model or DEFAULT_MODEL
    if Path(name).is_dir() or not _MODEL_NAME.fullmatch(name):
        return None
    shelves = filter(None, _library().MODEL_DIRS)
    return None if any(Path(shelf, name).exists() for shelf in shelves) else name


def _library() -> Any:  # noqa: ANN401
    try:
        import vosk  # noqa: PLC0415
    except (ImportError, OSError) as error:
        raise InputError(f"vosk cannot be loaded ({error}). Run: pip install vosk") from error
    return vosk


def _decode(recognizer: Any, samples: bytes) -> _Reading:  # noqa: ANN401
    recognizer.AcceptWaveform(samples)
    if not (result := json.loads(recognizer.FinalResult())):  # It is null if no path has ended.
        return _Reading([], -np.inf, 0.0)
    found = result["alternatives"]
    log_likelihoods = [each["confidence"] for each in found]  # vosk misnames them.
    confidence = float(softmax(log_likelihoods)[0])
    return _Reading(found[0]["text"].split(), log_likelihoods[0], confidence)


def _load(vosk: Any, model: str) -> Any:  # noqa: ANN401
    """Read a model's folder. Given a name, vosk finds it in its own folders, or downloads it."""
    folder = user_path(model)
    named = not folder.is_dir() and bool(_MODEL_NAME.fullmatch(model))
    if not named and not any(folder.glob("*/final.mdl")) and not any(folder.glob("final.mdl")):
        raise InputError(
            f"speech_recognition.model is {model}, which is neither a vosk model's name, such as "
            f"{DEFAULT_MODEL}, nor its unzipped folder, which holds am/final.mdl."
        )
    loaded = vosk.Model.__new__(vosk.Model)
    loaded._handle = vosk._ffi.NULL  # noqa: SLF001 - or a failed download fails again in __del__
    try:
        if named:
            with redirect_stdout(io.StringIO()):
                folder = loaded.get_model_by_name(model)
    except SystemExit as error:
        raise InputError(
            f"vosk has no model named {model}. Check speech_recognition.model."
        ) from error
    except Exception as error:  # The errors of requests, urllib and zipfile share no base.
        raise InputError(
            f"Cannot download the speech model {model} ({type(error).__name__}). Start again "
            "with a network, or set speech_recognition.model to a folder that holds a copy."
        ) from error
    try:
        loaded.__init__(str(folder))
    except Exception as error:  # vosk raises nothing more particular.
        raise InputError(
            f"The speech model in {folder} is damaged. Delete it and download it again."
        ) from error
    return loaded
