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
from emotopet.perception.people.trunk import find_head, find_pelvis

WIDEST_M = 1.0  # Floors, walls, desks and sofas are wider than this, and people are not.
PROUD_STEPS = 2.0  # Of the camera's resolution.
LEAST_STIR_M2 = 0.002
BREATH_PIXELS = 9
BREATH_STEPS = (0.3, 4.0)  # The least as a mean over a square of BREATH_PIXELS, and the most.
BODY_M2 = (0.015, 1.6)
TOUCHING_M = 0.12
TOUCHING_SAMPLES = 150
SHOULDER_M = 0.28  # From the line of the spine.
LAP_M = 0.6  # How far knees and hands may be in front of that line.
_SQUARE = np.ones((3, 3), np.uint8)


def uncover_stowaways(background: Background, moment: Moment, people: Flags) -> None:
    """Take out of the background whoever stands out from their surroundings, and stirs.

    With a head on shoulders, a breath is enough. Anyone else must really move.
    """
    depth = moment.frame.depth
    steps = (depth - background.depth) / resolution(background.depth)
    steady = (np.abs(steps) < BREATH_STEPS[1]) & ~people
    drift = cv2.blur(steps * steady, (BREATH_PIXELS, BREATH_PIXELS))
    breathing = (np.abs(drift) > BREATH_STEPS[0]) & steady
    uncover(background, moment, despeckled(background.vacated(depth)), breathing)


def uncover(background: Background, moment: Moment, moved: Flags, breathing: Flags) -> None:
    """Take out of the background the figures that some pixels show to be alive."""
    frame, room = moment.frame, background.depth
    stirred = (moved | breathing) & (room < UNSEEN_M)
    ranges = room[stirred]
    if ranges @ ranges < LEAST_STIR_M2 * frame.lens.fx**2:
        return

    ranges = room[moved] if moved.any() else ranges
    behind = _behind(room, round(WIDEST_M * frame.lens.fx / float(np.median(ranges))))
    proud = room < behind - PROUD_STEPS * resolution(behind)
    found = np.zeros(room.shape, np.uint8)
    for patches in _touching(find_patches(replace(frame, depth=room), proud)):
        for part in _alive(patches, moved, stirred, moment.up):
            found[part.rows, part.columns] = 1
    if found.any():
        background.guess(cv2.dilate(found, _SQUARE).view(bool) & proud, behind)


def _alive(patches: list[Patch], moved: Flags, stirred: Flags, up: Floats) -> list[Patch]:
    """Give as much of a figure as may be a person."""
    figure = Patch.joined(patches)
    if not BODY_M2[0] < figure.area_m2 < BODY_M2[1] or figure.area_within(stirred) < LEAST_STIR_M2:
        return []
    net = cast_net(figure)
    if head := find_head(net, up):
        body = _about_spine(figure, head.position, find_pelvis(net, head.position, up)[0])
        if body.area_within(stirred if head.clear else moved) > LEAST_STIR_M2:
            return [body]
    return [one for one in patches if one.at_edge and one.area_within(moved) > LEAST_STIR_M2]


def _about_spine(figure: Patch, head: Floats, pelvis: Floats) -> Patch:
    """Leave out what is beside or behind a person, such as the end of their sofa."""
    spine = (pelvis - head) / np.linalg.norm(pelvis - head)
    offsets = figure.points - head
    offsets -= np.outer(offsets @ spine, spine)
    towards = spine * (pelvis @ spine) - pelvis
    towards /= np.linalg.norm(towards) or 1.0
    offsets -= np.outer(np.clip(offsets @ towards, 0, LAP_M), towards)
    return figure.only(np.linalg.norm(offsets, axis=1) < SHOULDER_M)


def _behind(room: Floats, width: int) -> Floats:
    """Shave off whatever is narrower than `width` pixels. Slopes are left as they are."""
    # A dropout counts as near, so that it does not cut a wide surface into narrow ones.
    seen = room * (room < UNSEEN_M)
    margin = width // 4
    padded = cv2.copyMakeBorder(seen, 0, 0, margin, margin, cv2.BORDER_REPLICATE)
    bar = np.ones((1, width | 1), np.uint8)
    farthest = cv2.dilate(padded, bar, borderValue=(UNSEEN_M,))
    behind = cv2.erode(farthest, bar)[:, margin : margin + room.shape[1]]
    return np.asarray(behind * (behind < UNSEEN_M))


def _touching(patches: list[Patch]) -> list[list[Patch]]:
    clouds = [patch.samples[:TOUCHING_SAMPLES] for patch in patches]
    links = np.array([[cdist(a, b).min() < TOUCHING_M for a in clouds] for b in clouds], bool)
    groups = linked_groups(links, np.ones(len(patches), bool))
    return [[patches[i] for i in group] for group in groups]
