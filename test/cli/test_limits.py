"""What is over a limit is refused by its stated size, with little memory to spare."""

import io
import resource
import struct
import sys
import zipfile
import zlib
from contextlib import contextmanager
from dataclasses import replace

import cv2
import numpy as np
import openpyxl
import psutil
import pytest
import zstandard
from drivers import image
from rooms import floor_plan

from emotopet.lab.bags import make
from emotopet.lab.report.runs import read_runs
from emotopet.lab.rigs import read_rig
from emotopet.lab.storage.definitions import Stored, deserialized
from emotopet.lab.study.folders import Study
from emotopet.lab.study.journals import Journal
from emotopet.lab.study.protocols import read_protocol
from emotopet.lab.study.ratings import read_ratings
from emotopet.model.errors import InputError
from emotopet.wire.calibration import read_calibration
from emotopet.wire.compressed import unpacked
from emotopet.wire.fields import write_header
from emotopet.wire.hearing import in_columns
from emotopet.wire.images import read_mask
from emotopet.wire.room import read_surfaces, write_surfaces

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="only Linux enforces RLIMIT_AS")

SPARE_BYTES, SIDE = 150_000_000, 30_000
HEADER = write_header(make, 0, "")


@contextmanager
def refused(cause):
    limits = resource.getrlimit(resource.RLIMIT_AS)
    cap = psutil.Process().memory_info().vms + SPARE_BYTES
    resource.setrlimit(resource.RLIMIT_AS, (cap, limits[1]))
    try:
        with pytest.raises(InputError, match=cause):
            yield
    finally:
        resource.setrlimit(resource.RLIMIT_AS, limits)


def enlarged(codec):
    """Give a small picture whose header says that it is huge."""
    data = cv2.imencode(f".{codec}", np.zeros((77, 77), np.uint8))[1].tobytes()
    if codec == "png":
        head = data[12:16] + struct.pack(">II", SIDE, SIDE) + data[24:29]
        return data[:12] + head + struct.pack(">I", zlib.crc32(head)) + data[33:]
    form = ">H" if codec == "jpg" else "<H"
    return data.replace(struct.pack(form, 77), struct.pack(form, SIDE))


@pytest.mark.parametrize(
    ("form", "data"),
    [
        *((codec, enlarged(codec)) for codec in ("png", "jpg", "tiff")),
        ("16UC1; compressedDepth png", bytes(12) + enlarged("png")),
        ("16UC1; compressedDepth rvl", bytes(12) + struct.pack("<II", SIDE, SIDE)),
    ],
    ids=["png", "jpeg", "tiff", "depth_png", "rvl"],
)
def test_a_huge_compressed_image_is_refused_by_its_header(form, data):
    with refused(f"{SIDE}x{SIDE}. The limit is"):
        unpacked(image(make, HEADER, form, data))


@pytest.mark.parametrize("size", [(4097, 4096), (8193, 1), (2**32 - 1, 2**32 - 1), (0, 5)])
def test_a_huge_raw_image_is_refused(size):
    message = image(make, HEADER, "mono8", np.zeros((2, 2), np.uint8))
    message.width, message.height = size
    with refused("The limit is"):
        read_mask(message)


@pytest.mark.parametrize(("seconds", "channels"), [(61, 1), (1, 65)])
def test_a_huge_chunk_of_audio_is_refused(seconds, channels):
    with refused("The limit is 64 channels, and 60 s"):
        in_columns(np.zeros(8000 * seconds * channels, np.int16), 8000, channels)


@pytest.mark.parametrize(
    ("changes", "cause"),
    [
        ({"layers": 0, "rows": 2**32 - 1}, "The limit is"),
        ({"layers": 33}, "The limit is"),
        ({"heights": np.zeros(500_001, np.float32)}, "with 500001 heights"),
        ({"cell_size": 1e-9}, "a cell size from"),
    ],
    ids=["wide", "tall", "full", "fine"],
)
def test_a_huge_map_is_refused(changes, cause):
    message = replace(write_surfaces(make, floor_plan(), 0), **changes)
    with refused(cause):
        read_surfaces(message)


def test_a_message_that_unpacks_to_a_terabyte_is_refused():
    frame = zstandard.FRAME_HEADER + b"\xe0" + struct.pack("<Q", 10**12)
    with refused("over the limit of 256 MB"):
        deserialized(Stored("/words", "std_msgs/String"), frame)


@pytest.mark.parametrize(
    ("name", "read"),
    [
        ("rig.yaml", lambda path: read_rig(str(path))),
        ("protocol.yaml", lambda path: read_protocol(str(path))),
        ("left.yaml", lambda path: read_calibration(str(path))),
        ("ratings.csv", lambda path: read_ratings(path, range(1, 8))),
        ("plan.json", lambda path: Study(path.parent)),
        ("journal.jsonl", lambda path: Journal(path.parent)),
        ("trace.jsonl", lambda path: read_runs([path.parent], 0, 1)),
        ("run.json", lambda path: read_runs([path.parent], 0, 1)),
    ],
)
def test_a_file_of_ten_gigabytes_is_refused(name, read, tmp_path):
    (tmp_path / "trace.jsonl").touch()
    with (tmp_path / name).open("wb") as file:
        file.truncate(10**10)
    with refused(f"{name} is over the limit"):
        read(tmp_path / name)
    (tmp_path / name).unlink()


def doubling(line):
    return "a0: &a0 {x: 1}\n" + "".join(
        f"a{n + 1}: &a{n + 1} {line.format(n)}\n" for n in range(30)
    )


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (doubling("[*a{0}, *a{0}]"), "aliases take it over the limit"),
        (doubling("{{<<: [*a{0}, *a{0}]}}"), "over the limit"),
        (f"a: &a {'x' * 50_000}\nb: [{'*a,' * 100}]", "aliases take it over the limit"),
        (
            "nodes: &a {theirs: {package: p, executable: e, parameters: *a}}",
            "nested over the limit",
        ),
        ("nodes: " + "[" * 50 + "]" * 50, "nested over the limit"),
        ("- " * 50_000, "nested over the limit"),
        ("nodes: 0x" + "f" * 5000, "limit of 100 digits"),
    ],
    ids=["lists", "merges", "text", "itself", "deep", "deeper", "number"],
)
def test_a_rig_that_grows_as_it_is_read_is_refused(text, cause, tmp_path):
    (tmp_path / "rig.yaml").write_text(text)
    with refused(cause):
        read_rig(str(tmp_path / "rig.yaml"))


@pytest.mark.parametrize(("files", "cause"), [(3, "extends itself"), (60, "limit of 50")])
def test_rigs_that_extend_each_other_in_a_ring_are_refused(files, cause, tmp_path):
    for number in range(files):
        (tmp_path / f"{number}.yaml").write_text(f"extends: {(number + 1) % files}.yaml")
    with refused(cause):
        read_rig(str(tmp_path / "0.yaml"))


@pytest.mark.parametrize(
    ("rows", "cause"),
    [
        (" " * 21_000_000, "unpacks to over the limit of 20 MB"),
        ('<row r="2000000000"><c><v>1</v></c></row>', "limit of 5000000 cells"),
        ('<row><c r="XFD1"><v>1</v></c></row>' * 5000, "limit of 5000000 cells"),
    ],
    ids=["bomb", "far_down", "far_across"],
)
def test_a_small_workbook_that_stands_for_a_huge_one_is_refused(rows, cause, tmp_path):
    openpyxl.Workbook().save(plain := io.BytesIO())
    path = tmp_path / "ratings.xlsx"
    with zipfile.ZipFile(plain) as old, zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as new:
        for name in old.namelist():
            text = old.read(name).decode().replace("<sheetData />", "<sheetData></sheetData>")
            new.writestr(name, text.replace("</sheetData>", f"{rows}</sheetData>"))
    with refused(cause):
        read_ratings(path, range(1, 8))
