"""The displays, in a process of their own.

In one interpreter, each callback would hold up the submit loop for as long as it ran.
"""

import multiprocessing
import os
from collections.abc import Callable, Collection
from contextlib import suppress
from operator import methodcaller
from queue import SimpleQueue
from threading import Thread
from typing import Any, BinaryIO

from setproctitle import setproctitle

from emotopet.lab.drawing_server import Request, serve
from emotopet.lab.lines import line, received, send
from emotopet.model.settings import RendererSettings
from emotopet.model.showing import DisplayReport, Shown
from emotopet.render.opengl import draw_on_one_thread

CLOSING_S = 4.0


class DrawingProcess:
    """A fork, which shares the memory of all that has been imported. Make it before ROS starts."""

    def __init__(self) -> None:
        (inbox, self._outbox), (self._news, theirs) = line(), line()
        forking = multiprocessing.get_context("fork")
        self._process = forking.Process(target=self._live, args=(inbox, theirs))
        self._process.start()
        inbox.close()
        theirs.close()
        self._answers: SimpleQueue[Any] = SimpleQueue()
        self._listener: Thread | None = None

    def start(self, settings: RendererSettings, deliver: Callable[[Shown], None]) -> None:
        """Open the displays. What they show is handed to `deliver`, on another thread."""
        self._listener = Thread(target=self._listen, args=(deliver,), daemon=True)
        self._listener.start()
        self._ask(settings)

    def post(self, method: str, *arguments: object) -> None:
        """Have a method of `Displays` called before the next frame."""
        send(Request("post", (methodcaller(method, *arguments),)), self._outbox)

    def offer(self, kind: str, method: str, *arguments: object) -> None:
        """Do the same, unless a newer call of this kind comes before that frame."""
        send(Request("offer", (kind, methodcaller(method, *arguments))), self._outbox)

    def change(self, **changes: object) -> None:
        """Change some settings, or raise the reason that they cannot be met."""
        self._ask(Request("ask", (methodcaller("change", **changes),)))

    def report(self, wanted: Collection[str]) -> DisplayReport:
        """Name the views that somebody is waiting for, and learn how things stand."""
        report: DisplayReport = self._ask(Request("report", (wanted,)))
        return report

    def close(self) -> None:
        """Let go of the headset, and end."""
        with suppress(BrokenPipeError):
            self._outbox.close()
        self._process.join(CLOSING_S)
        self._process.kill()
        if self._listener:
            self._listener.join()

    def _live(self, inbox: BinaryIO, outbox: BinaryIO) -> None:
        # No signal from the terminal reaches it. It ends when the line does, however that ends.
        os.setsid()
        self._outbox.close()
        self._news.close()
        setproctitle("drawing (emotopet)")
        draw_on_one_thread(os.environ)
        serve(inbox, outbox)

    def _ask(self, request: object) -> Any:  # noqa: ANN401
        send(request, self._outbox)
        if isinstance(answer := self._answers.get(), Exception):
            raise answer
        return answer

    def _listen(self, deliver: Callable[[Shown], None]) -> None:
        try:
            for message in received(self._news):
                (deliver if isinstance(message, Shown) else self._answers.put)(message)
        finally:
            self._answers.put(RuntimeError("The process that draws has ended."))
