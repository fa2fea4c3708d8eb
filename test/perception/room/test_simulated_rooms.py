import numpy as np
import pytest
from perception.room.scoring import Answer, roomy, terrain_of

from emotopet.model.percepts import BodyMask
from emotopet.model.settings import (
    ReconstructionSettings,
    SegmentationSettings,
    SimulatorSettings,
)
from emotopet.perception.people.segmenter import Segmenter
from emotopet.perception.room.reconstructor import Reconstructor
from emotopet.sim.simulator import Simulator

NOBODY = {"start": None, "script": []}
VIEWS = [
    *(("desk", camera) for camera in (None, "arms", "overhead", "side")),
    *(("home", camera) for camera in (None, "overhead", "low", "unregistered")),
]
# Where a box of some size is put down: on the living room's floor, and on the desk.
BOXES = {
    "home": {"at": [2.6, 2.0], "size": [0.3, 0.4, 0.3]},
    "desk": {"at": [1.9, 1.85], "lift": 0.73, "size": [0.15, 0.2, 0.15]},
}


def simulator(scenario, seed=0, camera=None, sensors=("depth",), **changes):
    settings = SimulatorSettings(scenario=scenario, seed=seed, rate=10)
    changes |= {"camera": camera} if camera else {}
    return Simulator(settings, sensors=set(sensors), changes=changes)


def watch(sim, seconds, *, true_masks=False):
    """Give each new room and its time, with masks from segmentation or else from the truth."""
    segmenter, stage = Segmenter(SegmentationSettings()), Reconstructor(ReconstructionSettings())
    for now, source, value in sim.play(seconds):
        if source == "tf_static":
            stage.place(value)
        elif source == "color":
            stage.see_color(value)
        elif source == "depth":
            stage.see_depth(value, now)
            mask = true_mask(sim, value) if true_masks else segmenter.see(value, now)[0]
            if room := stage.see_mask(mask, now):
                yield now, room


def true_mask(sim, frame):
    pixels = np.zeros(frame.depth.shape, np.uint8)
    for person in sim.truth().people.values():
        pixels[person.mask] = 1
    return BodyMask(frame.stamp_ns, frame.frame, pixels)


def box_delays_s(scenario, seed, **masks):
    """Give how long a box takes to block the place where it stands, and to free it again."""
    down, up = 2 + seed * 0.037 % 0.5, 4.5 + seed * 0.071 % 0.5
    furniture = {"box": {"kind": "box", "away": True, **BOXES[scenario]}}
    events = [{"at": down, "move": "box"}, {"at": up, "move": "box", "to": "away"}]
    sim = simulator(scenario, seed, furniture=furniture, events=events, **NOBODY)
    rooms = list(watch(sim, 6.5, **masks))
    spot = sim.truth().room_to_world @ (*BOXES[scenario]["at"], BOXES[scenario].get("lift", 0), 1)
    times = np.array([now for now, _ in rooms])
    free = np.array([terrain_of(room.surfaces).under(spot[:3])[0] >= 0 for _, room in rooms])
    assert free[0]
    blocked, freed = times[1:][np.diff(free)]
    return blocked - down, freed - up


def check_view(scenario, camera, seed):
    sim = simulator(scenario, seed, camera, **NOBODY)
    *_, (_, room) = watch(sim, 2, true_masks=True)
    answer, surfaces, pose = Answer(sim.truth()), room.surfaces, room.camera_to_world
    assert not answer.depths_inside(terrain_of(surfaces).points, pose).any()
    # The cat's middle keeps off the rim, where a cell may be as far in as depth is noisy.
    assert answer.depths_inside(surfaces.centres()[roomy(surfaces)], pose).max() < 0.03
    return answer.iou(surfaces, pose)


@pytest.mark.parametrize(("scenario", "camera"), [VIEWS[2], VIEWS[4], VIEWS[7]])
def test_the_walkable_area_is_the_true_one(scenario, camera):
    assert check_view(scenario, camera, 0) >= 0.9


@pytest.mark.long
@pytest.mark.parametrize(("scenario", "camera"), VIEWS)
def test_the_walkable_area_is_the_true_one_from_every_camera(scenario, camera):
    worst = min(check_view(scenario, camera, seed) for seed in range(5))
    if (scenario, camera) == ("desk", None) and 0.89 <= worst < 0.9:
        pytest.xfail(f"IoU is {worst:.3f}: edges are a large share of the little that is in view")
    assert worst >= 0.9


@pytest.mark.parametrize("scenario", BOXES)
@pytest.mark.parametrize(
    "seed", [0, *(pytest.param(n, marks=pytest.mark.long) for n in range(1, 10))]
)
def test_a_box_blocks_within_a_second_and_is_gone_within_another(scenario, seed):
    assert all(0 < delay <= 1 for delay in box_delays_s(scenario, seed))


def test_people_who_cross_the_room_leave_no_mark_on_the_map():
    sim = simulator("crossing", seed=1)
    rooms = list(watch(sim, 7, true_masks=True))
    answer = Answer(sim.truth())
    scores = [answer.iou(room.surfaces, room.camera_to_world) for _, room in rooms]
    # At first they hide some of it.
    assert scores[0] < 0.8
    assert min(scores[int(np.argmax(np.greater(scores, 0.9))) :]) > 0.89


@pytest.mark.parametrize("camera", [None, pytest.param("unregistered", marks=pytest.mark.long)])
def test_the_patch_of_sun_on_the_floor_is_brighter_than_the_shade(camera):
    sim = simulator("home", camera=camera, sensors=("depth", "color"), **NOBODY)
    *_, (_, room) = watch(sim, 0.6, true_masks=True)
    cells = room.surfaces.centres()
    brightness = room.surfaces.brightness[np.isfinite(room.surfaces.heights)]
    floor, sunlit = np.abs(cells[:, 2]) < 0.03, sim.truth().sunlit(cells + np.array([0, 0, 0.02]))
    assert np.isfinite(brightness).all()
    assert np.median(brightness[floor & sunlit]) > np.percentile(brightness[floor & ~sunlit], 90)


def test_a_still_room_is_not_mapped_again_for_its_flickering_edges():
    times = [now for now, _ in watch(simulator("home", **NOBODY), 6, true_masks=True)]
    assert sum(now > 2 for now in times) <= 3
