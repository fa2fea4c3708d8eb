import cv2
import numpy as np
import pypdfium2
import pytest
from commands import called
from graphs import needs_ros
from lab.calibration.studio import headset_errors, tracked_sitting
from stereo_rigs import HEIGHT, WIDTH, calibration

from emotopet.lab.calibration.board import board_for
from emotopet.lab.calibration.sightings import BoardFinder
from emotopet.lab.recording import BagWriter
from emotopet.lab.rigs import read_rig
from emotopet.model.sensors import ColorFrame, Lens
from emotopet.wire import topics
from emotopet.wire.calibration import read_calibration

MINE = "# Mine.\nextends: headset\nremappings:\n  hmd/left/image_raw: eye/image  # Odd.\n"
PX_PER_MM = 3


@pytest.fixture
def rig(tmp_path):
    (path := tmp_path / "rig.yaml").write_text(MINE)
    return path


def bag_of(records, rig):
    with BagWriter(path := rig.with_name("bag"), read_rig(str(rig)).remappings) as bag:
        for record in records:
            bag.write(record)
    return path


def assert_calibrated(rig):
    saved = {"hmd_renderer": dict(read_rig(str(rig)).nodes["hmd_renderer"])}
    mm, degrees = headset_errors(tracked_sitting()[0], saved)["depth camera"]
    assert mm < 5
    assert degrees < 0.5
    assert rig.read_text().startswith(MINE)


@pytest.mark.parametrize("paper", ["Letter", "a2"])
def test_the_board_prints_at_the_size_that_its_ids_stand_for(paper, tmp_path):
    called("calibrate", "board", "--paper", paper, cwd=tmp_path)
    with pypdfium2.PdfDocument(tmp_path / "board.pdf") as pdf:
        grey = np.array(pdf[0].render(PX_PER_MM * 25.4 / 72, grayscale=True).to_numpy()).squeeze()
    # A camera with this focal length would see the page so from 1 m.
    lens = Lens(*grey.shape[::-1], 1000 * PX_PER_MM, 1000 * PX_PER_MM, 0, 0)
    seen = BoardFinder().find(ColorFrame(0, "", lens, cv2.cvtColor(grey, cv2.COLOR_GRAY2RGB)))
    assert seen.board == board_for(paper)[0]
    on_page = (seen.sights - seen.sights.mean(axis=0)) * (1, -1)
    assert on_page == pytest.approx(seen.board.corners[:, :2], abs=seen.board.size / 150)
    assert seen.sights.min() > 0.01  # A white margin that a printer cannot cut into.


def test_a_bag_calibrates_the_headset_unless_the_result_is_poor(rig):
    command = "calibrate", "headset", "--rig", rig, "--bag", bag_of(tracked_sitting()[1], rig)
    refused = called(*command, "--seconds", 2, status=2, cwd=rig.parent)
    assert "too few" in refused.stderr
    refused = called(*command, "--tolerance", 0.01, status=2, cwd=rig.parent)
    assert "Nothing was saved" in refused.stderr
    assert (rig.read_text(), list(rig.parent.glob("rig.*"))) == (MINE, [rig])

    done = called(*command, cwd=rig.parent)
    assert " mm and " in done.stdout
    assert cv2.imread(str(rig.with_name("calibration.png"))).std() > 20
    assert_calibrated(rig)


@needs_ros
@pytest.mark.long
def test_a_running_graph_calibrates_the_headset_with_guidance(graph, rig):
    """Each pose is held until the command has taken it, as its user would."""
    from emotopet.ros.messages import make, message_class, offered  # noqa: PLC0415

    records = [r for r in tracked_sitting()[1] if r.channel is not topics.TF_STATIC]
    poses = [records[n : n + 5] for n in range(0, len(records), 10)]
    names = read_rig(str(rig)).remappings
    publishers = {
        name: graph.node.create_publisher(
            message_class(kind),
            name if name.startswith("/") else f"/lab/{names.get(name, name)}",
            offered(record.channel.delivery),
        )
        for record in poses[0]
        for name, kind in record.channel.types.items()
    }

    def hold():
        for record in poses[min(graph.output.count("\aView"), len(poses) - 1)]:
            for name, message in record.channel.messages(make, record.value, 0):
                publishers[name].publish(message)

    overlay = rig.with_name("overlay.png")
    command = graph.emotopet(
        "calibrate", "headset", "--rig", rig, "--namespace", "lab", "--overlay", overlay
    )
    graph.until(lambda: "Nothing is arriving on /lab/eye/image" in graph.output)
    graph.node.create_timer(0.4, hold)
    graph.until(lambda: command.poll() is not None)
    assert command.returncode == 0, graph.output
    assert "Move the board." in graph.output
    assert overlay.exists()
    assert_calibrated(rig)


@needs_ros
def test_ctrl_c_before_there_are_views_changes_nothing(graph, rig):
    command = graph.emotopet("calibrate", "microphones", "--rig", rig)
    graph.until(lambda: "Nothing is arriving on /mic/audio" in graph.output)
    assert graph.interrupt(command) == (2, [])
    assert "too few" in graph.output
    assert rig.read_text() == MINE


def test_the_files_of_ros_are_loaded_into_a_usb_rig(rig, tmp_path):
    files = calibration(tmp_path, "left"), calibration(tmp_path, "right", baseline=0.07)
    command = "calibrate", "lenses", "--rig", rig, "--load", files[0], "--load", files[1]
    assert "source to usb" in called(*command, status=2).stderr
    rig.write_text(usb := MINE + "nodes:\n  hmd_capture: {parameters: {source: usb}}\n")
    assert "70.0 mm" in called(*command, "--dry-run").stdout
    assert rig.read_text() == usb

    called(*command)
    cameras = read_rig(str(rig)).nodes["hmd_capture"]
    assert (cameras.width, cameras.height) == (WIDTH, HEIGHT)
    assert list(map(read_calibration, cameras.calibration)) == list(map(read_calibration, files))


@pytest.mark.parametrize(
    ("arguments", "fault"),
    [
        (["board", "--paper", "a5"], "Choose from"),
        (["board", "--out", "~boards/a.pdf"], "no known user"),
        (["headset", "--rig", "headset", "--overlay", "~a.png"], "no known user"),
        (["headset", "--rig", "headset", "--size", "66"], "in metres"),
        (["headset", "--rig", "hearing"], "no hmd_renderer"),
        (["microphones", "--rig", "lab", "--overlay", "no/a.png"], "folder that exists"),
        (["microphones", "--rig", "lab", "--bag", "none"], "no bag"),
    ],
)
def test_a_mistake_is_named_before_any_view_is_taken(arguments, fault, tmp_path):
    assert fault in called("calibrate", *arguments, status=2, cwd=tmp_path).stderr
    assert not list(tmp_path.iterdir())
