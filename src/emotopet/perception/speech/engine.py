"""What a speech recogniser must do to be used here."""

from collections.abc import Mapping
from typing import Protocol

from emotopet.model.arrays import Floats
from emotopet.perception.speech.vocabulary import Grammar

SAMPLE_RATE_HZ = 16_000
OTHER_TALK = "[unk]"  # Stands in a text for words that the engine could not make out.


class Engine(Protocol):
    """Built from the setting `model`. It raises `InputError` then if that is of no use."""

    def listen_for(self, grammar: Grammar) -> str | None:
        """Take a new grammar, between utterances. Say which of its phrases can never be heard."""

    def transcribe(self, voice: Floats) -> Mapping[str, float]:
        """Give what a mono utterance may have been, each text with its log-probability."""
