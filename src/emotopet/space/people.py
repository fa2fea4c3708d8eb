"""Moves people from one frame to another."""

from dataclasses import replace

from emotopet.model.arrays import Floats, Point, as_point
from emotopet.model.percepts import Hand, Person
from emotopet.space.transforms import transformed


def moved(person: Person, pose: Floats) -> Person:
    """Transform every place and velocity of a person."""

    def place(point: Point) -> Point:
        return as_point(transformed(pose, point))

    def turn(velocity: Point) -> Point:
        return as_point(pose[:3, :3] @ velocity)

    return replace(
        person,
        position=place(person.position),
        velocity=turn(person.velocity),
        head=person.head and place(person.head),
        pelvis=person.pelvis and place(person.pelvis),
        hands=tuple(Hand(place(hand.position), turn(hand.velocity)) for hand in person.hands),
    )
