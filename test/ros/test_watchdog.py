"""A node that is stuck in a library is ended, and one that is busy or paused is not."""

import signal
import sys

from graphs import needs_ros

from emotopet.ros.restarts import Restarts

pytestmark = needs_ros

# It is allowed a second of processor time, and the little that is added for each core.
NODE = """
import itertools, os, signal, time
from emotopet.ros import ports, watchdog
from emotopet.ros.nodes.body_segmentation import BodySegmentation, spin
watchdog.STUCK_S, watchdog.RENEW_S, ports.LOOK_S = 1.0, 0.02, 0.02
def stuck():
    sum(itertools.repeat(0))  # A loop in C, which never lets go of Python's lock.
def busy():
    until = time.process_time() + 2 * (watchdog.STUCK_S + watchdog.RENEW_S * os.cpu_count())
    while time.process_time() < until:
        os.close(os.open(os.devnull, os.O_RDONLY))  # Files come and go as its ports are checked.
def paused():
    os.system("kill -STOP $PPID; sleep 3; kill -CONT $PPID")
def build():
    node = BodySegmentation()
    node.create_timer(0.1, lambda: ({}, setattr(node, "finished", True)))
    return node
raise SystemExit(spin(build))
"""


def status_after(graph, doing):
    node = graph.start(sys.executable, "-c", NODE.format(doing))
    graph.until(lambda: node.poll() is not None)
    return node.returncode


def test_a_stuck_node_says_where_and_is_started_again(graph):
    status = status_after(graph, "stuck()")
    assert status == -signal.SIGPROF
    assert " in stuck\n" in graph.output
    verdict = Restarts("voice", ours=True, final=False).judge(status, lasted_s=100)
    assert verdict.message == "voice was stuck in a loop. Starting it again."


def test_a_busy_or_paused_node_is_left_alone(graph):
    assert status_after(graph, "busy(), paused()") == 0, graph.output
    assert "Traceback" not in graph.output
