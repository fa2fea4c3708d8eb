"""Recognises the pets' names and the commands."""

from collections.abc import Sequence

from emotopet.model.pets import PetState
from emotopet.model.sensors import AudioChunk
from emotopet.model.settings import SpeechSettings
from emotopet.perception.speech.recognizer import SpeechRecognizer
from emotopet.ros.node import Outlet, PetNode
from emotopet.ros.spinning import spin
from emotopet.wire import topics


class SpeechRecognition(PetNode[SpeechSettings]):
    """`mic/audio`, and `pets` for their names, in; `speech/utterances` out."""

    def __init__(self) -> None:
        super().__init__(SpeechSettings)
        self._recognizer = SpeechRecognizer(self.settings)
        self._utterances = Outlet(self, topics.UTTERANCES)
        self.listen(topics.PETS, self._learn_names)
        self.listen(topics.AUDIO, self._hear, steady=True)

    def problem(self) -> str | None:
        """Say why speech is not understood."""
        return self._recognizer.problem

    def _learn_names(self, pets: Sequence[PetState]) -> None:
        self._recognizer.know_names([pet.name for pet in pets])

    def _hear(self, chunk: AudioChunk) -> None:
        for utterance in self._recognizer.hear(chunk):
            self._utterances.publish(utterance)


def main() -> int:
    """Run the node."""
    return spin(SpeechRecognition)


if __name__ == "__main__":
    raise SystemExit(main())
