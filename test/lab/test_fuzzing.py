"""Whatever a file or a message holds, it is read or it is refused with an `InputError`."""

import io
import shutil
import zipfile
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from types import SimpleNamespace

import numpy as np
import openpyxl
import pytest
from drivers import encoded, image
from foreign_bags import write_bag, write_ros1
from hypothesis import example, given, settings
from hypothesis import strategies as st

from emotopet.lab.bags import Bag, Record, make
from emotopet.lab.recording import BagWriter
from emotopet.lab.rigs import RigChoice
from emotopet.lab.study.protocols import read_protocol
from emotopet.lab.study.ratings import read_ratings
from emotopet.mind.rules import read_rules
from emotopet.model.documents import CONFIG
from emotopet.model.errors import InputError
from emotopet.model.percepts import Utterance
from emotopet.model.sensors import Lens
from emotopet.perception.room.saved import INDEX, read_memory
from emotopet.perception.speech.vocabulary import read_vocabulary
from emotopet.sim.scenario import read_scenario
from emotopet.wire import audio_common, images, topics
from emotopet.wire.compressed import unpacked
from emotopet.wire.fields import write_header
from emotopet.wire.hearing import read_audio

pytestmark = pytest.mark.filterwarnings("error::RuntimeWarning", "ignore:::PIL")
EXAMPLES = 60
sampled = settings(max_examples=EXAMPLES)

HEADER = write_header(make, 0, "")
FIXTURES = Path(__file__).parents[1] / "fixtures"
RIG = (FIXTURES / "rig/v1.yaml").read_bytes()
RIG = RIG.replace(b"v1_base.yaml", b"kinect_v2").replace(b"host: sensors, ", b"")
RATINGS = b"participant,condition,question,rating\nP1,on,Q1,5\nP1,off,Q1,3\n"
DEPTH = np.arange(48, dtype=np.uint16).reshape(6, 8) % 7 * 500
YAML_WORDS = [
    *("&a ", "*a", "<<: ", "? ", "- ", ": ", "[", "]", "{", "}", '"', "'", "\n", "\t", "~", "|"),
    *("!!set ", "!!int ", "!!timestamp ", "!!binary ", "!!omap ", "!x ", "%YAML 1.3\n---\n", "---"),
    *(".nan", "1e999", "-1", "0", "null", "true", "2001-02-30", "[]", "{}", "[[1]]", "~nobody/a"),
    *('"\\0"', '"\\ud800"', "9" * 30, "x" * 300, "{[1, {}]: 2}", "{1: 2}"),
]
SIZES = st.sampled_from([0, 1, 2, 3, 4, 6, 8, 12, 16, 24, 255, 16_000, 2**31, 2**32 - 1])


@st.composite
def spoilt(draw, data, words=()):
    """Overwrite, insert or cut in a few places."""
    pieces = st.binary(max_size=4)
    pieces |= st.sampled_from([word.encode() for word in words] or [b"\xff" * 4, bytes(4)])
    for _ in range(draw(st.integers(1, 3))):
        at, piece = draw(st.integers(0, len(data))), draw(pieces)
        data = data[:at] + piece + data[at + draw(st.sampled_from([len(piece), 0, 10**6])) :]
    return data


@st.composite
def reworded(draw, text):
    """Put something else for the value on one line of YAML."""
    lines = text.splitlines()
    at = draw(st.integers(0, len(lines) - 1))
    head = draw(st.sampled_from([bytes.partition, bytes.rpartition]))(lines[at], b": ")[0]
    value = "".join(draw(st.lists(st.sampled_from(YAML_WORDS), min_size=1, max_size=2))).encode()
    lines[at] = head + b": " + value + b"}" * head.count(b"{")
    return b"\n".join(lines)


def yaml_like(text):
    return spoilt(text, YAML_WORDS) | reworded(text)


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    return tmp_path_factory.mktemp("fuzzing")


def test_what_is_spoilt_below_is_read_when_whole(folder):
    (folder / "rig.yaml").write_bytes(RIG)
    (folder / "ratings.csv").write_bytes(RATINGS)
    assert "pet_core" in RigChoice(str(folder / "rig.yaml")).resolve().names
    assert set(read_ratings(folder / "ratings.csv", range(1, 8)).values.values()) == {3, 5}


@pytest.mark.parametrize(
    ("name", "read"),
    [
        ("scenario", read_scenario),
        ("room", lambda path: read_scenario(str(Path(path).with_name("scenario.yaml")))),
        ("vocabulary", lambda path: read_vocabulary(path).grammar((), ())),
        ("rules", read_rules),
    ],
    ids=lambda each: each if isinstance(each, str) else "",
)
def test_any_typed_document(tmp_path, name, read):
    file = shutil.copytree(FIXTURES / "documents/v1", tmp_path / "all") / f"{name}.yaml"
    assert read(str(file))

    @settings(max_examples=EXAMPLES // 2)
    @given(yaml_like(file.read_bytes()))
    def attempt(text):
        file.write_bytes(text)
        with suppress(InputError):
            assert read(str(file))

    attempt()


@sampled
@given(data=st.data())
def test_any_saved_room(folder, data):
    path = folder / "room.zip"
    with zipfile.ZipFile(FIXTURES / "room/v1.zip") as old, zipfile.ZipFile(path, "w") as new:
        for name in old.namelist():
            part = old.read(name)
            new.writestr(name, data.draw(spoilt(part, "09e-.,")) if name == INDEX else part)
    with suppress(InputError):
        assert all(np.isfinite(piece.position).all() for piece in read_memory(path).furniture())


@sampled
@given(yaml_like(RIG))
@example(b"extends: ~nobody/a")
@example(b'extends: "~\\0"')
@example(b"{[1, {}]: 2}")
@example(b"nodes: !!timestamp x")
def test_any_rig(folder, text):
    (folder / "rig.yaml").write_bytes(text)
    with suppress(InputError):
        assert RigChoice(str(folder / "rig.yaml")).resolve().names


@sampled
@given(yaml_like((CONFIG / "protocols/emotion.yaml").read_bytes()))
def test_any_protocol(folder, text):
    (folder / "protocol.yaml").write_bytes(text)
    with suppress(InputError):
        assert len(read_protocol(str(folder / "protocol.yaml")).conditions) > 1


def assert_on_the_scale(path):
    with suppress(InputError):
        assert set(read_ratings(path, range(1, 8)).values.values()) <= {None, *range(1, 8)}


@sampled
@given(spoilt(RATINGS, ['"', ",", ";", "\n", "\r", "\0", "\ufeff", "٣", "²", "1e3", "PK\5\6"]))
def test_any_csv(folder, text):
    (folder / "ratings.csv").write_bytes(text)
    assert_on_the_scale(folder / "ratings.csv")


@pytest.fixture(scope="module")
def workbook():
    book = openpyxl.Workbook()
    for line in RATINGS.decode().splitlines():
        book.active.append([int(cell) if cell.isdigit() else cell for cell in line.split(",")])
    book.save(saved := io.BytesIO())
    return saved.getvalue()


@sampled
@given(data=st.data())
def test_any_workbook(folder, workbook, data):
    path = folder / "ratings.xlsx"
    with zipfile.ZipFile(io.BytesIO(workbook)) as old, zipfile.ZipFile(path, "w") as new:
        chosen = data.draw(st.sampled_from([None, *old.namelist()]))
        for name in old.namelist():
            part = old.read(name)
            new.writestr(name, data.draw(spoilt(part, "0A9ebn-")) if name == chosen else part)
    if chosen is None:
        path.write_bytes(data.draw(spoilt(workbook)))
    assert_on_the_scale(path)


def assert_a_frame_of_its_size(message):
    lens = Lens(message.width, message.height, 5, 5, 1, 1)
    with suppress(InputError):
        depth = images.read_depth(message, lens).depth
        assert depth.shape == (lens.height, lens.width)
        assert (np.isfinite(depth) & (depth >= 0)).all()
    with suppress(InputError):
        assert images.read_color(message, lens).rgb.shape == (lens.height, lens.width, 3)


@pytest.mark.parametrize(
    ("form", "whole"),
    [
        ("16UC1; compressedDepth rvl", bytes(12) + encoded(DEPTH, "rvl")),
        ("32FC1; compressedDepth png", bytes(12) + encoded(DEPTH, "png")),
        ("16UC1; tiff compressed", encoded(DEPTH, "tiff")),
        ("rgb8; jpeg compressed bgr8", encoded(np.dstack([DEPTH.astype(np.uint8)] * 3), "jpeg")),
    ],
    ids=["rvl", "png", "tiff", "jpeg"],
)
@sampled
@given(data=st.data())
def test_any_compressed_image(form, whole, data):
    with suppress(InputError):
        assert_a_frame_of_its_size(unpacked(image(make, HEADER, form, data.draw(spoilt(whole)))))


@sampled
@given(
    st.sampled_from(sorted(images.DEPTH_ENCODINGS | images.COLOR_ENCODINGS)),
    st.fixed_dictionaries(dict.fromkeys(("width", "height", "step", "is_bigendian"), SIZES)),
    st.binary(max_size=8),
)
@example("32FC1", {"width": 2, "height": 2, "step": 8, "is_bigendian": 1}, b"\x7f\x80\0\1")
def test_any_raw_image(encoding, sizes, data):
    message = image(make, HEADER, "mono8", np.zeros((1, 1), np.uint8))
    pixels = np.frombuffer(data * 24, np.uint8)
    assert_a_frame_of_its_size(replace(message, encoding=encoding, data=pixels, **sizes))


@sampled
@given(
    st.sampled_from(["S16LE", "U8", "S24BE", "U32LE", "F32LE", "F64BE", "MP3", "OGG"]),
    st.just(16_000) | SIZES,
    SIZES,
    st.lists(st.binary(max_size=48), max_size=3),
)
@example("F32BE", 16_000, 1, [b"\x7f\x80\0\1"])
def test_any_audio(form, rate, channels, pieces):
    stream = audio_common.Stream(audio_common.Coding(form, rate, channels))
    for piece in pieces:
        with suppress(InputError):
            chunk = stream.read(SimpleNamespace(data=piece), 0)
            assert chunk is None or chunk.samples.shape[1] == channels
        ours = {"sample_rate": rate, "channels": channels, "samples": np.array([*piece], np.int16)}
        with suppress(InputError):
            chunk = read_audio(make("emotopet/Audio", header=HEADER, first_sample=0, **ours))
            assert chunk.samples.shape == (len(piece) / channels, channels)


@pytest.fixture(scope="module", params=["mcap", "db3", "bag"])
def bag(request, tmp_path_factory):
    folder = tmp_path_factory.mktemp("bag") / "bag"
    if request.param == "mcap":
        with BagWriter(folder, {}) as writer:
            for t in range(4):
                writer.write(Record(t, topics.UTTERANCES, Utterance(t, "sit", "sit")))
                writer.flush()
        return folder / "bag.mcap"
    header = write_header(make, 1, "camera")
    mask = image(make, header, "mono8", np.zeros((2, 2), np.uint8))
    entries = [("/body/mask", 10**9 * t, mask) for t in range(1, 5)]
    if request.param == "db3":
        return next(write_bag(folder, entries, "SQLITE3").glob("*.db3"))
    return write_ros1(folder.with_suffix(".bag"), entries)


def times_in(path):
    with Bag(path, {}) as opened:
        return [record.t for record in opened.records(topics.ALL)]


def test_any_bag(folder, bag):
    assert len(times_in(bag)) == 4

    @sampled
    @given(spoilt(bag.read_bytes()))
    def attempt(data):
        (path := folder / f"spoilt{bag.suffix}").write_bytes(data)
        with suppress(InputError):
            times = times_in(path)
            assert times == sorted(times)

    attempt()
