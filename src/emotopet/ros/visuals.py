"""The model as rviz's markers."""

import math
from collections.abc import Iterator, Sequence

import numpy as np
from geometry_msgs.msg import Point, Pose, PoseStamped, Quaternion, Vector3
from nav_msgs.msg import Path
from numpy.typing import ArrayLike
from std_msgs.msg import ColorRGBA, Header
from visualization_msgs.msg import Marker, MarkerArray

from emotopet.model.furniture import Piece
from emotopet.model.percepts import Person
from emotopet.model.pets import PetState, Thing
from emotopet.model.room import Mesh, Surfaces
from emotopet.space.frames import WORLD
from emotopet.space.transforms import placed, transformed

COLORS = {
    "room": (0.75, 0.75, 0.78),
    "surfaces": (0.3, 0.75, 0.45),
    "furniture": (0.35, 0.55, 0.9),
    "head": (0.95, 0.75, 0.6),
    "hand": (0.95, 0.45, 0.35),
    "pelvis": (0.6, 0.45, 0.8),
    "text": (1.0, 1.0, 1.0),
    "food": (0.6, 0.35, 0.15),
    "water": (0.25, 0.55, 0.95),
    "toy": (0.9, 0.25, 0.3),
    "calm": (0.9, 0.6, 0.3),
    "happy": (1.0, 0.85, 0.2),
    "angry": (0.9, 0.15, 0.1),
    "sad": (0.25, 0.4, 0.85),
    "disgusted": (0.45, 0.65, 0.15),
    "afraid": (0.6, 0.3, 0.8),
    "surprised": (0.2, 0.85, 0.85),
}
SHADE, SUN, UNLIT = (0.05, 0.05, 0.35), (1.0, 0.95, 0.3), (0.5, 0.5, 0.5)
GLASS = 0.25  # The opacity of a piece's box, and the least of a pelvis that is only guessed.
ARROW_S = 0.25  # A hand's arrow reaches to where it would be after this long.
# Each part of the pet: its centre from between the paws, and its size, in metres.
PARTS = {
    "body": ((0.0, 0.0, 0.15), (0.34, 0.14, 0.17)),
    "head": ((0.19, 0.0, 0.25), (0.12, 0.12, 0.12)),
}


def mesh(room: Mesh) -> MarkerArray:
    """Show the room's mesh."""
    marker = _marker("room", Marker.TRIANGLE_LIST, (1, 1, 1), "room")
    marker.points = _points(room.vertices[room.triangles.ravel()])
    return MarkerArray(markers=[marker])


def surfaces(level: Surfaces) -> MarkerArray:
    """Show each cell of each level surface as a tile."""
    marker = _marker("surfaces", Marker.CUBE_LIST, (level.cell_m, level.cell_m, 0.01), "surfaces")
    marker.points = _points(level.centres() + np.array([0, 0, 0.01]))
    return MarkerArray(markers=[marker])


def brightness(level: Surfaces) -> MarkerArray:
    """Show the same tiles from dark blue to yellow, and grey where their light is unknown."""
    (marker,) = surfaces(level).markers
    light = level.brightness[np.isfinite(level.heights)][:, None]
    colors = np.where(np.isnan(light), UNLIT, SHADE + light * np.subtract(SUN, SHADE))
    marker.ns, marker.colors = (
        "brightness",
        [ColorRGBA(r=r, g=g, b=b, a=1.0) for r, g, b in colors.tolist()],
    )
    return MarkerArray(markers=[marker])


def furniture(pieces: Sequence[Piece]) -> MarkerArray:
    """Show each piece as a box, with its id and name above it."""
    markers = []
    for piece in pieces:
        box = _marker("furniture", Marker.CUBE, piece.size, "furniture")
        box.pose = _pose(np.add(piece.position, (0, 0, piece.size[2] / 2)), piece.heading)
        box.color.a = GLASS
        above = np.add(piece.position, (0, 0, piece.size[2] + 0.08))
        markers += [box, _caption("names", f"{piece.id} {piece.name}".strip(), above)]
    return _replacing(markers)


def people(everyone: Sequence[Person]) -> MarkerArray:
    """Show each person's id, head, pelvis and hands, given in `world`."""
    return _replacing([marker for person in everyone for marker in _person(person)])


def household(pets: Sequence[PetState], things: Sequence[Thing]) -> MarkerArray:
    """Show the pets, coloured by emotion and captioned, and their things."""
    markers = [marker for pet in pets for marker in _pet(pet)]
    for thing in things:
        markers.append(_marker("things", Marker.CYLINDER, (0.14, 0.14, 0.04), thing.kind))
        markers[-1].pose = _pose(np.add(thing.position, (0, 0, 0.02)))
    return _replacing(markers)


def path(pet: PetState) -> Path:
    """Show the way that a pet has still to go."""
    corners = (pet.position, *pet.path)
    return Path(
        header=_header(), poses=[PoseStamped(header=_header(), pose=_pose(c)) for c in corners]
    )


def _pet(pet: PetState) -> Iterator[Marker]:
    for centre, size in PARTS.values():
        part = _marker("pets", Marker.SPHERE, size, pet.emotion or "calm")
        part.pose = _pose(transformed(placed(pet.position, pet.heading), centre), pet.heading)
        yield part
    feeling = f"{pet.emotion} {pet.emotions.get(pet.emotion, 0):.2f}" if pet.emotion else "calm"
    text = f"{pet.name}\n{pet.behavior}\n{feeling}"
    yield _caption("emotions", text, np.add(pet.position, (0, 0, 0.48)))


def _person(person: Person) -> Iterator[Marker]:
    yield _caption("ids", str(person.id), np.add(person.head or person.position, (0, 0, 0.2)))
    if person.head:
        yield _ball("head", person.head, 0.2)
    if person.pelvis:
        pelvis = _ball("pelvis", person.pelvis, 0.2)
        pelvis.color.a = max(float(person.pelvis_confidence), GLASS)
        yield pelvis
    for hand in person.hands:
        yield _ball("hand", hand.position, 0.08)
        if any(hand.velocity):
            arrow = _marker("velocities", Marker.ARROW, (0.015, 0.03, 0), "hand")
            arrow.points = _points(hand.position + np.outer((0, ARROW_S), hand.velocity))
            yield arrow


def _ball(part: str, centre: ArrayLike, width: float) -> Marker:
    ball = _marker(part, Marker.SPHERE, (width, width, width), part)
    ball.pose = _pose(centre)
    return ball


def _caption(group: str, text: str, position: ArrayLike) -> Marker:
    caption = _marker(group, Marker.TEXT_VIEW_FACING, (0, 0, 0.06), "text")
    caption.pose, caption.text = _pose(position), text
    return caption


def _replacing(markers: list[Marker]) -> MarkerArray:
    for number, marker in enumerate(markers):
        marker.id = number
    clearing = Marker(header=_header(), ns="old", action=Marker.DELETEALL)
    return MarkerArray(markers=[clearing, *markers])


def _header() -> Header:
    # With no stamp, rviz uses the newest transform, so markers show under any clock.
    return Header(frame_id=WORLD)


def _marker(group: str, shape: int, size: tuple[float, float, float], color: str) -> Marker:
    x, y, z = map(float, size)
    r, g, b = COLORS.get(color, COLORS["calm"])
    scale, paint = Vector3(x=x, y=y, z=z), ColorRGBA(r=r, g=g, b=b, a=1.0)
    return Marker(header=_header(), ns=group, type=shape, scale=scale, color=paint)


def _pose(position: ArrayLike, heading: float = 0.0) -> Pose:
    turn = Quaternion(z=math.sin(heading / 2), w=math.cos(heading / 2))
    return Pose(position=_points(position)[0], orientation=turn)


def _points(points: ArrayLike) -> list[Point]:
    return [Point(x=x, y=y, z=z) for x, y, z in np.reshape(points, (-1, 3)).astype(float).tolist()]
