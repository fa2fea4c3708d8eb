"""Who is in the room, and which of them is speaking to the pet."""

import math
from collections import Counter, deque
from collections.abc import Sequence

from emotopet.model.arrays import Point
from emotopet.model.percepts import Person

STALE_S = 1.0
SPEAKING_S = 1.5  # An utterance is made of the sounds of this long before it is reported.
ATTENTION_S = 8.0


class Company:
    """Remembers people in `world`, for as long as that is of use."""

    def __init__(self) -> None:
        self._age_s = 0.0
        self._positions: dict[int, Point] = {}
        self._seen_at = self._spoke_at = -math.inf
        self._sounds: deque[tuple[float, int]] = deque()
        self._speaker = 0

    @property
    def positions(self) -> tuple[Point, ...]:
        """Where everyone is."""
        return tuple(self._positions.values())

    @property
    def speaker(self) -> Point | None:
        """Where the person is who has just spoken to the pet."""
        attending = self._age_s - self._spoke_at < ATTENTION_S
        return self._positions.get(self._speaker) if attending else None

    def live(self, dt: float) -> None:
        """Let time pass."""
        self._age_s += dt
        if self._age_s - self._seen_at >= STALE_S:
            self._positions = {}
        while self._sounds and self._age_s - self._sounds[0][0] > SPEAKING_S:
            self._sounds.popleft()

    def see(self, people: Sequence[Person]) -> None:
        """Take in one sighting of everyone."""
        self._positions = {person.id: person.position for person in people}
        self._seen_at = self._age_s

    def hear_sound(self, person: int) -> None:
        """Note that somebody made a sound."""
        self._sounds.append((self._age_s, person))

    def hear_words(self) -> None:
        """Note that the pet was spoken to, by whoever made most of the last sounds."""
        votes = Counter(person for _, person in self._sounds)
        self._speaker, self._spoke_at = max(votes, key=votes.__getitem__, default=0), self._age_s
