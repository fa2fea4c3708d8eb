"""What killed nodes leave in shared memory does the others no harm."""

import os
import sys
import time
from array import array
from pathlib import Path

import numpy as np
import psutil
import pytest
from graphs import needs_ros
from killing import Nodes
from machines import Heard

pytestmark = needs_ros

LISTENER = Path(__file__).parents[1] / "listener.py"
IMAGE_BYTES = {"color": 640 * 480 * 3, "depth": 640 * 480 * 2}
UNREAD_ROUNDS = 150  # Enough for what the dead were sent to fill the segment.
# A node to which the same is done as by a publisher that is still sending to its predecessor.
ROBBED = """
import fnmatch, os, psutil, time
from emotopet.ros.nodes.body_segmentation import BodySegmentation, spin
def rob():
    paths = [file.path for file in psutil.Process().open_files()]
    os.unlink(fnmatch.filter(paths, "/dev/shm/*_port*_el")[0].removesuffix("_el"))
def build():
    node = BodySegmentation()
    {}
    return node
raise SystemExit(spin(build))
"""


def idle(pid):
    threads = Path(f"/proc/{pid}/task").glob("*/status")
    return all("(sleeping)" in thread.read_text() for thread in threads)


def test_images_still_arrive_after_subscribers_of_small_and_large_messages_die(graph, tmp_path):
    from sensor_msgs.msg import Image  # noqa: PLC0415

    publishers = {n: graph.node.create_publisher(Image, n, 1) for n in ("audio", *IMAGE_BYTES)}
    images = {name: Image(data=array("B", bytes(size))) for name, size in IMAGE_BYTES.items()}
    chance = np.random.default_rng(0)

    def send():
        for name, image in images.items():
            publishers[name].publish(image)
            for _ in range(2):
                sound = array("B", bytes(chance.integers(8000, 12000)))
                publishers["audio"].publish(Image(data=sound))

    def listen(*names):
        log = tmp_path / f"{chance.random()}.log"
        log.touch()
        topics = (f"{name}=sensor_msgs/Image" for name in names)
        return graph.start(sys.executable, LISTENER, log, *topics), Heard(log)

    def wait_for(heard, names):
        since = time.monotonic()
        graph.until(lambda: send() or all(heard.first(name, after=since) for name in names))

    graph.environment = dict(os.environ)  # With the profile that the test's own node has.
    _, survivor = listen(*publishers)
    victims = [(names, *listen(*names)) for names in [["audio"], ["audio"], list(IMAGE_BYTES)]]
    for names, _, heard in victims:
        wait_for(heard, names)
    for _, victim, _ in victims:
        graph.until(lambda pid=victim.pid: idle(pid))  # Or it may die with a lock held.
        victim.kill()
        for _ in range(UNREAD_ROUNDS):
            send()
        wait_for(survivor, IMAGE_BYTES)
    assert set(survivor.counts()) == set(publishers)


def test_a_restarted_node_frees_the_segment_of_the_killed_one_and_no_other(graph):
    nodes = Nodes(graph, graph.run_rig("nodes: {body_segmentation: , pet_core: }"))

    def segment(name):
        graph.until(lambda: nodes.reported(name))
        paths = (file.path for file in nodes.process(name).open_files())
        (lock,) = (path for path in paths if path.endswith("_el") and "_port" not in path)
        return Path(lock.removesuffix("_el"))

    segments = segment("body_segmentation"), segment("pet_core")
    assert all(each.exists() for each in segments)
    nodes.end("body_segmentation", psutil.Process.kill)
    assert [each.exists() for each in segments] == [False, True]


@pytest.mark.parametrize(
    "robbery",
    [
        pytest.param("rob()", id="at the start"),
        pytest.param("node.create_timer(1, lambda: (rob(), time.sleep(999)))", id="later, stuck"),
    ],
)
def test_a_node_whose_port_was_deleted_ends_so_that_it_is_started_again(graph, robbery):
    assert graph.until(graph.start(sys.executable, "-c", ROBBED.format(robbery)).poll) == 75
    assert "so body_segmentation would hear nothing" in graph.output
    assert "Traceback" not in graph.output
