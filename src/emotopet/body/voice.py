"""The `voice` stage."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from typing import get_args

import numpy as np

from emotopet.body.ambience import Ambience
from emotopet.body.calls import LONGEST_S, synthesized
from emotopet.body.stereo import Placed
from emotopet.body.tract import RATE
from emotopet.model.arrays import Floats, Samples
from emotopet.model.errors import InputError
from emotopet.model.headset import HEAD
from emotopet.model.pets import Call, CallKind, PetState
from emotopet.model.room import Surfaces
from emotopet.model.sensors import NS_PER_S, AudioChunk, Transform, as_samples
from emotopet.model.settings import VoiceSettings
from emotopet.model.sky import Sky
from emotopet.model.timing import random_stream
from emotopet.space.frames import ROOM_CAMERA, WORLD, Frames
from emotopet.space.transforms import inverted, transformed

CHUNK_S = 0.04
TICK_HZ = 50.0  # How often to ask for what is due.
LEAD_S = 0.08  # Sound is made this far ahead, so that a late tick leaves no gap.
STALL_S = 0.1  # After a longer gap in a call, its stamps move on to when it can be played.
LATE_S = 0.25  # A call that is heard of later than this is joined where it has got to.
LAST_S = 0.2  # A call with no more than this to go is let finish. Any other is cut short.
HEAD_STALE_S = 1.0
MOUTH_M = 0.22  # Above the paws, at size 1.
UNPLACED = np.array([1.0, 0.0, 0.0])  # Where a pet is heard until tf places a listener.
SIZES = (0.1, 10.0)
_CHUNK = round(CHUNK_S * RATE)


@dataclass
class _Sounding:
    name: str
    number: int
    sound: Placed
    mouth: Floats
    cut: bool = False


class Voice:
    """Turns the pets' calls into one stereo stream, which has chunks only while one is calling.

    The listener is the headset while it is tracked and `follows_head`, or else the room camera.
    The weather is a stream of its own, so that hearing never takes it for a call to be hushed.
    """

    def __init__(self, settings: VoiceSettings, *, follows_head: bool = True) -> None:
        self.volume = settings.volume
        self._seed, self._follows_head = settings.seed, follows_head
        self._frames, self._ambience, self._away = Frames(), Ambience(), False
        self._head_at = -math.inf
        self._calls: dict[str, int] = {}
        self._sounding: list[_Sounding] = []
        self._unspoken: dict[str, Floats] = {}
        self._origin: float | None = None  # The time of sample 0.
        self._next_sample = 0
        self._playing = False

    @property
    def sounding(self) -> bool:
        """Whether there is anything to ask `sound` for."""
        return bool(self._sounding)

    def place(self, transforms: Sequence[Transform], now: float) -> None:
        """Take in a tf message."""
        self._frames.add(transforms)
        if self._follows_head and any(edge.child == HEAD for edge in transforms):
            self._head_at = now

    def see_sky(self, sky: Sky | None) -> None:
        """Take in the time of day and the weather."""
        self._ambience.sky = sky

    def see_surfaces(self, surfaces: Surfaces) -> None:
        """Take in where the pets are. Away from home, the listener is beside them."""
        self._ambience.outdoors, self._away = surfaces.place.outdoors, bool(surfaces.place.name)

    def weather(self, count: int) -> Samples | None:
        """Give the next samples of the weather, if it makes any sound. Call it from one thread."""
        mix = self._ambience.block(count, self.volume)
        return None if mix is None else as_samples(mix)

    def see_pets(self, pets: Sequence[PetState]) -> None:
        """Start, move and stop the pets' calls."""
        calling = {(pet.name, pet.call.number): pet for pet in pets if pet.call}
        for sounding in self._sounding:
            if pet := calling.get((sounding.name, sounding.number)):
                sounding.mouth = _mouth(pet)
            elif sounding.sound.left > LAST_S * RATE:
                sounding.cut = True
        known, self._calls = self._calls, dict(calling.keys())
        for pet in pets:
            if pet.call and known.get(pet.name) != pet.call.number:
                self._begin(pet, pet.call)
            elif pet.call and (wave := self._unspoken.pop(pet.name, None)) is not None:
                placed = Placed(wave, round(min(pet.call.elapsed, LONGEST_S) * RATE))
                self._sounding.append(_Sounding(pet.name, pet.call.number, placed, _mouth(pet)))

    def sound(self, now: float) -> list[AudioChunk]:
        """Give the chunks that are due. Their sample numbers run on through the silences."""
        if self._origin is None:
            self._origin = now
        behind_s = now - self._origin - self._next_sample / RATE
        if behind_s < -LEAD_S - 2 * CHUNK_S:  # The clock has gone back.
            self._origin += behind_s
        elif behind_s > (STALL_S if self._playing else 0):
            self._next_sample += round(behind_s * RATE)
        chunks = []
        while self._sounding and self._origin + self._next_sample / RATE <= now + LEAD_S:
            chunks.append(self._chunk(self._origin + self._next_sample / RATE, now))
        self._playing = bool(self._sounding)
        return chunks

    def _begin(self, pet: PetState, call: Call) -> None:
        numbers = (call.elapsed, call.duration, pet.looks.age, *pet.emotions.values())
        sound = all(map(math.isfinite, numbers)) and SIZES[0] <= pet.size <= SIZES[1]
        self._unspoken.pop(pet.name, None)
        if call.kind not in get_args(CallKind) or not sound:
            raise InputError(
                f"{pet.name}'s call, {call.kind!r}, cannot be voiced. It must be one of "
                f"{', '.join(get_args(CallKind))}, with finite times and a size near 1."
            )
        chance = random_stream(self._seed, "voice", pet.name, str(call.number))
        if call.kind == "speech":
            # That takes a while, so it is joined at the next news of it, within its opening pause.
            self._unspoken[pet.name] = synthesized(call, pet, chance)
            return
        start = round(min(call.elapsed, LONGEST_S) * RATE) if call.elapsed > LATE_S else 0
        placed = Placed(synthesized(call, pet, chance), start)
        self._sounding.append(_Sounding(pet.name, call.number, placed, _mouth(pet)))

    def _chunk(self, start_s: float, now: float) -> AudioChunk:
        frame, pose = HEAD, self._frames.between(HEAD, WORLD)
        if pose is None or abs(now - self._head_at) > HEAD_STALE_S:
            frame, pose = ROOM_CAMERA, None if self._away else self._frames.room_camera_to_world()
        mix = np.zeros((_CHUNK, 2))
        for each in self._sounding:
            source = UNPLACED if pose is None else transformed(inverted(pose), each.mouth)
            mix += each.sound.block(_CHUNK, np.nan_to_num(source), 0 if each.cut else self.volume)
        self._sounding = [each for each in self._sounding if each.sound.left > 0 and not each.cut]
        samples = as_samples(mix)
        first, self._next_sample = self._next_sample, self._next_sample + _CHUNK
        return AudioChunk(max(round(start_s * NS_PER_S), 0), frame, RATE, first, samples)


def _mouth(pet: PetState) -> Floats:
    return np.asarray(np.add(pet.position, (0, 0, MOUTH_M * pet.size)))
