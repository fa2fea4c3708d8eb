"""Turns audio into utterances: a known phrase and its intent, or talk that was not understood."""

from collections.abc import Callable, Sequence

from emotopet.model.documents import CONFIG, read_document
from emotopet.model.errors import InputError
from emotopet.model.percepts import Utterance
from emotopet.model.sensors import AudioChunk
from emotopet.model.settings import SpeechSettings
from emotopet.perception.speech.activity import ActivityDetector, Stretch
from emotopet.perception.speech.engine import Engine
from emotopet.perception.speech.moonshine import Moonshine
from emotopet.perception.speech.vocabulary import Vocabulary
from emotopet.perception.speech.voice import focus, has_vowel

ENGINES: dict[str, Callable[[SpeechSettings], Engine]] = {"moonshine": Moonshine}


class SpeechRecognizer:
    """Listens for the pets' names and the vocabulary.

    With `lazy`, the model is loaded when a voice is first heard. If it cannot be loaded, `problem`
    says why, and all speech is reported as not understood.
    """

    def __init__(self, settings: SpeechSettings, *, lazy: bool = False) -> None:
        self.problem: str | None = None
        self._settings = settings
        self._vocabulary = read_document(Vocabulary, CONFIG / "vocabulary.yaml")
        self._names: tuple[str, ...] = ()
        self._detector: ActivityDetector | None = None
        self._engine: Engine | None = None
        if not lazy:
            self._load()

    def know_names(self, names: Sequence[str]) -> None:
        """Listen for these names, in place of any before."""
        self._names = tuple(names)

    def hear(self, chunk: AudioChunk) -> list[Utterance]:
        """Take the next audio. A sentence gives one utterance for each different phrase in it."""
        if self._detector is None or not self._detector.framer.continues(chunk):
            # Half a word could pass for another word, so what a break cuts short is dropped.
            self._detector = ActivityDetector(chunk)
        return self._understand(self._detector.hear(chunk))

    def finish(self) -> list[Utterance]:
        """Give what was still being said when the recording ended."""
        detector, self._detector = self._detector, None
        return self._understand(detector.finish()) if detector else []

    def _load(self) -> Engine | None:
        if self._engine is None and self.problem is None:
            try:
                self._engine = ENGINES[self._settings.engine](self._settings)
            except InputError as error:
                self.problem = str(error)
        return self._engine

    def _understand(self, stretches: list[Stretch]) -> list[Utterance]:
        utterances = []
        for stretch in stretches:
            voice = focus(stretch.samples, stretch.rate)
            if not has_vowel(voice):
                continue
            grammar = self._vocabulary.grammar(self._names, self._settings.phrases)
            engine = self._load()
            said = engine.recognize(voice, grammar) if engine and not stretch.too_long else ()
            utterances += [
                Utterance(stretch.stamp_ns, phrase, grammar.intents[phrase]) for phrase in said
            ] or [Utterance(stretch.stamp_ns, None, None)]
        return utterances
