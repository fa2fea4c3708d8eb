"""The live graph: separate processes, real rclpy and real DDS."""

import ipaddress
import math
import os
import signal

import psutil
import pytest
from commands import EMOTOPET
from graphs import free_port, needs_ros
from reference import documented, running
from ros.operators import Operator
from stories import in_turn

from emotopet.perception.room.saved import room_file
from emotopet.wire import topics

pytestmark = needs_ros

SMALL_RIG = """\
nodes:
  sound_localization:
  pet_core:
    parameters: {name: "No: 1", hunger: 1}
"""


def test_over_dds_the_cat_eats_and_flees_and_ctrl_c_leaves_nothing(graph, bags):
    scenes, things = graph.collect(topics.PETS), graph.collect(topics.THINGS)
    drawn = {
        name: graph.messages("visualization_msgs/MarkerArray", f"viz/{name}")
        for name in ("room", "surfaces", "brightness", "furniture", "pets")
    }
    paths = graph.messages("nav_msgs/Path", "viz/path")
    port = f"dashboard.port={free_port()}"
    run = graph.emotopet(
        "run", "--bag", bags / "cabinet", "--loop", "--set", "pet_core.hunger=0.7", "--set", port
    )
    graph.until(lambda: scenes and scenes[-1] and scenes[-1][0].posture == "cower")
    pets = [pet for scene in scenes for pet in scene]
    assert in_turn(pet.behavior for pet in pets) == ["wander", "eat", "wander", "flee"]
    eating = next(pet for pet in pets if pet.posture == "eat")
    assert math.dist(eating.position, things[-1][0].position) < 0.25
    assert "from the left" in pets[-1].cause
    assert pets[-1].emotion == "afraid"

    graph.until(lambda: all(drawn.values()))
    assert len(drawn["room"][-1].markers[1].points) > 10_000
    assert len(drawn["surfaces"][-1].markers[1].points) > 1000
    assert len({color.r for color in drawn["brightness"][-1].markers[1].colors}) > 10
    assert [marker.text for marker in drawn["furniture"][-1].markers if marker.text] == ["1"]
    graph.until(lambda: any("afraid" in m.text for pet in drawn["pets"] for m in pet.markers))
    assert max(len(path.poses) for path in paths) > 1

    idle = {"clock", "annotations", "sim/figures"}  # No node of this rig uses them.
    assert running(graph.node) == {
        name: kind for name, kind in documented().items() if name not in idle
    }

    nodes = psutil.Process(run.pid).children()
    assert len(nodes) == 11
    # Any thread but LTTng's two sleeping ones could hold a lock that a fork needs.
    assert psutil.Process(run.pid).num_threads() <= 3
    assert not psutil.Process(run.pid).net_connections("inet")
    bound = {socket.laddr.ip for node in nodes for socket in node.net_connections("inet")}
    assert all(ipaddress.ip_address(address).is_loopback for address in bound), bound
    assert graph.interrupt(run) == (0, [])
    assert "Traceback" not in graph.output
    assert not room_file("").exists()


@pytest.mark.parametrize("started", [3, pytest.param(11, marks=pytest.mark.long)])
def test_ctrl_c_while_the_nodes_are_still_starting_leaves_nothing(graph, started):
    run = graph.emotopet("demo", "--no-browser", "--port", free_port())
    graph.until(lambda: len(psutil.Process(run.pid).children()) >= started)
    assert graph.interrupt(run) == (0, [])
    assert "Traceback" not in graph.output


def test_a_rig_has_its_settings_outlasts_a_hang_up_under_nohup_and_dies_with_its_command(
    graph, tmp_path
):
    (tmp_path / "rig.yaml").write_text(SMALL_RIG)
    run = graph.start("nohup", EMOTOPET, "run", tmp_path / "rig.yaml")
    graph.until(lambda: "All nodes are up" in graph.output)
    nodes = psutil.Process(run.pid).children()
    os.killpg(run.pid, signal.SIGHUP)
    settings = list(map(Operator(graph).get, ("name", "hunger", "species")))
    assert settings == ["No: 1", 1.0, "cat"]
    for _ in range(4):
        graph.reports.until(sound_localization="Nothing is arriving on /mic/audio.", pet_core="")
    assert run.poll() is None
    assert "Starting it again" not in graph.output

    run.kill()
    graph.until(lambda: not any(n.is_running() and n.status() != "zombie" for n in nodes))
    assert len(nodes) == 2


def test_a_node_that_refuses_its_settings_stops_the_run(graph):
    rig = "nodes: {pet_core: , marker_tracking: {parameters: {dictionary: DICT_4X4}}}"
    assert graph.run_rig(rig).wait(200) == 2
    assert "Did you mean DICT_4X4_50?" in graph.output
    assert "Traceback" not in graph.output


def test_a_node_run_alone_refuses_a_misspelt_parameter(graph):
    node = graph.start_node(
        "pet_core", "-p", "hunger:=1", "-p", "emotion_model:=off", "-p", "nme:=A"
    )
    assert node.wait(200) == 2
    assert "pet_core.nme is unknown. Did you mean name?" in graph.output


def test_a_node_run_alone_refuses_an_argument_that_ros_does_not_know(graph):
    assert graph.start_node("body_segmentation", "--param-file").wait(200) == 2
    assert "ROS refuses its arguments" in graph.output
    assert "Traceback" not in graph.output
