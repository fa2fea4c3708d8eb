import math
from dataclasses import replace

import numpy as np
import pytest
import recordings
from watching import gap

from emotopet.model.percepts import BodyIndex
from emotopet.model.sensors import NS_PER_S
from emotopet.model.settings import SegmentationSettings
from emotopet.perception.people.segmenter import Segmenter
from emotopet.perception.room.levelling import level_camera
from emotopet.space.cameras import projected, rays
from emotopet.space.frames import Frames

# The column and row of the raised palm in each frame of sr305_hands. Model-labelled.
PALMS = [
    (280, 235), (275, 220), (310, 230), (270, 240), (295, 320), (290, 285), (295, 255),
    (315, 235), (270, 295), (335, 295), (325, 295), (325, 290), (330, 285), (335, 295),
    (335, 280), (340, 295), (310, 305), (315, 295), (335, 300),
]  # fmt: skip


def seen_in(frames):
    segmenter = Segmenter(SegmentationSettings())
    segmenter.place(Frames().anchoring("camera", level_camera(frames[0])))
    return [segmenter.see(frame, frame.stamp_ns / NS_PER_S) for frame in frames]


def check_one_person_and_no_ghost(frames, seen):
    later = [people.people for _, people in seen[recordings.RATE_HZ :]]
    assert np.mean([len(people) == 1 for people in later]) >= 0.95
    assert len({person.id for people in later for person in people}) == 1

    first, last = frames[0].depth, frames[-1].depth
    vacated = (first > 0) & (last > first + 0.3)
    assert np.count_nonzero(vacated) > 1000
    assert not seen[-1][0].pixels[vacated].any()


def test_a_walker_who_is_there_from_the_start(data):
    frames = recordings.walker(data)
    check_one_person_and_no_ghost(frames, seen_in(frames))


@pytest.mark.parametrize("start", [3, 35, 49, 83, 118])
def test_a_dark_chair_and_a_far_wall_are_nobody_wherever_the_recording_starts(data, start):
    there = recordings.walker(data)
    frames = (there + there[::-1])[start : start + 100]
    frames = [replace(f, stamp_ns=i * NS_PER_S // recordings.RATE_HZ) for i, f in enumerate(frames)]
    assert {person.id for _, people in seen_in(frames) for person in people.people} == {1}


def test_a_walker_seen_from_overhead(data):
    frames = recordings.overhead_walk(data)
    seen, lens = seen_in(frames), frames[0].lens
    check_one_person_and_no_ghost(frames, seen)
    for (_, people), label in zip(seen, recordings.overhead_heads(data), strict=True):
        if label:
            head = people.people[0].head
            assert math.dist(projected(lens, *head), label) * head[2] / lens.fx < 0.2


def test_a_raised_hand_given_the_mask(data):
    for frame, (column, row) in zip(recordings.raised_hands(data), PALMS, strict=True):
        segmenter = Segmenter(SegmentationSettings())
        index = BodyIndex(frame.stamp_ns, frame.frame, (frame.depth == 0) * np.uint8(255))
        segmenter.see_index(index, 0.0)
        (person,) = segmenter.see(frame, 0.0)[1].people
        around = frame.depth[row - 8 : row + 8, column - 8 : column + 8]
        assert (
            gap(rays(frame.lens)[row, column] * np.median(around[around > 0]), person.hands) < 0.08
        )
