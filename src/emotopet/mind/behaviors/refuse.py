"""Turn down a call or a command that it has understood."""

from collections.abc import Iterator

from emotopet.mind.behaviors.behavior import Bid, Trick, Urgency
from emotopet.mind.behaviors.sleep import FATIGUED
from emotopet.mind.emotions.model import ACTIVE_FROM
from emotopet.mind.situation import Situation
from emotopet.mind.stimuli import Pointing

SOME_HAPPINESS = 0.025  # A calm pet has twice this, just after hearing its name.
TOO_UPSET = ("afraid", "angry", "disgusted")
STILL, LIVELY = ("sit", "lie_down", "stay"), ("jump", "play")
SNUB_S = 1.8


def objection(pet: Situation, intent: str) -> str | None:
    """Say why it will not do as it is asked, if it will not."""
    if intent == "name":
        if not pet.feeling or pet.emotions["happy"] >= SOME_HAPPINESS:
            return None
        lacking = f"happiness was only {pet.emotions['happy']:.2f}"
        return f"{pet.mood}, and {lacking}" if pet.emotion else lacking
    obedience, emotion = pet.character.obedience, pet.emotion or ""
    upset = emotion in TOO_UPSET or (emotion == "sad" and intent in LIVELY)
    if upset and pet.emotions[emotion] >= ACTIVE_FROM * obedience:
        return pet.mood
    if pet.needs.fatigue >= FATIGUED and intent not in STILL:
        return f"fatigue was {pet.needs.fatigue:.2f}"
    wilful = f"it did not care to, with an obedience of {obedience:.2f}"
    return wilful if pet.whim > obedience else None


def pointed_out(pet: Situation) -> Pointing | None:
    """Give what has just been pointed out to it. That makes no sound, so it wakes no sleeper."""
    return None if pet.posture == "sleep" else pet.noticed(Pointing)


def recollection(pet: Situation) -> str:
    """Give a sentence on what its name has just called back, if anything."""
    memory = pet.memories.of_name
    return f" The name recalled being {memory.emotion} ({memory.strength:.2f})." if memory else ""


class Refuse(Trick):
    """Looks at the speaker, and then pointedly away."""

    name = "refuse"

    def bid(self, pet: Situation) -> Bid | None:
        """Bid on a command, a pointing or its name alone, that it is in no mood for."""
        if (pointing := pointed_out(pet)) and (reason := objection(pet, "go_there")):
            cause = f"It was pointed to {pointing.seen_from(pet.legs.position)}, but {reason}."
            return Bid(Urgency.SPOKEN_TO, cause, self.perform(pet), 0.9, renews=True)
        words = pet.heard("come", *STILL, *LIVELY) or pet.heard("name")
        if words is None or (reason := objection(pet, words.intent)) is None:
            return None
        cause = f"It understood {words}, but {reason}."
        cause += recollection(pet) if pet.heard("name") else ""
        strength = 0.2 if words.intent == "name" else 0.9
        return Bid(Urgency.SPOKEN_TO, cause, self.perform(pet), strength, renews=True)

    def perform(self, pet: Situation) -> Iterator[None]:
        """Look away."""
        x, y, _ = pet.gaze = pet.owner
        yield from pet.wait(SNUB_S / 4)
        here_x, here_y, z = pet.legs.position
        yield from pet.turn_to((2 * here_x - x, 2 * here_y - y, z))
        yield from pet.hold("aloof", SNUB_S)
