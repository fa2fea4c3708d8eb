"""Pets and their things, as the core shows them to everyone else. Positions are in `world`."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Literal

from emotopet.model.arrays import Point

EMOTIONS = ("happy", "angry", "sad", "disgusted", "afraid", "surprised")

# What the body is doing. Under `stand`, its speed chooses the gait.
Posture = Literal["stand", "sit", "sniff", "eat", "cower", "meow", "puzzled", "sleep"]

ThingKind = Literal["food", "water", "toy"]
TouchKind = Literal["contact", "stroke", "lunge"]


@dataclass(frozen=True)
class Touch:
    """What a pet feels of a person, and where that hand or body is."""

    kind: TouchKind
    position: Point


@dataclass(frozen=True)
class PetState:
    """One pet at one moment.

    `position` is between its paws, and `heading` is in radians, anticlockwise from x. `emotions`
    and `needs` run from 0 to 1, and `emotion` is the active one. `path` is the way still to go.
    """

    name: str
    species: str
    position: Point
    heading: float
    speed: float
    airborne: bool
    posture: Posture
    gaze: Point | None
    behavior: str
    cause: str
    emotion: str | None
    emotions: Mapping[str, float]
    needs: Mapping[str, float]
    path: tuple[Point, ...] = ()
    touch: Touch | None = None


@dataclass(frozen=True)
class Thing:
    """A bowl or a toy. `position` is the middle of its base; `amount` is how full, 0 to 1."""

    id: str
    kind: ThingKind
    position: Point
    amount: float = 1.0
