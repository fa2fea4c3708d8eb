"""The shape of a behaviour."""

from abc import ABC, abstractmethod
from collections.abc import Iterator
from dataclasses import dataclass
from enum import IntEnum
from typing import ClassVar

import numpy as np

from emotopet.mind.situation import Situation


class Urgency(IntEnum):
    """A bid interrupts only what is less urgent."""

    IDLE = 0
    CURIOUS = 1
    TIRED = 2
    HUNGRY = 3
    SPOKEN_TO = 4
    REFLEX = 5


@dataclass(frozen=True)
class Bid:
    """A wish to act, and why, as a plain sentence.

    `steps` is a generator that has not started. It acts for one tick each time it is advanced, and
    the behaviour is over when it ends. A bid that `renews` also interrupts its own urgency, as a
    newer command or a second bang does.
    """

    urgency: Urgency
    cause: str
    steps: Iterator[None]
    renews: bool = False


class Behavior(ABC):
    """One thing that a pet does. It has a random stream of its own."""

    name: ClassVar[str]

    def __init__(self, random: np.random.Generator) -> None:
        self.random = random

    @abstractmethod
    def bid(self, pet: Situation) -> Bid | None:
        """Say, every tick, whether there is a reason to act."""
