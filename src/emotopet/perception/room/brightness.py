"""How bright each place to stand looks to the colour camera."""

from dataclasses import replace

import cv2
import numpy as np

from emotopet.model.arrays import Flags, Floats, Integers, Pixels
from emotopet.model.room import Surfaces
from emotopet.model.sensors import ColorFrame, DepthFrame, Lens
from emotopet.perception.room.patches import grown
from emotopet.perception.room.sight import in_camera, pixels_at, world_points
from emotopet.space.cameras import resized, thinned, thinning
from emotopet.space.transforms import inverted

LIGHT_WIDTH = 160  # The colour image is averaged down to this, so that a pixel is about a cell.
COARSE_WIDTH = 80  # For what hides what.
HIDING_SHARE = 0.8  # Something hides a place if it is nearer than this share of the way there.


def lit(
    surfaces: Surfaces,
    depth: tuple[DepthFrame, Floats],
    people: Pixels,
    color: tuple[ColorFrame, Floats],
) -> Surfaces:
    """Add brightness. Each image comes with its pose in `world`, and depth has the people in it.

    A place that the colour camera cannot see is as bright as the nearest that it can.
    """
    (frame, depth_to_world), (image, color_to_world) = depth, color
    step = thinning(frame.lens, COARSE_WIDTH)
    coarse, masked = thinned(frame, step), grown(people[::step, ::step] > 0, 1).ravel()
    index, places = _places(surfaces)
    own = in_camera(color_to_world, places)

    lens = resized(image.lens, 1 / thinning(image.lens, LIGHT_WIDTH))
    gray = cv2.cvtColor(image.rgb, cv2.COLOR_RGB2GRAY)
    gray = cv2.resize(gray, (lens.width, lens.height), interpolation=cv2.INTER_AREA)
    pixel, known = pixels_at(lens, own)
    values = gray.ravel()[pixel] / np.float32(255)

    depth_pixel, _ = pixels_at(coarse.lens, in_camera(depth_to_world, places))
    things = world_points(coarse.lens, inverted(color_to_world) @ depth_to_world, coarse.depth)
    known &= ~masked[depth_pixel] & ~_hidden(image.lens, own, things[:, coarse.depth.ravel() > 0])
    brightness = np.full(surfaces.heights.shape, np.nan, np.float32)
    if known.any():
        brightness.ravel()[index] = _completed(values, known, coarse.lens, depth_pixel)
    return replace(surfaces, brightness=brightness)


def _places(surfaces: Surfaces) -> tuple[Integers, Floats]:
    """Give the flat index of each place, and its middle, with the shape (3, n)."""
    index = np.flatnonzero(np.isfinite(surfaces.heights))
    _, rows, columns = surfaces.heights.shape
    line = index // columns
    x = surfaces.origin[0] + (index - line * columns + 0.5) * surfaces.cell_m
    y = surfaces.origin[1] + (line - line // rows * rows + 0.5) * surfaces.cell_m
    return index, np.array([x, y, surfaces.heights.ravel()[index]], np.float32)


def _hidden(lens: Lens, places: Floats, things: Floats) -> Flags:
    """Say which places have something in front of them, given both in the lens's own frame."""
    lens = resized(lens, 1 / thinning(lens, COARSE_WIDTH))
    pixel, inside = pixels_at(lens, things)
    nearest = np.full(lens.height * lens.width, np.inf, np.float32)
    np.minimum.at(nearest, pixel[inside], things[2, inside])
    closed = cv2.erode(nearest.reshape(lens.height, lens.width), np.ones((3, 3), np.uint8))
    hidden: Flags = closed.ravel()[pixels_at(lens, places)[0]] < HIDING_SHARE * places[2]
    return hidden


def _completed(values: Floats, known: Flags, lens: Lens, pixel: Integers) -> Floats:
    """Give each unknown value that of the known one whose pixel is nearest."""
    image = np.full((lens.height, lens.width), np.nan, np.float32)
    image.ravel()[pixel[known]] = values[known]
    empty = np.isnan(image)
    _, labels = cv2.distanceTransformWithLabels(
        empty.view(np.uint8), cv2.DIST_L2, 3, labelType=cv2.DIST_LABEL_PIXEL
    )
    # The labels count the known pixels from 1, row by row.
    return np.where(known, values, image[~empty][labels.ravel()[pixel].astype(int) - 1])
