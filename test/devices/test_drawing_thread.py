import math
import time
from contextlib import contextmanager
from threading import Event

import pytest
from stand_in import until

from emotopet.devices import drawing_thread
from emotopet.devices.drawing_thread import STUCK, DrawingThread
from emotopet.model.errors import InputError
from emotopet.model.headset import DisplayStatus


class Blank:
    """Displays that draw nothing, as this process's OpenGL belongs to the main thread."""

    period_s, status, settings, problem = 0.01, DisplayStatus("headless"), None, None
    urgent_at = math.inf

    def show(self, _, catch_up):
        catch_up()
        self.urgent_at = math.inf

    def close(self):
        pass


@contextmanager
def drawing(deliver):
    thread = DrawingThread(Blank, deliver)
    try:
        yield thread
    finally:
        thread.stop()


def test_a_refused_message_is_reported_and_drawing_goes_on():
    def refuse(_):
        raise InputError("Too large.")

    frames = []
    with drawing(frames.append) as thread:
        thread.post(refuse)
        until(lambda: thread.report(()).problem == "Too large.")
        so_far = len(frames)
        until(lambda: len(frames) > so_far)


def test_of_the_images_that_wait_behind_a_slow_frame_only_the_newest_are_kept():
    stalled, freed, seen = Event(), Event(), []
    with drawing(lambda _: stalled.set() or freed.wait()) as thread:
        stalled.wait()
        for number in range(100):
            thread.offer(number % 2, lambda _, number=number: seen.append(number))
        freed.set()
        thread.ask(lambda _: None)
    assert seen == [98, 99]


def test_an_urgent_frame_does_not_wait_for_its_turn(monkeypatch):
    monkeypatch.setattr(Blank, "period_s", 3600)
    frames = []
    with drawing(frames.append) as thread:
        until(lambda: frames)
        thread.ask(lambda _: None)
        assert len(frames) == 1
        thread.post(lambda displays: setattr(displays, "urgent_at", time.monotonic()))
        until(lambda: len(frames) == 2)


def test_a_frame_that_hangs_is_reported_and_then_given_up(monkeypatch):
    monkeypatch.setattr(drawing_thread, "STUCK_S", 0.1)
    freed = Event()
    with drawing(lambda _: freed.wait()) as thread:
        until(lambda: thread.report(()).problem == STUCK)
        assert thread.report(()).status.notice == STUCK
        monkeypatch.setattr(drawing_thread, "HUNG_S", 0.2)
        with pytest.raises(TimeoutError):
            thread.ask(lambda _: None)
        freed.set()
