"""Starts our nodes as forks of `emotopet run`, which imports their code once for all.

Those imports are most of a node's start, and much of its memory. Nothing here may start ROS, as a
fork has no threads. Importing rclpy starts only LTTng's two, which wait for a tracer.
"""

import multiprocessing
import os
import signal
import sys
from collections.abc import Callable, Mapping
from importlib import import_module

from setproctitle import setproctitle

from emotopet.model.heap import freeze_heap, share_heap
from emotopet.ros.programs import Program
from emotopet.ros.signals import STOP_SIGNALS
from emotopet.wire import topics


class Fork:
    """One life of a node, with the parts of `subprocess.Popen` that we use."""

    def __init__(
        self, node: Program, environment: Mapping[str, str], detach: Callable[[], None]
    ) -> None:
        share_heap()
        main = _import_node(node.executable)
        freeze_heap()  # Or each node's collector would write to, and so copy, the shared pages.
        forking = multiprocessing.get_context("fork")
        self._process = forking.Process(target=_live, args=(main, node, environment, detach))
        # Held back until the node has dropped our handlers, which would swallow them.
        signal.pthread_sigmask(signal.SIG_BLOCK, STOP_SIGNALS)
        try:
            self._process.start()
        finally:
            signal.pthread_sigmask(signal.SIG_UNBLOCK, STOP_SIGNALS)
        self.pid = self._process.pid or 0

    def poll(self) -> int | None:
        """Give its status, if it has ended."""
        return self._process.exitcode

    def wait(self, timeout: float | None = None) -> None:
        """Wait for its end."""
        self._process.join(timeout)

    def send_signal(self, number: int) -> None:
        """Signal it, if it has not ended."""
        if self.poll() is None:
            os.kill(self.pid, number)


def _import_node(executable: str) -> Callable[[], int]:
    from rclpy.type_support import check_for_type_support  # noqa: PLC0415

    from emotopet.ros.messages import message_class  # noqa: PLC0415

    for kind in {kind for channel in topics.ALL for kind in channel.types.values()}:
        check_for_type_support(message_class(kind))
    main: Callable[[], int] = import_module(f"emotopet.ros.nodes.{executable}").main
    return main


def _live(
    main: Callable[[], int],
    node: Program,
    environment: Mapping[str, str],
    detach: Callable[[], None],
) -> None:
    for number in STOP_SIGNALS:
        if callable(signal.getsignal(number)):
            signal.signal(number, signal.SIG_DFL)
    detach()
    signal.pthread_sigmask(signal.SIG_UNBLOCK, STOP_SIGNALS)
    setproctitle(f"{node.name} (emotopet)")
    os.environ.update(environment)  # Only now, as a title is written over the original one.
    sys.argv = [node.executable, "--ros-args", *node.arguments]
    sys.exit(main())
