"""What a speech recogniser must do to be used here."""

from typing import Protocol

from emotopet.model.arrays import Floats
from emotopet.perception.speech.vocabulary import Grammar

SAMPLE_RATE_HZ = 16_000


class Engine(Protocol):
    """Built from `SpeechSettings`. It raises `InputError` then if it has no usable model."""

    def recognize(self, voice: Floats, grammar: Grammar) -> tuple[str, ...]:
        """Give the different phrases that make up a mono utterance, or none if it is other talk."""
