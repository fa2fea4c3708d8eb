"""The other end of `drawing_process`."""

import time
from dataclasses import dataclass
from functools import partial
from queue import SimpleQueue
from threading import Thread
from typing import Any, BinaryIO, Literal

from emotopet.devices.displays import Displays
from emotopet.devices.drawing_thread import DrawingThread
from emotopet.devices.feeds import Moment
from emotopet.devices.window import Window
from emotopet.lab.lines import received, send
from emotopet.model.errors import InputError
from emotopet.model.heap import freeze_heap, trim_heap
from emotopet.model.settings import RendererSettings
from emotopet.model.showing import Shown
from emotopet.sim.scenario import read_scenario
from emotopet.sim.virtual import virtual_room

BACKLOG = 30  # Frames whose news may wait to be sent.


@dataclass(frozen=True)
class Request:
    """A method of `DrawingThread`, and its arguments. Only `ask` and `report` are answered."""

    method: Literal["post", "offer", "ask", "report"]
    arguments: tuple[Any, ...]


def _displays(settings: RendererSettings) -> Displays:
    scenario, room = read_scenario(settings.scenario) if settings.scenario else (None, None)
    window: Window | InputError
    try:
        window = Window()
    except InputError as error:
        window = error
    virtual = partial(virtual_room, room) if room else None
    percepts = bool(scenario and scenario.percepts)
    return Displays(
        settings, window, lambda: Moment(time.time(), time.monotonic()), virtual, percepts=percepts
    )


def _send(news: SimpleQueue[object], outbox: BinaryIO) -> None:
    while True:
        send(news.get(), outbox)


def _answer(thread: DrawingThread, request: Request) -> object:
    try:
        return getattr(thread, request.method)(*request.arguments)
    except InputError as error:
        return error


def serve(inbox: BinaryIO, outbox: BinaryIO) -> None:
    """Draw until the line goes dead. The settings come first, and then each `Request`."""

    def deliver(shown: Shown) -> None:
        if news.qsize() >= BACKLOG:  # Only what is never sent again.
            shown = Shown(static_transforms=shown.static_transforms)
        if any(vars(shown).values()):
            news.put(shown)

    news: SimpleQueue[object] = SimpleQueue()
    requests = received(inbox)
    if (settings := next(requests, None)) is None:
        return
    try:
        thread = DrawingThread(partial(_displays, settings), deliver)
    except InputError as error:
        send(error, outbox)
        return
    freeze_heap()  # A full collection of all that has been imported would cost several frames.
    trim_heap()
    send(None, outbox)
    Thread(target=_send, args=(news, outbox), daemon=True).start()
    try:
        for request in requests:
            answer = _answer(thread, request)
            if request.method in {"ask", "report"}:
                news.put(answer)
    finally:
        thread.stop()
