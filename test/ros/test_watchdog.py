"""A node that is stuck in a library is ended, and one that is busy or paused is not."""

import sys

from graphs import needs_ros

pytestmark = needs_ros

# It is allowed a second of processor time, and the little that is added for each core.
HASTY = """
import itertools, os, time
from emotopet.ros import ports, watchdog
from emotopet.ros.nodes import body_segmentation
watchdog.STUCK_S, watchdog.RENEW_S, ports.LOOK_S = 1.0, 0.02, 0.02
"""
STUCK_ONCE = """
from emotopet.cli.main import main
from emotopet.ros.environment import first_time
def stuck(node):
    if first_time("stuck"):
        sum(itertools.repeat(0))  # A loop in C, which never lets go of Python's lock.
    return "It is back."
body_segmentation.BodySegmentation.problem = stuck
raise SystemExit(main())
"""
BUSY_THEN_PAUSED = """
def work():
    until = time.process_time() + 2 * (watchdog.STUCK_S + watchdog.RENEW_S * os.cpu_count())
    while time.process_time() < until:
        os.close(os.open(os.devnull, os.O_RDONLY))  # Files come and go as its ports are checked.
    os.system("kill -STOP $PPID; sleep 3; kill -CONT $PPID")
def build():
    node = body_segmentation.BodySegmentation()
    node.create_timer(0.1, lambda: (work(), setattr(node, "finished", True)))
    return node
raise SystemExit(body_segmentation.spin(build))
"""


def test_a_stuck_node_says_where_and_is_started_again(graph, tmp_path):
    (rig := tmp_path / "rig.yaml").write_text("nodes: {body_segmentation: }")
    graph.start(sys.executable, "-c", HASTY + STUCK_ONCE, "run", rig)
    graph.reports.until(body_segmentation="It is back.")
    assert " in stuck\n" in graph.output
    assert "body_segmentation was stuck in a loop. Starting it again." in graph.output


def test_a_busy_or_paused_node_is_left_alone(graph):
    node = graph.start(sys.executable, "-c", HASTY + BUSY_THEN_PAUSED)
    graph.until(lambda: node.poll() is not None)
    assert node.returncode == 0, graph.output
    assert "Traceback" not in graph.output
