"""A piece of furniture, as a room's file describes it."""

import math
from typing import Annotated, Literal

from pydantic import AfterValidator, Field

from emotopet.model.arrays import Floats
from emotopet.model.documents import Document, hexadecimal
from emotopet.model.errors import InputError
from emotopet.model.library import item_named
from emotopet.space.transforms import placed

MOST_SIDE_M = 30.0

Color = Annotated[str, AfterValidator(hexadecimal)]
Metres = Annotated[float, Field(ge=0, le=MOST_SIDE_M)]
Length = Annotated[float, Field(ge=0.005, le=MOST_SIDE_M)]
Degrees = Annotated[float, Field(ge=-360, le=360)]
Spot = tuple[Metres, Metres]
Kind = Literal[
    "books",
    "box",
    "chair",
    "curtain",
    "desk",
    "lamp",
    "monitor",
    "mug",
    "picture",
    "plant",
    "pouf",
    "rug",
    "shelves",
    "sofa",
    "table",
    "bench",
    "bush",
    "fence",
    "flowers",
    "hedge",
    "house",
    "kennel",
    "path",
    "rock",
    "shelter",
    "tree",
]


class Piece(Document):
    """A piece of furniture. `size` is depth, width and height, and its front faces `heading`.

    One that is `away` is out of the room until it is moved in.
    """

    kind: Kind
    at: Spot
    size: tuple[Length, Length, Length]
    heading: Degrees = 0.0
    lift: Metres = 0.0
    color: Color = "#b98a5e"
    accent: Color = "#f1e6d2"
    away: bool = False

    @property
    def pose(self) -> Floats:
        """From the middle of its base to the room."""
        return placed((*self.at, self.lift), math.radians(self.heading))

    @property
    def at_origin(self) -> "Piece":
        """The same piece, wherever this one stands."""
        return self.model_copy(update={"at": (0.0, 0.0), "lift": 0.0, "heading": 0.0})


def library_piece(key: str) -> Piece:
    """Give one of the library's pieces, standing on the origin."""
    item = item_named(key)
    if item.kind != "furniture":
        raise InputError(f"The library's {key} is not furniture.")
    looks = {"kind": item.shape, "size": item.size, "color": item.color, "accent": item.accent}
    return Piece.model_validate({"at": (0, 0), **looks})
