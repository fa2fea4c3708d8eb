import numpy as np
import pytest

from emotopet.devices.sample_clock import SampleClock


@pytest.mark.parametrize("speed", [0.9997, 1.0, 1.0003])
def test_stamps_ignore_late_reads_and_follow_a_drifting_crystal(speed):
    clock, chance = SampleClock(16_000), np.random.default_rng(0)
    taken = 50 + np.arange(30_000) * 0.01 / speed
    late = chance.exponential(0.004, len(taken)) + 0.2 * (chance.random(len(taken)) < 0.01)
    firsts, stamps = zip(*(clock.place(160, t) for t in taken + 0.01 + late), strict=True)
    assert firsts == tuple(range(0, 160 * len(taken), 160))
    assert np.abs(stamps - taken)[100:].max() < 0.002


def test_a_loss_that_the_device_does_not_admit_becomes_a_gap():
    clock = SampleClock(16_000)
    taken = [n / 100 for n in (*range(100), *range(300, 400))]
    *_, (first, stamp) = (clock.place(160, t + 0.01) for t in taken)
    assert (first / 16_000, stamp) == pytest.approx((3.99, 3.99), abs=0.002)
