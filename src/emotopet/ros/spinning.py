"""The life of a ROS process: start privately, run until told to stop, and leave quietly."""

import os
import signal
import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from threading import Event
from typing import Any

import rclpy
from rclpy.executors import SingleThreadedExecutor
from rclpy.signals import SignalHandlerOptions

from emotopet.model.errors import BAD_INPUT_STATUS, InputError
from emotopet.ros.environment import node_environment
from emotopet.ros.node import PetNode

WAKE_S = 0.1  # How soon a signal is noticed.


@contextmanager
def ros_context(arguments: Sequence[str]) -> Iterator[Event]:
    """Start ROS, and give an event that Ctrl-C, a hang-up or SIGTERM sets."""
    stopping = Event()
    # rclpy's own handlers end the context under a running callback, which then raises.
    for number in (signal.SIGINT, signal.SIGTERM, signal.SIGHUP):
        signal.signal(number, lambda *_: stopping.set())
    os.environ.update(node_environment(os.environ))
    rclpy.init(args=list(arguments), signal_handler_options=SignalHandlerOptions.NO)
    try:
        yield stopping
    finally:
        rclpy.shutdown()


def spin(build: Callable[[], PetNode[Any]]) -> int:
    """Run one node, and give the process's exit status."""
    with ros_context(sys.argv) as stopping:
        try:
            node = build()
            executor = SingleThreadedExecutor()
            executor.add_node(node)
            while not (stopping.is_set() or node.finished):
                executor.spin_once(timeout_sec=WAKE_S)
        except InputError as error:
            sys.stderr.write(f"Error: {error}\n")
            return BAD_INPUT_STATUS
        node.destroy_node()
    return 0
