import numpy as np
import pytest

from emotopet.model.timing import Calendar, Stopwatch, Throttle


@pytest.mark.parametrize(("input_hz", "passed"), [(30, 100), (10, 100), (25, 100), (5, 50)])
def test_a_throttle_keeps_its_rate_through_jitter(input_hz, passed):
    times = np.arange(10 * input_hz) / input_hz
    times += np.random.default_rng(0).uniform(-0.003, 0.003, len(times))
    throttle = Throttle(10)
    assert sum(map(throttle.due, times)) == pytest.approx(passed, abs=1)


def test_time_running_backwards_stalls_nothing():
    throttle, stopwatch = Throttle(1), Stopwatch(0.5)
    assert [throttle.due(t) for t in (100, 100.1, 3)] == [True, False, True]
    assert [stopwatch.lap(t) for t in (100, 3, 3.25, 900)] == [0, 0, 0.25, 0.5]


def test_a_calendar_runs_on_when_the_date_is_set_either_way():
    s, day = 10**9, 86_400 * 10**9
    calendar = Calendar(5 * day, 0)
    assert calendar.date_ns(5 * day + s - 7, 5 * day + s, s + 99) == 5 * day + s - 7
    assert calendar.date_ns(6 * day + 2 * s - 7, 6 * day + 2 * s, 2 * s) == 5 * day + 2 * s - 7
    # This one arrived before the date was put back.
    assert calendar.date_ns(6 * day + 2 * s, 4 * day + 3 * s, 3 * s) == 5 * day + 3 * s
