"""Small rooms with known answers: boxes on a floor, as depth images or as surfaces."""

import numpy as np
from scipy.spatial.transform import Rotation

from emotopet.model.room import Surfaces
from emotopet.model.sensors import DepthFrame, Lens
from emotopet.space.cameras import rays
from emotopet.space.transforms import OPTICAL_TO_BODY, looking, rigid

LENS = Lens(320, 240, 280.0, 280.0, 159.5, 119.5)
CAMERA = looking((0, 0, 1.5), (2.2, 0, 0))
FLOOR = ((-9, -9, -1), (9, 9, 0))
WALL = ((4, -9, 0), (5, 9, 3))
CELL_M = 0.04


def depth_of(*boxes, camera=CAMERA, stamp_ns=0, lens=LENS):
    """See boxes, each given by its low and high corner, with a Kinect's noise."""
    sight = np.moveaxis(rays(lens) @ camera[:3, :3].T + 1e-9, -1, 0).copy()
    depth = np.full(sight.shape[1:], np.inf)
    for box in boxes:
        crossings = (np.array(box) - camera[:3, 3])[..., None, None] / sight
        enters, leaves = crossings.min(axis=0).max(axis=0), crossings.max(axis=0).min(axis=0)
        depth = np.where((enters > 0) & (enters < leaves), np.minimum(depth, enters), depth)
    depth[depth > 8] = 0
    depth += 0.0014 * depth**2 * np.random.default_rng(stamp_ns).standard_normal(depth.shape)
    return DepthFrame(stamp_ns, "camera", lens, depth.astype(np.float32))


def aimed(eye, *, heading=0.0, pitch=0.0, roll=0.0):
    """Give a camera's pose from angles in degrees. A pitch of 90 looks straight down."""
    body = Rotation.from_euler("ZYX", (heading, pitch, roll), degrees=True).as_matrix()
    return rigid(body, eye) @ OPTICAL_TO_BODY


def table(x0, y0, x1, y1, height):
    legs = [
        ((x, y, 0), (x + 0.05, y + 0.05, height)) for x in (x0, x1 - 0.05) for y in (y0, y1 - 0.05)
    ]
    return [((x0, y0, height - 0.04), (x1, y1, height)), *legs]


def person_at(x, y):
    return (x - 0.12, y - 0.2, 0), (x + 0.12, y + 0.2, 1.6)


def floor_plan(*blocks):
    """Give a floor 4 m square, from (0, -2), with blocks of (x0, y0, x1, y1, height) on it."""
    y, x = (np.indices((100, 100)) + 0.5) * CELL_M
    y -= 2
    heights = np.zeros((100, 100))
    for x0, y0, x1, y1, height in blocks:
        heights[(x > x0) & (x < x1) & (y > y0) & (y < y1)] = height
    headroom, brightness = np.full((1, 100, 100), np.inf), np.full((1, 100, 100), 0.5)
    return Surfaces((0.0, -2.0), CELL_M, heights[None], headroom, brightness)


def plan_of(boxes, side_m=5.0):
    """Give the whole of a square floor and the boxes on it, as if all of it could be seen."""
    cells = round(side_m / CELL_M)
    y, x = (np.indices((cells, cells)) + 0.5) * CELL_M
    low, high = np.array([FLOOR, *boxes]).transpose(1, 2, 0)[..., None, None]
    over = (low[0] < x) & (x < high[0]) & (low[1] < y) & (y < high[1])
    bottoms, tops = np.where(over, low[2], np.inf), np.where(over, high[2], np.nan)
    headroom = np.array([np.where(tops > top, bottoms - top, np.inf).min(axis=0) for top in tops])
    tops[headroom <= 0] = np.nan
    order = np.argsort(tops, axis=0)[: np.isfinite(tops).sum(axis=0).max()]
    heights, headroom = (np.take_along_axis(each, order, 0) for each in (tops, headroom))
    return Surfaces((0.0, 0.0), CELL_M, heights, headroom, np.full_like(heights, 0.5))


def furnished(seed):
    """Give the boxes of a random room 5 m square: tables, sofas, cupboards, crates and clutter."""
    random, boxes = np.random.default_rng(seed), []
    for _ in range(random.integers(7, 13)):
        x, y = random.uniform(0, 4.4, 2)
        far_x, far_y = np.minimum(np.add((x, y), random.uniform(0.35, 1.3, 2)), 5)
        match random.integers(5):
            case 0:
                boxes += table(x, y, far_x, far_y, random.uniform(0.25, 0.8))
            case 1:
                boxes += [((x, y, 0), (far_x, far_y, 0.42)), ((x, y, 0), (x + 0.15, far_y, 0.85))]
            case 2:
                boxes.append(((x, y, 0), (far_x, y + 0.35, random.uniform(0.9, 1.9))))
            case 3:
                boxes.append(((x, y, 0), (far_x, far_y, random.uniform(0.1, 0.8))))
            case _:
                boxes.append(((x, y, 0), (x + 0.15, y + 0.2, random.uniform(0.02, 0.3))))
    return boxes


def distance_to_block(points, block):
    xy = np.array(points)[..., :2]
    return np.linalg.norm(np.maximum(np.maximum(block[:2] - xy, xy - block[2:4]), 0), axis=-1)


def heights_at(surfaces, x, y, field="heights"):
    column, row = ((np.array([x, y]) - surfaces.origin) // surfaces.cell_m).astype(int)
    stack = getattr(surfaces, field)[:, row, column]
    return stack[~np.isnan(stack)].tolist()
