import re
import subprocess
import sys
import time
from contextlib import contextmanager

import pytest
from commands import EMOTOPET, called, emotopet, trace

from emotopet.lab.bags import Bag
from emotopet.lab.recording import BagWriter
from emotopet.lab.rigs import RigChoice

SHORT = """\
room: living_room
seconds: 3
script:
  - {at: 2, bang: door}
"""


@pytest.fixture(scope="module")
def recorded(tmp_path_factory):
    folder = tmp_path_factory.mktemp("recorded")
    (folder / "short.yaml").write_text(SHORT)
    called("simulate", "short.yaml", "--out", "out", "--record", "bag", cwd=folder)
    return folder


@pytest.mark.long
def test_an_afternoon_shows_all_ten_behaviours_through_the_simulated_sensors(tmp_path):
    emotopet("simulate", "afternoon", "--out", tmp_path)
    pets = trace(tmp_path, "pet")
    assert {pet["behavior"] for pet in pets} >= {
        "flee", "beg", "sleep", "eat", "rest", "groom", "play_jump", "wander", "answer", "approach",
    }  # fmt: skip
    assert all(re.search(r'\d|"', pet["cause"]) for pet in pets)
    assert all(pet["behavior"] == max(pet["bids"], key=pet["bids"].get) for pet in pets)
    assert {line["kind"] for line in trace(tmp_path)} == {
        "room", "furniture", "person", "sound", "speech", "marker", "pet",
    }  # fmt: skip


def test_a_recorded_simulation_replays_to_the_same_trace(recorded, tmp_path):
    called("replay", recorded / "bag", "--out", tmp_path)
    assert trace(tmp_path) == trace(recorded / "out")
    assert trace(tmp_path, "pet")[-1]["behavior"] == "flee"


@pytest.mark.long
def test_a_bag_with_other_topic_names_is_read_with_or_without_remap(recorded, tmp_path):
    ours = ("camera/depth/image_raw", "camera/color/image_raw", "mic/audio")
    remap = [part for name in ours for part in ("--remap", f"{name}:=/robot/{name}")]
    bag = tmp_path / "bag"
    called("simulate", recorded / "short.yaml", "--out", tmp_path / "a", "--record", bag, *remap)
    called("replay", bag, "--out", tmp_path / "c")
    called("replay", bag, "--out", tmp_path / "b", *remap)
    assert trace(tmp_path / "c") == trace(tmp_path / "b")
    assert trace(tmp_path / "b", "pet")[-1]["behavior"] == "flee"


def test_depth_and_colour_may_share_one_camera_info(bags, tmp_path):
    rules = {"camera/depth/image_raw": "k/depth", "camera/color/image_raw": "k/color"}
    rig = RigChoice("lab", remappings=[":=".join(rule) for rule in rules.items()]).resolve()
    with Bag(bags / "cabinet", {}) as bag, BagWriter(tmp_path / "bag", rig.remappings) as writer:
        for record in bag.records(start=4.5, end=6.5):
            writer.write(record)
    remap = [part for rule in rules.items() for part in ("--remap", ":=".join(rule))]
    called("replay", tmp_path / "bag", "--out", tmp_path, *remap)
    assert trace(tmp_path, "marker")
    assert trace(tmp_path, "pet")


def test_a_rerun_leaves_no_stale_video_and_a_refused_run_no_bag(recorded, tmp_path):
    (tmp_path / "view.mp4").write_text("old")
    called("replay", recorded / "bag", "--out", tmp_path)
    assert not (tmp_path / "view.mp4").exists()
    bad = ("--set", "marker_tracking.dictionary=x", "--record", tmp_path / "bag")
    called("simulate", recorded / "short.yaml", "--out", tmp_path, *bad, status=2)
    assert not (tmp_path / "bag").exists()


@contextmanager
def running_until_killed(out):
    (scenario := out.with_name("long.yaml")).write_text("{room: living_room, seconds: 3600}")
    with subprocess.Popen([EMOTOPET, "simulate", scenario, "--out", out]) as process:
        try:
            while not (out / "unfinished/trace.jsonl").exists():
                assert process.poll() is None
                time.sleep(0.05)
            yield
        finally:
            process.kill()


def test_a_second_run_into_a_folder_is_refused_and_leaves_the_first_alone(recorded, tmp_path):
    with running_until_killed(out := tmp_path / "out"):
        refused = called("replay", recorded / "bag", "--out", out, status=2)
        assert f"Another run is writing to {out}" in refused.stderr
        assert list(out.rglob("trace.jsonl")) == [out / "unfinished/trace.jsonl"]


def test_what_a_killed_run_left_is_cleared_by_the_next(recorded, tmp_path):
    with running_until_killed(out := tmp_path / "out"):
        (out / "unfinished/view.mp4").write_text("half")
    called("replay", recorded / "bag", "--out", out)
    assert {path.name for path in out.iterdir()} == {"run.json", "trace.jsonl"}
    assert trace(out) == trace(recorded / "out")


def test_a_wrong_microphone_geometry_is_named_and_the_rest_is_written(recorded, tmp_path):
    geometry = "sound_localization.microphones=[0, 0.1, 0, 0, -0.1, 0]"
    done = called("replay", recorded / "bag", "--out", tmp_path, "--set", geometry, status=2)
    assert "sound_localization.microphones" in done.stderr
    assert trace(tmp_path, "pet")


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("replay nowhere --out out", "no bag at nowhere"),
        ("replay short.yaml --out out", "not a bag"),
        ("replay out --out out", "not a bag"),
        ("replay bag --out short.yaml/out", "Not a directory"),
        ("replay bag --out out --set pet_core.hungr=1", "Did you mean hunger"),
        ("replay bag --out out --set marker_tracking.dictionary=x", "marker_tracking.dictionary"),
        ("replay bag --out out --seed -1", "seed"),
        ("replay bag --out out --remap mic/audio:=/sound", "no sound of the type"),
        ("simulate afternon --out out", "Did you mean afternoon"),
        ("simulate short.yaml --out out --record bag", "exists already"),
        ("run --loop", "needs --bag"),
        ("run --bag nowhere", "no bag at nowhere"),
        ("run labb", "Did you mean lab"),
    ],
)
def test_bad_input_is_named_and_an_earlier_run_is_kept(recorded, arguments, cause):
    before = (recorded / "out/trace.jsonl").read_bytes()
    assert cause in called(*arguments.split(), status=2, cwd=recorded).stderr
    assert (recorded / "out/trace.jsonl").read_bytes() == before


def test_without_ros_replay_works_and_live_commands_say_what_is_missing(recorded, tmp_path):
    def without_ros(*arguments):
        code = (
            "import sys; sys.modules.update(dict.fromkeys(['rclpy', 'emotopet.msg', 'std_msgs']));"
            "from emotopet.cli.main import main; sys.exit(main())"
        )
        command = [sys.executable, "-c", code, *arguments]
        return subprocess.run(command, capture_output=True, text=True, check=False)

    assert without_ros("replay", recorded / "bag", "--out", tmp_path).returncode == 0
    refusal = without_ros("demo")
    assert refusal.returncode == 2
    assert "rclpy is missing" in refusal.stderr
