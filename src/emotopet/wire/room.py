"""The room's surfaces and mesh."""

import numpy as np

from emotopet.model.errors import InputError
from emotopet.model.room import Mesh, Place, Surfaces
from emotopet.space.frames import WORLD
from emotopet.wire.fields import (
    Make,
    Message,
    read_finite,
    require_finite,
    write_header,
    write_point,
)

MOST_LAYERS, MOST_SIDE, MOST_PLACES = 32, 1000, 500_000
FINEST_M, COARSEST_M = 0.02, 1.0


def read_surfaces(message: Message) -> Surfaces:
    """Read a `Surfaces`."""
    shape = (message.layers, message.rows, message.columns)
    _check_size(shape, int(np.isfinite(message.heights).sum()))
    layers = (message.heights, message.headroom, message.brightness)
    if not all(len(values) == np.prod(shape) for values in layers):
        raise InputError("Surfaces need a height, headroom and brightness for every cell.")
    if len(message.skyline) not in {0, message.rows * message.columns}:
        raise InputError("The skyline of surfaces must be empty, or have a height for every cell.")
    heights, headroom, brightness = (np.reshape(values, shape) for values in layers)
    skyline = np.reshape(message.skyline, shape[1:]) if len(message.skyline) else None
    origin = (message.origin_x, message.origin_y)
    extreme = np.nanmax(np.abs(heights), initial=0)  # NaN is a layer that a cell does not have.
    require_finite("The grid of surfaces", (*origin, message.cell_size, extreme))
    if not FINEST_M <= message.cell_size <= COARSEST_M:
        raise InputError(
            f"Surfaces need a cell size from {FINEST_M} to {COARSEST_M} m, "
            f"not {message.cell_size:g}."
        )
    entrance = next(map(read_finite, message.entrance), None)
    place = Place(message.place, message.outdoors, message.walk, entrance)
    return Surfaces(origin, message.cell_size, heights, headroom, brightness, skyline, place)


def write_surfaces(make: Make, surfaces: Surfaces, stamp_ns: int) -> Message:
    """Build a `Surfaces`."""
    layers, rows, columns = surfaces.heights.shape
    place = surfaces.place
    return make(
        "emotopet/Surfaces",
        header=write_header(make, stamp_ns, WORLD),
        origin_x=surfaces.origin[0],
        origin_y=surfaces.origin[1],
        cell_size=surfaces.cell_m,
        layers=layers,
        rows=rows,
        columns=columns,
        heights=surfaces.heights.astype(np.float32).ravel(),
        headroom=surfaces.headroom.astype(np.float32).ravel(),
        brightness=surfaces.brightness.astype(np.float32).ravel(),
        skyline=np.ravel(() if surfaces.skyline is None else surfaces.skyline).astype(np.float32),
        place=place.name,
        outdoors=place.outdoors,
        walk=place.walk,
        entrance=[write_point(make, place.entrance)] if place.entrance else [],
    )


def read_mesh(message: Message) -> Mesh:
    """Read a `Mesh`."""
    count, spare = divmod(len(message.vertices), 3)
    if spare or len(message.triangles) % 3 or (np.asarray(message.triangles) >= count).any():
        raise InputError(
            "A mesh needs x, y and z for each vertex, and three of them to a triangle."
        )
    return Mesh(np.reshape(message.vertices, (-1, 3)), np.reshape(message.triangles, (-1, 3)))


def write_mesh(make: Make, mesh: Mesh, stamp_ns: int) -> Message:
    """Build a `Mesh`."""
    return make(
        "emotopet/Mesh",
        header=write_header(make, stamp_ns, WORLD),
        vertices=mesh.vertices.astype(np.float32).ravel(),
        triangles=mesh.triangles.astype(np.uint32).ravel(),
    )


def _check_size(shape: tuple[int, int, int], places: int) -> None:
    layers, rows, columns = shape
    if layers > MOST_LAYERS or max(rows, columns) > MOST_SIDE or places > MOST_PLACES:
        raise InputError(
            f"Surfaces have {layers} layers of {columns}x{rows} cells, with {places} heights. "
            f"The limit is {MOST_LAYERS} layers, {MOST_SIDE} a side, and {MOST_PLACES} heights."
        )
