"""What `reconstruction` knows that is worth keeping when it stops."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace

from emotopet.model.arrays import Floats
from emotopet.model.documents import suggest
from emotopet.model.errors import InputError
from emotopet.model.furniture import MOST_NAME_CHARACTERS, Naming, Piece
from emotopet.model.sensors import DepthFrame
from emotopet.space.transforms import heading_of, transformed, wrapped

MOST_ROOMS = 6


@dataclass(frozen=True, eq=False)
class KnownPiece:
    """A piece in its room's frame, some points on it, and whether it has been taken away."""

    piece: Piece
    points: Floats
    gone: bool = False


@dataclass(frozen=True, eq=False)
class KnownRoom:
    """A room as last seen. Its own frame has the floor at z = 0, and never moves.

    `room_to_world` is None until the room is tied to the anchor that `anchor` describes.
    """

    backdrop: DepthFrame
    camera_to_room: Floats
    anchor: str = ""
    room_to_world: Floats | None = None
    pieces: tuple[KnownPiece, ...] = ()


@dataclass(frozen=True, eq=False)
class Memory:
    """The rooms that the camera has been in, the newest first, and the names of their pieces."""

    rooms: tuple[KnownRoom, ...] = ()
    names: Mapping[int, str] = field(default_factory=dict)
    next_id: int = 1

    def furniture(self, *, gone: bool = False) -> tuple[Piece, ...]:
        """Give the newest room's pieces in `world`, or else those that have left it."""
        if not self.rooms or (to_world := self.rooms[0].room_to_world) is None:
            return ()
        return tuple(
            replace(
                known.piece,
                name=self.names.get(known.piece.id, ""),
                position=tuple(transformed(to_world, known.piece.position).tolist()),
                heading=wrapped(known.piece.heading + heading_of(to_world)),
            )
            for known in self.rooms[0].pieces
            if known.gone == gone
        )

    def in_room(self, room: KnownRoom, instead_of: KnownRoom | None) -> "Memory":
        """Make a room the newest. Past the limit, one with no names in it is the first to go."""
        others = [other for other in self.rooms if other is not instead_of]
        if len(others) >= MOST_ROOMS:
            others.remove(min(reversed(others), key=self._has_names))
        return replace(self, rooms=(room, *others))

    def named(self, naming: Naming) -> "Memory":
        """Name a piece, or take its name away."""
        ids = [known.piece.id for room in self.rooms for known in room.pieces]
        if naming.id not in ids:
            listed = [str(piece.id) for piece in self.furniture()]
            cure = suggest("", listed) if listed else "None has been found yet."
            raise InputError(f"No piece of furniture has the id {naming.id}. {cure}")
        name = " ".join(naming.name.split())
        if len(name) > MOST_NAME_CHARACTERS or not name.isprintable():
            raise InputError(
                f"A piece's name is up to {MOST_NAME_CHARACTERS} printable characters, "
                f"which {name!r:.60} is not."
            )
        names = {**self.names, naming.id: name}
        return replace(self, names={number: names[number] for number in ids if names.get(number)})

    def _has_names(self, room: KnownRoom) -> bool:
        return any(known.piece.id in self.names for known in room.pieces)
