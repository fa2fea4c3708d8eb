"""A node that ends comes back, and the others carry on."""

import json
import shutil
import socket

import numpy as np
import psutil
import pytest
from cameras import depth_camera
from graphs import free_port, needs_ros
from killing import Nodes
from rooms import CAMERA, aimed, depth_of
from visits import LOUNGE, near
from workspaces import add_package

from emotopet.model.furniture import Naming
from emotopet.perception.room.saved import read_memory, room_file
from emotopet.ros.restarts import PAUSES_S, SETTLED_S, Restarts
from emotopet.space.frames import Frames
from emotopet.wire import topics

pytestmark = needs_ros

BUSY = ["simulator", "body_segmentation", "reconstruction", "sound_localization", "pet_core"]


def test_a_node_that_has_settled_is_always_started_again_at_once():
    restarts = Restarts("voice", ours=True, final=False)
    assert {restarts.judge(1, SETTLED_S).pause_s for _ in range(2 * len(PAUSES_S))} == {0}


@pytest.mark.parametrize("status", [-9, -15, 0, 75])
def test_a_node_that_is_killed_twenty_times_is_not_left_off_but_one_that_crashes_is(status):
    killed, crashing = (Restarts("voice", ours=True, final=False) for _ in range(2))
    assert {killed.judge(status, 2.0).pause_s for _ in range(20)} == {0}
    assert [crashing.judge(-11, 2.0).pause_s for _ in range(6)] == [*PAUSES_S, None]


@pytest.mark.parametrize(("ours", "ends"), [(True, [-9, 2]), (False, [2])])
def test_status_2_stops_the_rig_only_in_the_first_life_of_a_node_of_ours(ours, ends):
    restarts = Restarts("node", ours=ours, final=False)
    assert [restarts.judge(status, 1.0).status for status in ends] == [None] * len(ends)
    assert Restarts("node", ours=True, final=False).judge(2, 1.0).status == 2


def test_a_killed_reconstruction_keeps_world_and_names_though_it_saves_no_room(graph, tmp_path):
    from emotopet.ros.node import Outlet  # noqa: PLC0415

    furniture, edges = graph.collect(topics.FURNITURE), graph.collect(topics.TF_STATIC)
    show, namings = depth_camera(graph), Outlet(graph.node, topics.NAMINGS)
    graph.environment["TMPDIR"] = str(tmp_path)
    run = graph.run_rig("nodes: {reconstruction: {parameters: {save: false}}}")
    nodes = Nodes(graph, run)

    def camera():
        frames = Frames()
        frames.add(graph.until(lambda: edges)[-1])
        return frames.camera_to_world("camera")

    show(depth_of(*LOUNGE))
    graph.until(lambda: furniture and len(furniture[-1]) == 3 and namings.subscribed)
    assert near(camera(), CAMERA)
    namings.publish(Naming(1, "sofa"))
    graph.until(lambda: furniture[-1][0].name == "sofa")

    # A new `world` would lie under the camera, wherever that is.
    elsewhere = aimed((0.1, 0.1, 1.4), heading=-5, pitch=30)
    (folder,) = tmp_path.glob("emotopet-*")
    nodes.process("reconstruction").kill()
    show(depth_of(*LOUNGE, camera=elsewhere))
    furniture.clear()
    edges.clear()
    assert near(camera(), elsewhere)
    assert [piece.name for piece in graph.until(lambda: furniture)[-1]] == ["sofa", "", ""]
    assert graph.interrupt(run) == (0, [])
    assert not folder.exists()
    assert not room_file("").exists()


def test_the_page_comes_back_on_its_port_and_opens_no_second_tab(graph, tmp_path):
    port, tabs, browser = free_port(), tmp_path / "tabs", tmp_path / "browser"
    browser.write_text(f'#!/bin/sh\necho "$1" >> {tabs}\n')
    browser.chmod(0o755)
    graph.environment["BROWSER"] = str(browser)
    page = f"nodes: {{dashboard: {{parameters: {{port: {port}, browser: true}}}}}}"
    nodes = Nodes(graph, graph.run_rig(page))
    graph.until(tabs.exists)
    with socket.create_connection(("127.0.0.1", port)):
        nodes.end("dashboard", psutil.Process.kill)
        nodes.end("dashboard", psutil.Process.terminate)
    assert graph.output.count(f"The pet is at http://127.0.0.1:{port}") == 3
    assert tabs.read_text().split() == [f"http://127.0.0.1:{port}"]


@pytest.mark.long
def test_the_renderer_and_the_process_that_draws_come_back_together(graph):
    nodes = Nodes(graph, graph.run_rig("nodes: {hmd_renderer: }"))
    graph.until(lambda: "All nodes are up" in graph.output)
    (drawing,) = nodes.process("hmd_renderer").children()
    nodes.end("hmd_renderer", psutil.Process.kill)
    graph.until(lambda: not drawing.is_running() or drawing.status() == "zombie")
    nodes.end("hmd_renderer", lambda node: node.children()[0].kill())
    assert len(nodes.process("hmd_renderer").children()) == 1


def test_a_node_that_keeps_crashing_is_left_off_and_the_rest_carry_on(graph, tmp_path):
    add_package(graph.environment, tmp_path, "theirs", programs={"crash": shutil.which("false")})
    rig = "nodes: {pet_core: , crasher: {package: theirs, executable: crash}}"
    run = graph.run_rig(rig)
    reports = graph.messages("diagnostic_msgs/DiagnosticArray", "/diagnostics")
    graph.until(lambda: "so it is left off" in graph.output)
    assert graph.output.count("crasher ended with status 1") == len(PAUSES_S) + 1
    reports.clear()
    graph.until(lambda: reports)
    assert graph.interrupt(run) == (1, [])


@pytest.mark.long
def test_each_node_of_the_demo_is_killed_in_turn_and_the_pet_carries_on(graph):
    scenes = graph.collect(topics.PETS)
    run = graph.emotopet("demo", "--no-browser", "--port", free_port())
    nodes = Nodes(graph, run)
    graph.until(lambda: "All nodes are up" in graph.output and scenes and scenes[-1])
    for name in (everyone := nodes.everyone()):
        others = {other: node for other, node in nodes.everyone().items() if other != name}
        nodes.end(name, psutil.Process.kill)
        scenes.clear()
        graph.until(lambda: scenes and scenes[-1])
        assert all(node.is_running() for node in others.values()), name
    assert len(everyone) == 11
    assert graph.interrupt(run) == (0, [])
    assert "Traceback" not in graph.output


@pytest.mark.long
@pytest.mark.parametrize("victims", [["pet_core"], ["body_segmentation"], BUSY])
def test_after_twenty_kills_at_random_the_same_pet_lives_and_every_node_hears(
    graph, tmp_path, victims
):
    pets, reports = graph.collect(topics.PETS), graph.reports
    rig, room = json.dumps({"nodes": dict.fromkeys(BUSY)}), tmp_path / "room.zip"
    run = graph.run_rig(rig, "--set", "pet_core.name=Miso", "--set", f"reconstruction.file={room}")
    nodes, chance, lived_s = Nodes(graph, run), np.random.default_rng(0), 0
    graph.until(lambda: any(pets) and room.exists())
    for _ in range(20):
        graph.listen_for(chance.uniform(0, 5))
        nodes.kill(str(chance.choice(victims)))
        (file,) = (tmp_path / "data/emotopet/pets").glob("*.json")
        lived_s, before = json.loads(file.read_text())["lived_s"], lived_s
        assert lived_s >= before - 1  # A restart goes on from a note a moment older.
        assert len(read_memory(room).rooms) == 1
    graph.listen_for(4)  # Only then would silence be reported.
    reports.until(**dict.fromkeys(BUSY[:-1], "OK"), pet_core="Nothing is arriving on /markers.")
    pets.clear()
    assert graph.until(lambda: pets and pets[-1])[0].name == "Miso"
    assert graph.interrupt(run) == (0, [])
    assert "Traceback" not in graph.output


@pytest.mark.long
def test_after_each_of_ten_stalls_a_node_hears_again(graph):
    pets, reports = graph.collect(topics.PETS), graph.reports
    run = graph.run_rig(json.dumps({"nodes": dict.fromkeys(BUSY)}), "--set", "simulator.rate=30")
    nodes, chance = Nodes(graph, run), np.random.default_rng(0)
    graph.until(lambda: any(pets))
    for _ in range(10):
        (node := nodes.process("pet_core")).suspend()
        graph.listen_for(chance.uniform(2.5, 4))
        node.resume()
        graph.listen_for(4)  # Only then would silence be reported.
        reports.until(pet_core="Nothing is arriving on /markers.")
    assert graph.interrupt(run) == (0, [])
