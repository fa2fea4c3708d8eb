"""The life of a ROS process: start privately, run until told to stop, and leave quietly."""

import os
import signal
import sys
import time
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import closing, contextmanager
from tempfile import TemporaryFile
from typing import Any

import rclpy
from rclpy.exceptions import InvalidNamespaceException
from rclpy.executors import SingleThreadedExecutor
from rclpy.logging import get_logging_directory
from rclpy.signals import SignalHandlerOptions
from rclpy.validate_namespace import validate_namespace

from emotopet.model.errors import BAD_INPUT_STATUS, InputError
from emotopet.model.heap import freeze_heap, keep_heap, trim_heap
from emotopet.model.timing import Throttle
from emotopet.ros.environment import node_environment
from emotopet.ros.node import PetNode
from emotopet.ros.ports import watching_ports
from emotopet.ros.restarts import DEAF_STATUS
from emotopet.ros.signals import stop_signals
from emotopet.ros.watchdog import ending_if_stuck

IMAGES_BYTES = 16 << 20
TRIMS_HZ = 0.1  # Or each node would hold the most that it has ever needed.
NO_LOG_FILE = ("--ros-args", "--disable-external-lib-logs")


@contextmanager
def ros_context(arguments: Sequence[str]) -> Iterator[None]:
    """Start ROS, and shut it down afterwards."""
    os.environ.update(node_environment(os.environ))
    arguments = [*arguments, *(() if _can_log() else NO_LOG_FILE)]
    try:
        # rclpy's own handlers end the context under a running callback, which then raises.
        rclpy.init(args=arguments, signal_handler_options=SignalHandlerOptions.NO)
    except RuntimeError as error:
        raise InputError(f"ROS refuses its arguments or its variables: {error}") from error
    try:
        with ending_if_stuck():
            yield
    finally:
        rclpy.shutdown()


def remapping(rules: Mapping[str, str]) -> list[str]:
    """Give the arguments that move topics."""
    return ["--ros-args", *(part for rule in rules.items() for part in ("-r", ":=".join(rule)))]


def checked_namespace(given: str) -> str:
    """Give what `--namespace` names in full, or refuse it."""
    namespace = f"/{given.removeprefix('/')}"
    try:
        validate_namespace(namespace)
    except InvalidNamespaceException as error:
        raise InputError(f"--namespace {given!r} is not a valid ROS name.") from error
    return namespace


def spin(build: Callable[[], PetNode[Any]]) -> int:
    """Run one node, and give the process's exit status."""
    # Until it is built there is nothing to tidy, and a download must not hold up Ctrl-C.
    if signal.getsignal(signal.SIGINT) is signal.default_int_handler:
        signal.signal(signal.SIGINT, signal.SIG_DFL)
    try:
        with ros_context(sys.argv):
            with closing(build()) as node, watching_ports(node.get_name()) as deaf:
                stopping = stop_signals()
                _settle_memory()
                executor, trimming = SingleThreadedExecutor(), Throttle(TRIMS_HZ)
                executor.add_node(node)
                while not (stopping or node.finished or deaf.is_set()):
                    executor.spin_once()  # Its reports wake it. A timeout would slow each wake.
                    if trimming.due(time.monotonic()):
                        trim_heap()
            node.destroy_node()
    except InputError as error:
        sys.stderr.write(f"Error: {error}\n")
        return BAD_INPUT_STATUS
    return DEAF_STATUS if deaf.is_set() else 0


def _can_log() -> bool:
    """Say whether ROS could write its log file. Without one, it would refuse to start."""
    try:
        (folder := get_logging_directory()).mkdir(parents=True, exist_ok=True)
        with TemporaryFile(dir=folder, buffering=0) as file:
            file.write(b" ")
    except (OSError, RuntimeError):
        return False
    return True


def _settle_memory() -> None:
    """Spare each message the cost of the allocator, and a reflex that of the collector."""
    keep_heap(IMAGES_BYTES)
    freeze_heap()
