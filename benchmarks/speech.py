"""Measures how well speech is understood, by either engine.

It needs the recordings in EMOTOPET_TEST_DATA, downloads three Piper voices, and takes about ten
minutes.
"""

import argparse
import json
import sys
import zlib
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import partial
from pathlib import Path

import numpy as np
import onnxruntime
from _hearing import ac, clean, recordings, report, rooms
from huggingface_hub import hf_hub_download
from piper import PiperConfig, PiperVoice
from rich.progress import track
from scipy.signal import resample_poly

from emotopet.model.arrays import Floats
from emotopet.model.settings import SpeechSettings
from emotopet.perception.speech.engine import Engine
from emotopet.perception.speech.matching import understand
from emotopet.perception.speech.recognizer import ENGINES, SpeechRecognizer
from emotopet.perception.speech.vocabulary import Grammar, read_vocabulary

WORDS = ("no", "stop", "go", "down", "up", "yes")
# None of these was tried while the method and its thresholds were chosen.
NAMES = (
    *("Oscar", "Willow", "Biscuit", "Jasper", "Nala"),
    *("Florpy", "Mizzle", "Tobrin", "Kazumi", "Wobbix"),
)
OTHER_TALK = (
    *("Come to think of it", "Sitting is bad for you", "Stop the car", "Play it again Sam"),
    *("No idea", "Good morning", "Jumper cables", "Stay tuned for the news", "Bad luck"),
    *("What time is it", "I need a coffee", "Where are my keys", "See you later", "Thank you"),
)
PIPER_VOICES = ("en_US-ljspeech-medium", "en_US-john-medium", "en_GB-cori-high")
LENIENCIES = np.arange(-2, 2.1, 0.25)
FOLDS = 5
MOST_FALSE_ACCEPTS = {"clean": 0.03, "room": 0.05}

Place = Callable[[Floats, int], Floats]


class Listener:
    """The whole stage, with a tap that keeps what its engine made of each utterance."""

    def __init__(self, settings: SpeechSettings) -> None:
        self.grammar = Grammar({})
        self._texts: list[Mapping[str, float]] = []
        build = ENGINES[settings.engine]
        ENGINES[settings.engine] = lambda model: self._tap(build(model))
        self.recognizer = SpeechRecognizer(settings)
        ENGINES[settings.engine] = build
        if not self.grammar.intents:
            sys.exit(self.recognizer.problem)

    def phrases(self, audio: Floats) -> tuple[list[str], list[Mapping[str, float]]]:
        """Stream a track, and give the phrases that were reported and the engine's texts."""
        said, texts = [], []
        for chunk in [*ac.chunks(audio), None]:
            utterances = self.recognizer.hear(chunk) if chunk else self.recognizer.finish()
            said += [each.phrase for each in utterances if each.phrase]
            # The last try at a stretch is the one that counts.
            texts += self._texts[-1:] if utterances else []
            self._texts = [] if utterances else self._texts
        return said, texts

    def listen_for(self, grammar: Grammar) -> str | None:
        """Pass a grammar on."""
        self.grammar = grammar
        return self._engine.listen_for(grammar)

    def transcribe(self, voice: Floats) -> Mapping[str, float]:
        """Pass an utterance on."""
        self._texts.append(self._engine.transcribe(voice))
        return self._texts[-1]

    def _tap(self, engine: Engine) -> Engine:
        self._engine = engine
        return self


@dataclass(frozen=True)
class Clip:
    """One word of `speech_commands`."""

    word: str
    fold: int
    mono: Floats


def read_clips() -> list[Clip]:
    """Read the clips, and put all of a speaker's in one fold."""
    clips = []
    for path in sorted((recordings() / "speech_commands").glob("*/*.wav")):
        speaker = path.stem.split("_nohash")[0].rpartition("_")[2]
        clips.append(Clip(path.parent.name, zlib.crc32(speaker.encode()) % FOLDS, ac.read(path)))
    return clips


def score(clips: list[Clip], said: list[list[str]], known: tuple[str, ...]) -> Floats:
    """Give the shares that are right, that are another phrase, and that are falsely accepted."""
    pairs = list(zip(clips, said, strict=True))
    asked = [(clip.word, phrases) for clip, phrases in pairs if clip.word in known]
    return np.array(
        [
            np.mean([phrases == [word] for word, phrases in asked]),
            np.mean([phrases not in ([], [word]) for word, phrases in asked]),
            np.mean([bool(phrases) for clip, phrases in pairs if clip.word not in known]),
        ]
    )


def described(shares: Floats) -> str:
    """Write a score out."""
    return "right {:.1%}, wrong {:.1%}, false accepts {:.1%}".format(*shares)


def cross_validate(clips: list[Clip], said: dict[str, list[list[list[str]]]]) -> None:
    """Judge each fold at the one leniency that is best on the other speakers, in both places.

    `said` holds the phrases for each place, leniency and clip.
    """

    def merit(level: int, others: list[int]) -> tuple[float, float]:
        scores = {
            place: score([clips[i] for i in others], [said[place][level][i] for i in others], WORDS)
            for place in MOST_FALSE_ACCEPTS
        }
        excess = sum(max(scores[p][2] - most, 0) for p, most in MOST_FALSE_ACCEPTS.items())
        return -excess, sum(right - accepts for right, _, accepts in scores.values())

    chosen = []
    for fold in range(FOLDS):
        others = [i for i, clip in enumerate(clips) if clip.fold != fold]
        chosen.append(max(range(len(LENIENCIES)), key=partial(merit, others=others)))
    report("Leniency chosen for each fold", str(LENIENCIES[chosen].tolist()))
    for place, levels in said.items():
        held_out = [levels[chosen[clip.fold]][i] for i, clip in enumerate(clips)]
        report(f"Six words, {place}, cross-validated", described(score(clips, held_out, WORDS)))


def measure_words(settings: SpeechSettings, places: dict[str, Place]) -> None:
    """Measure real voices, against the six words and against the whole vocabulary."""
    clips, swept = read_clips(), {}
    listener = Listener(settings.model_copy(update={"phrases": WORDS}))
    for place, play in places.items():
        heard = [listener.phrases(play(c.mono, i)) for i, c in enumerate(track(clips, place))]
        report(f"Six words, {place}", described(score(clips, [h[0] for h in heard], WORDS)))
        swept[place] = [
            [
                [p for each in texts for p in understand(each, listener.grammar, leniency) if p]
                for _, texts in heard
            ]
            for leniency in LENIENCIES
        ]
    cross_validate(clips, swept)

    listener = Listener(settings)
    listener.recognizer.know_names(["Kitty"])
    for place in MOST_FALSE_ACCEPTS:
        play = places[place]
        said = [listener.phrases(play(c.mono, i))[0] for i, c in enumerate(track(clips, place))]
        report(f"No and stop in the vocabulary, {place}", described(score(clips, said, WORDS[:2])))


def piper(name: str) -> Callable[[str], Floats]:
    """Load a Piper voice, with its random variation off so that runs agree."""
    locale, person, quality = name.split("-")
    model, config = (
        hf_hub_download("rhasspy/piper-voices", f"en/{locale}/{person}/{quality}/{name}.{ending}")
        for ending in ("onnx", "onnx.json")
    )
    described = json.loads(Path(config).read_text("utf-8"))
    described["inference"] |= {"noise_scale": 0.0, "noise_w": 0.0}
    session = onnxruntime.InferenceSession(model)
    voice = PiperVoice(config=PiperConfig.from_dict(described), session=session)

    def say(text: str) -> Floats:
        parts = [part.audio_float_array for part in voice.synthesize(f"{text}.")]
        return resample_poly(np.concatenate(parts), ac.RATE, voice.config.sample_rate)

    return say


def measure_voices(settings: SpeechSettings, places: dict[str, Place]) -> None:
    """Measure names, commands and other talk in six synthetic voices."""
    voices = [partial(ac.say, voice=name) for name in ("slt", "rms", "awb")]
    voices += map(piper, PIPER_VOICES)
    commands = [p for said in read_vocabulary("").intents.values() for p in said]
    # The pet's name, what is said, and the phrases that should be heard.
    trials = {
        "Names": [(name, name, [name]) for name in NAMES],
        "A name and a command": [(n, f"{n}, come here", [n, "come here"]) for n in NAMES],
        "A command and a name": [(n, f"Sit down, {n}", ["sit down", n]) for n in NAMES],
        "Commands": [("Kitty", phrase, [phrase]) for phrase in commands],
        "Other talk gives nothing": [("Kitty", text, []) for text in OTHER_TALK],
        "Another name gives nothing": [(n, NAMES[i - 1], []) for i, n in enumerate(NAMES)],
    }
    listener = Listener(settings)
    for title, cases in trials.items():
        missed: dict[str, list[str]] = {place: [] for place in MOST_FALSE_ACCEPTS}
        for number, (name, text, wanted) in enumerate(track(cases, title)):
            listener.recognizer.know_names([name])
            for turn, mono in enumerate(say(text) for say in voices):
                for place, misses in missed.items():
                    if listener.phrases(places[place](mono, number + turn))[0] != wanted:
                        misses.append(text)
        count = len(cases) * len(voices)
        for place, misses in missed.items():
            worst = {text: misses.count(text) for text in misses if misses.count(text) > 1}
            report(f"{title}, {place}", f"{1 - len(misses) / count:.1%} of {count}; missed {worst}")


def main() -> None:
    """Print the figures for speech in docs/hearing.md."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--engine", choices=ENGINES, default="moonshine")
    parser.add_argument("--model", default="", help="as speech_recognition.model")
    parser.add_argument("--only", choices=("words", "voices"))
    arguments = parser.parse_args()
    settings = SpeechSettings(engine=arguments.engine, model=arguments.model)
    places: dict[str, Place] = {"clean": lambda mono, _: clean(mono)}
    for title, responses in rooms().items():
        places[title] = lambda mono, n, each=responses: ac.in_room(mono, each[n % len(each)])
    if arguments.only != "voices":
        measure_words(settings, places)
    if arguments.only != "words":
        measure_voices(settings, places)


if __name__ == "__main__":
    main()
