"""Measures hearing on the recordings in EMOTOPET_TEST_DATA. Takes about five minutes."""

import os
import sys
import time
from pathlib import Path

import numpy as np
import soundfile
from rich.progress import track

sys.path.append(str(Path(__file__).resolve().parents[1] / "test"))

from perception import acoustics as ac

from emotopet.model.arrays import Floats
from emotopet.model.documents import CONFIG, read_document
from emotopet.model.percepts import Sound
from emotopet.model.settings import SoundSettings, SpeechSettings
from emotopet.perception.sound.localizer import SoundLocalizer
from emotopet.perception.speech.recognizer import SpeechRecognizer
from emotopet.perception.speech.vocabulary import Vocabulary

WORDS = ("no", "stop", "go", "down", "up", "yes")
VOICES = ("slt", "rms", "awb")
NAMES = {
    "ordinary": ("Luna", "Milo", "Whiskers", "Oliver", "Pumpkin", "Mochi"),
    "invented": ("Zorblat", "Fizzwick", "Tiko", "Quibble", "Nyx", "Bramblo"),
}
AZIMUTHS_DEG = range(-70, 71, 20)
KINECT_REFERENCE_DEG = -15.15


def report(what: str, figure: str) -> None:
    """Print one row of the results."""
    print(f"{what:58} {figure}", flush=True)


def sounds_in(audio: Floats, microphones: Floats = ac.KINECT) -> list[Sound]:
    """Stream audio through a new localizer."""
    return ac.listen(SoundLocalizer(SoundSettings(microphones=microphones.ravel().tolist())), audio)


def phrases_in(audio: Floats, recognizer: SpeechRecognizer) -> list[str]:
    """Stream audio through a recogniser."""
    return [u.phrase for u in ac.listen(recognizer, audio) + recognizer.finish() if u.phrase]


def errors(sounds: list[Sound], azimuth: float) -> list[float]:
    """Give the error of each sound that has a direction."""
    return [ac.degrees_apart(s.azimuth_deg, azimuth) for s in sounds if s.azimuth_deg is not None]


def spread(degrees: list[float]) -> str:
    """Summarise errors."""
    median, most, worst = np.percentile(degrees, [50, 90, 100])
    return f"median {median:.1f}°, 90% within {most:.1f}°, worst {worst:.1f}° of {len(degrees)}"


def clean(mono: Floats, peak_dbfs: float = -20) -> Floats:
    """Play a sound to a Kinect with no echoes, over faint noise."""
    return ac.amid_noise(ac.plane_wave(ac.at_peak(mono, peak_dbfs), ac.towards(30)))


def measure_sound(data: Path, clips: list[tuple[str, Floats]], rooms: list[Floats]) -> None:
    """Measure directions and startles."""
    real = [soundfile.read(p)[0] for p in sorted((data / "respeaker_usb/a180e20").rglob("*.wav"))]
    sounds = [sound for audio in real for sound in sounds_in(audio, ac.RESPEAKER)]
    report("respeaker_usb, per report", spread(errors(sounds, 180)))
    report("respeaker_usb, startles", str(sum(s.startling for s in sounds)))
    kinect = np.column_stack([ac.read(p) for p in sorted((data / "kinect_v1_cmu").glob("*.wav"))])
    report("kinect_v1_cmu, per report", spread(errors(sounds_in(kinect), KINECT_REFERENCE_DEG)))

    words = [mono for word, mono in clips if word != "_silence_"]
    in_room = [
        errors(sounds_in(ac.in_room(mono, room)), azimuth)
        for index, (azimuth, room) in enumerate(zip(AZIMUTHS_DEG, rooms, strict=True))
        for mono in words[index::24]
    ]
    report("Simulated room, per word", spread([np.median(each or [180]) for each in in_room]))
    for path in sorted((data / "claps_bangs").glob("*.[ow]*")):
        startles = [s for s in sounds_in(clean(ac.read(path), -3)) if s.startling]
        report(f"{path.name} startles at, ms", str([s.stamp_ns // 10**6 - 1000 for s in startles]))
    startled = sum(any(s.startling for s in sounds_in(clean(m))) for m in track(words, "Startles"))
    report("Words that startle", f"{startled} of {len(words)}")


def measure_words(clips: list[tuple[str, Floats]], rooms: list[Floats]) -> None:
    """Measure recognition of real voices, against the six words and against the vocabulary."""
    for title, phrases, known in (("Six words", WORDS, WORDS), ("Vocabulary", (), WORDS[:2])):
        recognizer = SpeechRecognizer(SpeechSettings(phrases=phrases))
        recognizer.know_names(["Kitty"])
        for place in ("clean", "room"):
            right, wrong, accepted = [], [], []
            for index, (word, mono) in enumerate(track(clips, f"{title}, {place}")):
                room = rooms[index % len(rooms)]
                audio = clean(mono) if place == "clean" else ac.in_room(mono, room)
                said = phrases_in(audio, recognizer)
                if word in known:
                    right.append(said == [word])
                    wrong.append(said not in ([], [word]))
                else:
                    accepted.append(bool(said))
            report(
                f"{title}, {place}",
                f"right {np.mean(right):.1%} and wrong {np.mean(wrong):.1%} of {len(right)}, "
                f"false accepts {np.mean(accepted):.1%} of {len(accepted)}",
            )


def measure_phrases(data: Path) -> None:
    """Measure recognition of synthetic voices, and what is made of bangs and of other talk."""
    recognizer = SpeechRecognizer(SpeechSettings())
    intents = read_document(Vocabulary, CONFIG / "vocabulary.yaml").intents
    commands = [phrase for phrases in intents.values() for phrase in phrases]
    for kind, phrases in {**NAMES, "Kitty and the vocabulary": ["Kitty", *commands]}.items():
        missed = []
        for phrase in phrases:
            recognizer.know_names([phrase if kind in NAMES else "Kitty"])
            said = {voice: phrases_in(clean(ac.say(phrase, voice)), recognizer) for voice in VOICES}
            missed += [f"{phrase} ({voice})" for voice in VOICES if said[voice] != [phrase]]
        report(f"flite, {kind}", f"missed {len(missed)} of {len(phrases) * len(VOICES)}: {missed}")
    others = [clean(ac.read(p), -3) for p in sorted((data / "claps_bangs").glob("*.[ow]*"))]
    others += [soundfile.read(p)[0] for p in sorted((data / "respeaker_usb").rglob("*.wav"))]
    report(
        "Phrases in claps_bangs and respeaker_usb",
        str([p for audio in others for p in phrases_in(audio, recognizer)]),
    )


def measure_cost() -> None:
    """Measure CPU time, on four channels at 16 kHz in chunks of 20 ms."""
    started = time.process_time()
    recognizer = SpeechRecognizer(SpeechSettings())
    report("Loading the model", f"{time.process_time() - started:.1f} s")
    quiet = ac.amid_noise(np.zeros((0, 4)), after=59)
    calls = np.tile(clean(ac.say("come here")), (20, 1))
    for listener in (SoundLocalizer(SoundSettings()), recognizer):
        for title, audio in (("quiet", quiet), ("a command every 3 s", calls)):
            started = time.process_time()
            ac.listen(listener, audio)
            share = (time.process_time() - started) / (len(audio) / ac.RATE)
            report(f"{type(listener).__name__}, {title}", f"{share:.1%} of a core")


def main() -> None:
    """Print every figure in docs/hearing.md."""
    if "EMOTOPET_TEST_DATA" not in os.environ:
        sys.exit("Set EMOTOPET_TEST_DATA to the folder of real recordings.")
    data = Path(os.environ["EMOTOPET_TEST_DATA"])
    paths = sorted((data / "speech_commands").glob("*/*.wav"))
    clips = [(path.parent.name, ac.read(path)) for path in paths]
    rooms = [ac.room_response(azimuth) for azimuth in AZIMUTHS_DEG]
    measure_cost()
    measure_sound(data, clips, rooms)
    measure_words(clips, rooms)
    measure_phrases(data)


if __name__ == "__main__":
    main()
