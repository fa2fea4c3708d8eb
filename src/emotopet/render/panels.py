"""Flat pictures: words for the viewer, and whole canvases shown somewhere else."""

import textwrap
from dataclasses import replace
from functools import cache, lru_cache

import cv2
import moderngl
import numpy as np

from emotopet.model.arrays import Floats, Pixels
from emotopet.model.headset import Eye
from emotopet.model.sensors import ColorFrame
from emotopet.render.actors import set_uniforms
from emotopet.render.canvas import Canvas, card_of
from emotopet.render.opengl import context, program, projection, uniform_bytes
from emotopet.space.transforms import inverted

LETTERS = 36  # To a line.
WIDTH_PIXELS, LINE_PIXELS = 720, 44
FONT = (cv2.FONT_HERSHEY_DUPLEX, 1.0)
PAPER, INK = (28, 30, 38), (255, 226, 150)
WIDTH_M, AHEAD_M, BELOW_M = 1.1, 1.5, 0.15  # Where a notice floats in a headset.
WIDTH_SHARE = 0.8  # Of a flat picture.
DIMMED = 0.4


def draw_panel(canvas: Canvas, to_clip: Floats) -> None:
    """Draw a canvas as the square from -1 to 1 in x and y, with its top row at y = -1."""
    square = _square()
    set_uniforms(square.program, {"to_clip": uniform_bytes(to_clip), "image": 0})
    canvas.texture.use(0)
    context().enable_only(moderngl.NOTHING)
    square.render(moderngl.TRIANGLE_STRIP, vertices=4)


def draw_notice(text: str, eye: Eye, canvas: Canvas) -> None:
    """Float some words before the head, in one eye's canvas."""
    card = _card(text)
    half_height = WIDTH_M / 2 * card.size[1] / card.size[0]
    to_head = np.array(
        [[0, 0, 0, AHEAD_M], [-WIDTH_M / 2, 0, 0, 0], [0, -half_height, 0, -BELOW_M], [0, 0, 0, 1]]
    )
    canvas.use(canvas.size)
    draw_panel(card, projection(eye.lens) @ inverted(eye.to_head) @ to_head)


def with_notice(frame: ColorFrame, text: str) -> ColorFrame:
    """Dim a picture, and write across its middle."""
    rgb, words = cv2.convertScaleAbs(frame.rgb, alpha=DIMMED), _lettered(text)
    scale = WIDTH_SHARE * min(np.divide(rgb.shape[:2], words.shape[:2]))
    height, width = (max(round(side * scale), 1) for side in words.shape[:2])
    top, left = (rgb.shape[0] - height) // 2, (rgb.shape[1] - width) // 2
    fitted = cv2.resize(words, (width, height), interpolation=cv2.INTER_AREA)
    rgb[top : top + height, left : left + width] = fitted
    return replace(frame, rgb=np.asarray(rgb, np.uint8))


@lru_cache(maxsize=8)
def _lettered(text: str) -> Pixels:
    lines = textwrap.wrap(text, LETTERS)
    rgb = np.full(((len(lines) + 1) * LINE_PIXELS, WIDTH_PIXELS, 3), PAPER, np.uint8)
    for index, line in enumerate(lines):
        (width, _), _ = cv2.getTextSize(line, *FONT, 1)
        start = ((WIDTH_PIXELS - width) // 2, round((index + 1.25) * LINE_PIXELS))
        cv2.putText(rgb, line, start, *FONT, INK, 1, cv2.LINE_AA)
    return rgb


@lru_cache(maxsize=8)
def _card(text: str) -> Canvas:
    return card_of(_lettered(text))


@cache
def _square() -> moderngl.VertexArray:
    return context().vertex_array(program("panel.vert.glsl", "panel.frag.glsl"), [])
