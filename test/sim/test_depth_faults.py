import numpy as np
import pytest

from emotopet.render.scenery_views import Depths
from emotopet.sim.depth_faults import measured
from emotopet.sim.optics import Optics

LENS = Optics().lens(640)


def measure(metres, echo=1.0):
    depth = np.broadcast_to(np.float32(metres), (LENS.height, LENS.width)).copy()
    true = Depths(depth, np.float32(depth < 1.5), np.full_like(depth, echo))
    return measured(true, LENS, np.random.default_rng(0))


def wall_at(metres):
    depth, _ = measure(metres)
    return depth[depth > 0]


@pytest.mark.parametrize("metres", [1.0, 2.0, 3.0])
def test_noise_grows_with_range_as_published_for_the_kinect(metres):
    published = 0.0012 + 0.0019 * (metres - 0.4) ** 2  # Nguyen, Izadi and Lovell (2012).
    assert wall_at(metres).std() == pytest.approx(published, abs=0.0015)
    assert wall_at(metres).mean(dtype=float) == pytest.approx(metres, abs=0.001)


def test_steps_grow_as_the_square_of_range():
    assert np.diff(np.unique(wall_at(2.0))).mean() == pytest.approx(0.0115, abs=0.001)
    assert np.diff(np.unique(wall_at(4.0))).mean() == pytest.approx(0.046, abs=0.003)


@pytest.mark.parametrize("metres", [0.0, 0.3, 6.0])
def test_nothing_is_measured_out_of_range(metres):
    assert not len(wall_at(metres))


def test_a_post_shadows_the_wall_on_one_side_by_its_parallax_and_its_edges_wobble():
    depth, labels = measure(np.where(np.abs(np.arange(LENS.width) - 320) < 20, 1.0, 3.0))
    lost = (depth == 0).mean(axis=0)
    assert lost[:320].sum() == pytest.approx(LENS.fx * 0.075 * (1 / 1 - 1 / 3), abs=2)
    assert lost[320:].sum() < 2
    assert 0.4 < (depth[:, 320:] > 2).argmax(axis=1).std() < 1.2
    assert np.array_equal(labels == 1, (depth > 0) & (depth < 2))


def test_a_few_pixels_drop_out_anywhere_and_most_at_a_grazing_angle():
    lost = [(measure(2.0, np.cos(np.radians(angle)))[0] == 0).mean() for angle in (0, 70, 81, 87)]
    assert 0.001 < lost[0] == lost[1] < 0.01
    assert 0.3 < lost[2] < 0.7
    assert lost[3] > 0.95
