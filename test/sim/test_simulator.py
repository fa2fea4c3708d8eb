import cv2
import numpy as np
import pytest

from emotopet.model.interventions import Intervention
from emotopet.model.sensors import AudioChunk, ColorFrame, DepthFrame
from emotopet.model.settings import SimulatorSettings
from emotopet.sim.simulator import Simulator
from emotopet.space.cameras import back_projected, pixels_of
from emotopet.space.transforms import inverted, transformed

SECONDS = 9
ASKED = {
    45: Intervention("call", "Kitty"),
    50: Intervention("feed"),
    70: Intervention("clap"),
}


def run(seed):
    simulator, readings = Simulator(SimulatorSettings(seed=seed)), []
    for tick in range(10 * SECONDS + 1):
        readings += simulator.advance(tick / 10)
        if tick in ASKED:
            assert simulator.intervene(ASKED[tick])
    return simulator, simulator.truth(), readings


@pytest.fixture(scope="module")
def visit():
    return run(seed=1)


def only(kind, readings):
    return [reading for *_, reading in readings if isinstance(reading, kind)]


def contents(readings):
    return [
        *(frame.depth.tobytes() for frame in only(DepthFrame, readings)),
        *(frame.rgb.tobytes() for frame in only(ColorFrame, readings)),
        *(chunk.samples.tobytes() for chunk in only(AudioChunk, readings)),
    ]


def test_frames_come_in_pairs_at_the_set_rate_and_everything_in_order(visit):
    *_, readings = visit
    times = [t for t, *_ in readings]
    assert times == sorted(times)
    stamps = [tick * 100_000_000 for tick in range(10 * SECONDS + 1)]
    depths, colors = only(DepthFrame, readings), only(ColorFrame, readings)
    assert [frame.stamp_ns for frame in depths] == [frame.stamp_ns for frame in colors] == stamps
    assert (depths[0].depth.shape, colors[0].rgb.shape) == ((240, 320), (480, 640, 3))
    assert depths[0].frame == colors[0].frame


def test_a_call_and_a_clap_are_heard_at_once(visit):
    *_, readings = visit
    level = np.abs(np.concatenate([chunk.samples for chunk in only(AudioChunk, readings)]))
    assert 4.5 < (level.max(axis=1) > 500).argmax() / 16_000 < 4.7
    assert 7.0 < (level.max(axis=1) > 10_000).argmax() / 16_000 < 7.2


def test_the_owner_and_the_food_are_seen_where_they_truly_are(visit):
    _, truth, readings = visit
    depth, color = only(DepthFrame, readings)[-1], only(ColorFrame, readings)[-1]
    points = transformed(truth.camera_to_world, back_projected(depth))
    assert (
        0.05 < np.linalg.norm(points - truth.people["owner"].pelvis.position, axis=-1).min() < 0.17
    )
    detector = cv2.aruco.ArucoDetector(cv2.aruco.getPredefinedDictionary(cv2.aruco.DICT_4X4_50))
    (outline,), _, _ = detector.detectMarkers(color.rgb)
    food = transformed(inverted(truth.camera_to_world), truth.markers["food"][:3, 3])
    assert outline[0].mean(axis=0) == pytest.approx(pixels_of(color.lens, food), abs=1)
    assert truth.camera_to_world[:3, 3] == pytest.approx((0, 0, 1.6))


def test_a_caller_that_falls_behind_gets_all_the_sound_and_only_the_newest_frames(visit):
    simulator, _, earlier = visit
    readings = simulator.advance(SECONDS + 3.05)
    assert [frame.stamp_ns for frame in only(DepthFrame, readings)] == [(SECONDS + 3) * 10**9]
    chunks = only(AudioChunk, earlier + readings)
    ends = np.cumsum([len(chunk.samples) for chunk in chunks])
    assert [chunk.first_sample for chunk in chunks] == [0, *ends[:-1]]
    assert [chunk.stamp_ns for chunk in chunks] == [0, *ends[:-1] * 62_500]
    assert ends[-1] / 16_000 == pytest.approx(SECONDS + 3.04)
    assert simulator.advance(1.0) == []


def test_what_cannot_be_acted_out_is_declined(visit):
    simulator, *_ = visit
    assert not simulator.intervene(Intervention("juggle"))
    assert not simulator.intervene(Intervention("call", ""))


def test_one_seed_gives_the_same_bytes(visit):
    assert contents(run(seed=1)[-1]) == contents(visit[-1])


@pytest.mark.long
def test_another_seed_gives_other_noise(visit):
    assert contents(run(seed=2)[-1])[0] != contents(visit[-1])[0]
