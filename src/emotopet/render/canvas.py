"""A texture to draw in."""

import math

import cv2
import moderngl
import numpy as np

from emotopet.model.arrays import Pixels
from emotopet.render.opengl import context

GROWTH_PIXELS = 32
WIPING_SHARE = 0.15  # Software OpenGL clears all of a canvas as quickly as this share of it.


class Canvas:
    """Each drawing uses one corner of it, and it grows to fit them all.

    One that is `exact` is always just the size that was last asked for. One that is `solid` has a
    depth buffer.
    """

    def __init__(
        self, components: int = 4, dtype: str = "f1", *, solid: bool = False, exact: bool = False
    ) -> None:
        self._format, self._solid, self._exact = (components, dtype), solid, exact
        self.size = (1, 1)
        self._allocate(self.size)

    def use(self, size: tuple[int, int]) -> None:
        """Draw in a corner of this size from now on."""
        width, height = self.texture.size
        if self._exact and size != (width, height):
            self._reallocate(size)
        elif size[0] > width or size[1] > height:
            grown = max(size[0], width) + GROWTH_PIXELS, max(size[1], height) + GROWTH_PIXELS
            self._reallocate(grown)
        self.size = size
        self.framebuffer.viewport = self.framebuffer.scissor = (0, 0, *size)
        self.framebuffer.use()

    def clear(self) -> None:
        """Empty the corner that is in use, and perhaps the rest."""
        whole = self.texture.size
        wipe = math.prod(self.size) > WIPING_SHARE * math.prod(whole)
        self.framebuffer.clear(viewport=whole if wipe else self.size)

    def paint(self, rgb: Pixels) -> None:
        """Use a corner of a picture's size, and put the picture there."""
        self.use((rgb.shape[1], rgb.shape[0]))
        self.texture.write(cv2.cvtColor(rgb, cv2.COLOR_RGB2RGBA), viewport=self.size)

    def read(self) -> Pixels:
        """Give the corner that was last used, as RGB."""
        rgba = np.frombuffer(self.framebuffer.read(self.size, components=4), np.uint8)
        rows = rgba.reshape(*self.size[::-1], 4)
        return np.asarray(cv2.cvtColor(rows, cv2.COLOR_RGBA2RGB), np.uint8)

    def _reallocate(self, size: tuple[int, int]) -> None:
        self._allocate(size)
        context().gc()

    def _allocate(self, size: tuple[int, int]) -> None:
        components, dtype = self._format
        self.texture = context().texture(size, components, dtype=dtype)
        self.texture.filter = (moderngl.LINEAR if self._exact else moderngl.NEAREST,) * 2
        self.texture.repeat_x = self.texture.repeat_y = False
        depth = context().depth_renderbuffer(size) if self._solid else None
        self.framebuffer = context().framebuffer([self.texture], depth)


def card_of(rgb: Pixels) -> Canvas:
    """Give a picture that stays legible when it is drawn small."""
    card = Canvas(exact=True)
    card.paint(rgb)
    card.texture.build_mipmaps()
    return card
