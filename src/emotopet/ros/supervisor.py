"""Runs a rig without `ros2 launch`: one process for each node."""

import ctypes
import math
import os
import signal
import subprocess
import sys
import time
from collections.abc import Mapping, Sequence
from contextlib import suppress

import rclpy

from emotopet.model.errors import BAD_INPUT_STATUS
from emotopet.ros.environment import node_environment
from emotopet.ros.health import RollCall
from emotopet.ros.spinning import WAKE_S, ros_context, stop_signals

STOPPING_S = 8.0  # After this, a node that has not stopped is killed.
_PR_SET_PDEATHSIG = 1

Process = subprocess.Popen[bytes]


def supervise(arguments: Mapping[str, Sequence[str]], seconds: float | None) -> int:
    """Run until Ctrl-C, a node's end, or `seconds` after all are up. Give the exit status."""
    stopping = stop_signals()
    processes: dict[str, Process] = {}
    try:
        for name, its_own in arguments.items():
            processes[name] = _start(name, its_own)
        return _watch(processes, math.inf if seconds is None else seconds, stopping)
    finally:
        _stop(list(processes.values()))


def _start(name: str, arguments: Sequence[str]) -> Process:
    def detach() -> None:
        # Ctrl-C is for the supervisor. A node that is still importing would print a traceback.
        signal.signal(signal.SIGINT, signal.SIG_IGN)
        if sys.platform == "linux":  # No node outlives a supervisor that was killed.
            ctypes.CDLL(None).prctl(_PR_SET_PDEATHSIG, signal.SIGTERM)

    return subprocess.Popen(  # noqa: S603
        [sys.executable, "-m", f"emotopet.ros.nodes.{name}", "--ros-args", *arguments],
        env=os.environ | node_environment(os.environ),
        stdin=subprocess.DEVNULL,
        preexec_fn=detach,  # noqa: PLW1509 - ROS has not yet started its threads
    )


def _watch(processes: Mapping[str, Process], seconds: float, stopping: Sequence[int]) -> int:
    with ros_context([]):
        node = rclpy.create_node("emotopet", start_parameter_services=False)
        log, roll = node.get_logger(), RollCall(node, processes)
        log.info(f"Starting {len(processes)} nodes. Ctrl-C stops them.")
        deadline = math.inf
        while not stopping and time.monotonic() < deadline:
            for name, process in processes.items():
                status = process.poll()
                if status == BAD_INPUT_STATUS or (name == "bag_player" and status == 0):
                    return status
                if status is not None and not stopping:
                    log.error(f"{name} ended with status {status}, so the others are stopping.")
                    return 1
            if not roll.missing:
                time.sleep(WAKE_S)
                continue
            rclpy.spin_once(node, timeout_sec=WAKE_S)
            if not roll.missing:
                log.info("All nodes are up.")
                deadline = time.monotonic() + seconds
    return 0


def _stop(processes: Sequence[Process]) -> None:
    for process in processes:
        process.terminate()
    deadline = time.monotonic() + STOPPING_S
    for process in processes:
        with suppress(subprocess.TimeoutExpired):
            process.wait(max(deadline - time.monotonic(), 0))
        process.kill()
        process.wait()
