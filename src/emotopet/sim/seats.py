"""How a person sits on a sofa or a chair, and where they stand to do so."""

import math
from typing import NamedTuple

from emotopet.sim.figure import SEAT_BACK_M, Stance
from emotopet.sim.floor_plan import BODY_RADIUS_M, CELL_M, FloorPlan
from emotopet.space.joinery import SEAT_SHARE, seats
from emotopet.space.pieces import Piece
from emotopet.space.transforms import transformed

SEATING = ("bench", "chair", "sofa")
BACK_M = 0.2  # From the back of a chair to the middle of the hips.


class Seat(NamedTuple):
    """The stance of sitting there, and the spot on the open floor that leads to it."""

    stance: Stance
    way_in: tuple[float, float]


def seats_of(piece: Piece, plan: FloorPlan) -> list[Seat]:
    """Give each of a piece's seats that can be walked up to. A chair can be taken from its side."""
    depth, width, height = piece.size
    clear = BODY_RADIUS_M + CELL_M
    front = depth / 2 + clear
    if piece.kind != "chair":
        choices = [((front, y), (front, y)) for y in seats(piece)]
    else:
        beside = [(x, side * (width / 2 + clear)) for x in (-0.05, -0.2) for side in (1, -1)]
        choices = [((SEAT_BACK_M + BACK_M - depth / 2, 0), way) for way in [(front, 0), *beside]]
    found = []
    for choice in choices:
        (x, y, _), (way_x, way_y, _) = transformed(piece.pose, [(*xy, 0) for xy in choice]).tolist()
        if plan.reachable((way_x, way_y)):
            seat = piece.lift + SEAT_SHARE * height
            stance = Stance(x, y, math.radians(piece.heading), seat=seat, sitting=1.0)
            found.append(Seat(stance, (way_x, way_y)))
    return found
