"""The live graph on a machine that is short of something, in namespaces of the test's own."""

import json
import re
import shlex
import shutil
import subprocess
from contextlib import suppress
from pathlib import Path

import pytest
from cameras import depth_camera
from commands import EMOTOPET
from graphs import free_domain, free_port, needs_ros
from rooms import depth_of
from visits import LOUNGE

from emotopet.model.furniture import Naming
from emotopet.perception.room.saved import read_memory, room_file
from emotopet.wire import topics

pytestmark = needs_ros

UNSHARE = ("unshare", "--map-root-user", "--mount")
KEEPING = "nodes: {reconstruction: , pet_core: {parameters: {name: Miso}}}"
# A pet's first decision shows that the simulator's depth images have become a room.
SEEING = """
nodes: {simulator: , body_segmentation: , reconstruction: , pet_core: {parameters: {name: Miso}}}
"""
DEMO = "{extends: demo, nodes: {pet_core: {parameters: {name: Miso}}}}"
DECIDED = "pet_core: Miso: "


@pytest.fixture
def run_after(graph, tmp_path):
    """Give a function that runs a rig once some shell commands have set its machine up."""
    if not shutil.which(UNSHARE[0]) or subprocess.call([*UNSHARE, "--net", "true"]):
        pytest.skip("this user may not make namespaces")

    def run(setting_up, rig, *options, **variables):
        (tmp_path / "rig.yaml").write_text(rig)
        shell = ["sh", "-ec", f'cd {shlex.quote(str(tmp_path))}; {setting_up}; exec "$@"', "sh"]
        return graph.start(*UNSHARE, *options, *shell, EMOTOPET, "run", "rig.yaml", **variables)

    return run


def test_on_a_full_disk_the_pet_lives_on_and_on_a_read_only_one_nothing_is_lost(
    graph, run_after, tmp_path
):
    from emotopet.ros.node import Outlet  # noqa: PLC0415

    home, pets, furniture = tmp_path / "home", *map(graph.collect, (topics.PETS, topics.FURNITURE))
    reports, namings = graph.reports, Outlet(graph.node, topics.NAMINGS)
    depth_camera(graph)(depth_of(*LOUNGE))
    home.mkdir()
    places = {"HOME": str(home), "XDG_DATA_HOME": f"{home}/data", "ROS_LOG_DIR": f"{home}/log"}
    run = run_after("mount -t tmpfs -o size=4m none home", KEEPING, TMPDIR=str(home), **places)
    disk = Path(f"/proc/{run.pid}/root{home}")
    pet, room = disk / "data/emotopet/pets/pet-1.json", disk / "data/emotopet" / room_file("").name
    graph.until(lambda: any(pets) and room.exists() and read_memory(room).furniture())

    def lived_s():
        return json.loads(pet.read_text())["lived_s"]

    def fill():
        with suppress(OSError), (disk / "filling").open("ab", buffering=0) as filling:
            while True:
                filling.write(bytes(1 << 16))

    filling = graph.node.create_timer(0.05, fill)  # Each file that is replaced frees a little.
    fill()
    namings.publish(Naming(1, "sofa"))
    reports.until(pet_core="No space left", reconstruction="No space left")
    filling.cancel()
    pets.clear()
    graph.until(lambda: any(pets))
    before = lived_s()
    assert read_memory(room).furniture()

    (disk / "filling").unlink()
    graph.until(lambda: lived_s() > before and read_memory(room).furniture()[0].name == "sofa")
    shutil.copytree(disk / "data", home / "data", ignore=shutil.ignore_patterns("*.draft", ".*"))
    assert graph.interrupt(run) == (0, [])

    saved = {file: file.read_bytes() for file in home.rglob("*") if file.is_file()}
    read_only = "mount --bind -o ro home home"
    assert run_after(read_only, "nodes: {pet_core: }", **places).wait(200) == 2
    assert re.search(r"Read-only file system.* pet_core.save to false", graph.output)
    pets.clear()
    furniture.clear()
    run = run_after(read_only, KEEPING.replace("name: Miso", "save: false"), **places)
    graph.until(lambda: any(pets) and furniture and furniture[-1][0].name == "sofa")
    assert graph.interrupt(run) == (0, [])
    assert saved == {file: file.read_bytes() for file in saved}
    assert "Traceback" not in graph.output


def test_with_no_network_and_little_shared_memory_the_pet_lives_and_says_so(graph, run_after):
    run = run_after("ip link set lo up; mount -t tmpfs -o size=4m none /dev/shm", SEEING, "--net")
    graph.until(lambda: DECIDED in graph.output and "pet_core: /dev/shm has" in graph.output)
    assert graph.interrupt(run) == (0, [])
    assert "Starting it again" not in graph.output


@pytest.mark.long
@pytest.mark.parametrize("size", ["4m", "64m"])
def test_the_whole_demo_lives_with_no_network_and_little_shared_memory(graph, run_after, size):
    run = run_after(
        f"ip link set lo up; mount -t tmpfs -o size={size} none /dev/shm", DEMO, "--net"
    )
    graph.until(lambda: all(w in graph.output for w in (DECIDED, ": /dev/shm has", "nodes are up")))
    assert graph.interrupt(run) == (0, [])
    assert "Starting it again" not in graph.output


@pytest.mark.long
@pytest.mark.parametrize(
    "fault",
    ["mount --bind -o ro home home", "mount -t tmpfs -o size=4k none home; echo > home/all"],
    ids=["read-only", "full"],
)
def test_the_whole_demo_lives_unsaved_in_a_home_with_no_room_even_for_caches(
    graph, run_after, tmp_path, fault
):
    (home := tmp_path / "home").mkdir()
    places = dict.fromkeys(("HOME", "XDG_DATA_HOME", "XDG_CACHE_HOME", "ROS_LOG_DIR"), str(home))
    views = graph.collect(topics.VIEW)
    rig = DEMO.replace(
        "Miso}}", f"Miso, save: false}}}}, dashboard: {{parameters: {{port: {free_port()}}}}}"
    )
    run = run_after(fault, rig, HF_HUB_OFFLINE="1", **places)
    graph.until(lambda: DECIDED in graph.output and "All nodes are up" in graph.output)
    views.clear()
    graph.until(lambda: views)
    assert graph.interrupt(run) == (0, [])
    assert "Traceback" not in graph.output


@pytest.mark.long
def test_with_no_network_and_no_speech_model_the_pet_lives_and_says_so(graph, run_after, tmp_path):
    run = run_after("ip link set lo up", DEMO, "--net", XDG_CACHE_HOME=str(tmp_path / "empty"))
    graph.until(lambda: DECIDED in graph.output and "Cannot download the speech" in graph.output)
    assert graph.interrupt(run) == (0, [])
    assert "Starting it again" not in graph.output


def test_without_loopback_it_says_how_to_bring_that_up(graph, run_after):
    assert run_after("true", SEEING, "--net").wait(200) == 2
    assert "sudo ip link set lo up" in graph.output


def test_a_second_rig_is_refused_in_the_same_domain_and_lives_apart_in_another(graph, tmp_path):
    rig, ours = KEEPING, graph.environment["ROS_DOMAIN_ID"]
    names, first = graph.collect(topics.PET_NAMES), graph.run_rig(rig)
    graph.until(lambda: names and "All nodes are up" in graph.output)
    assert graph.run_rig(rig).wait(200) == 2
    assert f" is running already on this machine, in ROS domain {ours}" in graph.output

    with free_domain() as domain:
        graph.environment["ROS_DOMAIN_ID"] = str(domain)
        second = graph.run_rig(rig.replace("Miso", "Mochi"))
        graph.until(lambda: graph.output.count("All nodes are up") == 2)
        graph.until(lambda: "Another rig is using the saved room" in graph.output)
        graph.reports.until(pet_core="", reconstruction="")
        assert "Another rig" not in graph.reports["reconstruction"]
        assert graph.node.count_publishers(topics.PETS.name) == 1
        assert [graph.interrupt(run) for run in (first, second)] == [(0, [])] * 2
    assert {name for heard in names for name in heard} == {"Miso"}
    saved = (tmp_path / "data/emotopet/pets").glob("*.json")
    assert {json.loads(file.read_text())["name"] for file in saved} == {"Miso", "Mochi"}
    assert "Traceback" not in graph.output
