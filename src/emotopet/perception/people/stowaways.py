"""Finds people who are in the background itself, because they were there from the first frame."""

from dataclasses import replace

import cv2
import numpy as np
from scipy.spatial.distance import cdist

from emotopet.model.arrays import Flags, Floats
from emotopet.perception.people.background import UNSEEN_M, Background, resolution
from emotopet.perception.people.moments import Moment
from emotopet.perception.people.net import cast_net
from emotopet.perception.people.patches import Patch, despeckled, find_patches, linked_groups
from emotopet.perception.people.trunk import find_head

WIDEST_M = 1.0  # Floors, walls, desks and sofas are wider than this, and people are not.
PROUD_STEPS = 2.0  # Of the camera's resolution.
LEAST_STIR_M2 = 0.002
BREATH_PIXELS = 9
BREATH_STEPS = 0.3  # As a mean over a square of BREATH_PIXELS.
BODY_M2 = (0.015, 1.3)
TOUCHING_M = 0.12
_SQUARE = np.ones((3, 3), np.uint8)


def uncover_stowaways(background, moment, known=None, ignored=None) -> None:
    """Take out of the background whoever stands out from their surroundings, and stirs.

    With a head on shoulders, a breath is enough. One whom the image cuts off must really move.
    """
    frame, room = moment.frame, background.depth
    if known is not None:
        left = stirred = known & (room < UNSEEN_M)
    else:
        change = frame.depth - room
        left = despeckled(change > background.tolerance)
        steps = change / resolution(room)
        steady = (np.abs(steps) < 4) & ~ignored
        drift = cv2.blur(steps * steady, (BREATH_PIXELS, BREATH_PIXELS))
        stirred = left | (np.abs(drift) > BREATH_STEPS) & steady
    ranges = room[stirred]
    if ranges @ ranges < LEAST_STIR_M2 * frame.lens.fx**2:
        return

    ranges = room[left] if left.any() else ranges
    behind = _behind(room, round(WIDEST_M * frame.lens.fx / float(np.median(ranges))))
    proud = room < behind - PROUD_STEPS * resolution(behind)
    found = np.zeros(room.shape, np.uint8)
    for figure in _figures(find_patches(replace(frame, depth=room), proud)):
        if BODY_M2[0] < figure.area_m2 < BODY_M2[1] and figure.area_within(stirred) > LEAST_STIR_M2:
            moved = figure.area_within(left) > LEAST_STIR_M2
            head = find_head(cast_net(figure), moment.up)
            if (head and (head.clear or moved)) or (moved and figure.at_edge):
                found[figure.rows, figure.columns] = 1
    if found.any():
        background.replace(cv2.dilate(found, _SQUARE).view(bool) & proud, behind)


def _behind(room: Floats, width: int) -> Floats:
    """Shave off whatever is narrower than `width` pixels. Slopes are left as they are."""
    # A dropout counts as near, so that it does not cut a wide surface into narrow ones.
    seen = room * (room < UNSEEN_M)
    margin = width // 4
    padded = cv2.copyMakeBorder(seen, 0, 0, margin, margin, cv2.BORDER_REPLICATE)
    bar = np.ones((1, width | 1), np.uint8)
    farthest = cv2.dilate(padded, bar, borderValue=(UNSEEN_M,))
    behind = cv2.erode(farthest, bar)[:, margin : margin + room.shape[1]]
    return behind * (behind < UNSEEN_M)


def _figures(patches: list[Patch]) -> list[Patch]:
    clouds = [patch.samples[:150] for patch in patches]
    touching = np.array([[cdist(a, b).min() < TOUCHING_M for a in clouds] for b in clouds], bool)
    groups = linked_groups(touching, np.ones(len(patches), bool))
    return [Patch.joined([patches[i] for i in group]) for group in groups]
