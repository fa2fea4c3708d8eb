"""Speech bubbles over pets that talk."""

import textwrap
from collections.abc import Iterator, Sequence
from functools import lru_cache

import cv2
import numpy as np

from emotopet.model.arrays import Floats, Pixels
from emotopet.model.flite import latin
from emotopet.model.pets import PetState
from emotopet.model.sensors import Lens
from emotopet.render.canvas import Canvas, card_of
from emotopet.render.opengl import projection
from emotopet.render.panels import FONT, LINE_PIXELS, draw_panel
from emotopet.space.transforms import inverted, transformed

LETTERS, MARGIN_PIXELS, TAIL_PIXELS = 22, 18, 14
PAPER, INK = (255, 252, 245), (59, 45, 37)
ABOVE_M, NEAREST_M = 0.42, 0.2  # Its foot over a grown pet's paws, and in front of the eye.
LINE_RAD = 0.042  # A line is as tall as this, however far away it is.


def paint_bubbles(rgb: Pixels, pets: Sequence[PetState], lens: Lens, pose: Floats) -> None:
    """Draw them on the picture of a camera at a pose."""
    for text, (x, y, z) in _bubbles(pets, pose):
        card, size = _card(text), np.array(rgb.shape[1::-1])
        scale = min(LINE_RAD * lens.fy / LINE_PIXELS, *(size / card.shape[1::-1]))
        width, height = np.maximum(np.multiply(card.shape[1::-1], scale).astype(int), 1).tolist()
        foot = np.array([lens.fx * x / z + lens.cx, lens.fy * y / z + lens.cy])
        left, top = (foot - (width / 2, height)).clip(0, size - (width, height)).astype(int)
        fitted = cv2.resize(card, (width, height), interpolation=cv2.INTER_AREA)
        rgb[top : top + height, left : left + width] = fitted
        tail = np.array([(-1, -0.3), (0, 1.4), (1, -0.3)]) * TAIL_PIXELS * scale
        corners = np.rint(tail + np.array([left + width / 2, top + height])).astype(np.int32)
        cv2.fillConvexPoly(rgb, corners, PAPER, cv2.LINE_AA)
        cv2.polylines(rgb, [corners], False, INK, 1, cv2.LINE_AA)  # noqa: FBT003


def float_bubbles(canvas: Canvas, pets: Sequence[PetState], lens: Lens, pose: Floats) -> None:
    """Float them in the room, in one eye's canvas."""
    for text, (x, y, z) in _bubbles(pets, pose):
        card = _texture(text)
        across, up = np.multiply(card.size, z * LINE_RAD / LINE_PIXELS / 2)
        to_eye = np.array([[across, 0, 0, x], [0, up, 0, y - up], [0, 0, 0, z], [0, 0, 0, 1]])
        canvas.use(canvas.size)
        draw_panel(card, projection(lens) @ to_eye)


def _bubbles(pets: Sequence[PetState], pose: Floats) -> Iterator[tuple[str, Floats]]:
    for pet in pets:
        if text := latin((pet.call and pet.call.text) or pet.intent).strip():
            foot = transformed(inverted(pose), np.add(pet.position, (0, 0, ABOVE_M * pet.size)))
            if foot[2] > NEAREST_M:
                yield text[: 10 * LETTERS], foot


@lru_cache(maxsize=8)
def _card(text: str) -> Pixels:
    lines = textwrap.wrap(text, LETTERS)
    widths = [cv2.getTextSize(line, *FONT, 2)[0][0] for line in lines]
    width, height = max(widths) + 2 * MARGIN_PIXELS, len(lines) * LINE_PIXELS + MARGIN_PIXELS
    rgb = np.full((height, width, 3), PAPER, np.uint8)
    for index, (line, length) in enumerate(zip(lines, widths, strict=True)):
        start = (width - length) // 2, (index + 1) * LINE_PIXELS - MARGIN_PIXELS // 4
        cv2.putText(rgb, line, start, *FONT, INK, 2, cv2.LINE_AA)
    cv2.rectangle(rgb, (0, 0), (width - 1, height - 1), INK, 4)
    return rgb


@lru_cache(maxsize=8)
def _texture(text: str) -> Canvas:
    return card_of(_card(text))
