"""Bags in every storage, whole and cut short, and with other people's names for their topics."""

import shutil
import sqlite3
import struct
import tracemalloc
from contextlib import ExitStack, closing
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest
import zstandard
from drivers import CLEAN, FORMS, START_NS, Driver
from foreign_bags import values, write_bag, write_ros1
from mcap.reader import make_reader
from mcap.writer import CompressionType, IndexType, Writer
from realsenses import SoftCamera, needs_realsense
from rooms import LENS

from emotopet.lab.bags import Bag, Record, make
from emotopet.lab.recording import BagWriter
from emotopet.lab.storage.contents import Contents
from emotopet.model.errors import InputError
from emotopet.model.sensors import DepthFrame, Transform
from emotopet.model.settings import PlayerSettings
from emotopet.model.setups import NodeSetup
from emotopet.wire import topics

FILM = list(Driver(color="mono8", takes=12).film(make, seconds=1.2))
DEPTH, COLOR = topics.DEPTH, topics.COLOR


def digest(read):
    def pixels(frame):
        return frame.depth if isinstance(frame, DepthFrame) else frame.rgb

    return [(t, c.name, v.stamp_ns, v.lens, hash(pixels(v).tobytes())) for t, c, v in read]


@pytest.fixture(scope="module")
def whole(tmp_path_factory):
    return digest(values(write_bag(tmp_path_factory.mktemp("whole") / "bag", FILM))[0])


def only(folder, pattern="*.*[3pd]"):
    (path,) = folder.glob(pattern)
    return path


def split(folder, storage, compression=None):
    """Write twelve files, so that the order of their names is not that of their times."""
    folder.mkdir()
    for number in range(12):
        part = write_bag(folder / "part", FILM[4 * number :][:4], storage, compression)
        only(part).rename(folder / only(part).name.replace("part", f"bag_{number}"))
        shutil.rmtree(part)
    names = sorted(path.name for path in folder.iterdir())
    listing = f"rosbag2_bagfile_information: {{relative_file_paths: {names}}}"
    (folder / "metadata.yaml").write_text(listing)
    return folder


def rewritten(path, **options):
    """Write the film with the MCAP project's own writer."""
    source = only(write_bag(path.with_name("source"), FILM))
    with source.open("rb") as old, path.open("wb") as new:
        writer, ids = Writer(new, **options), {}
        writer.start("ros2")
        for schema, channel, message in make_reader(old).iter_messages():
            if channel.id not in ids:
                kind = writer.register_schema(schema.name, schema.encoding, schema.data)
                ids[channel.id] = writer.register_channel(channel.topic, "cdr", kind)
            writer.add_message(ids[channel.id], message.log_time, message.data, message.log_time)
        writer.finish()
    return path


def from_humble(path):
    """Write SQLite as it was before it held definitions."""
    with sqlite3.connect(only(write_bag(path, FILM, "SQLITE3"))) as database:
        database.executescript("DROP TABLE message_definitions; UPDATE schema SET schema_version=3")
    database.close()
    return path


def with_idl(path):
    """Give the images' definition in IDL, and add a topic whose definition was not found."""
    parts = {
        "sensor_msgs/msg/Image": "std_msgs::msg::Header header; uint32 height; uint32 width; "
        "string encoding; uint8 is_bigendian; uint32 step; sequence<uint8> data;",
        "std_msgs/msg/Header": "builtin_interfaces::msg::Time stamp; string frame_id;",
        "builtin_interfaces/msg/Time": "int32 sec; uint32 nanosec;",
    }
    idl = "".join(
        f'{"=" * 80}\nIDL: {name}\n#include "other.idl"\n'
        "module {} {{ module {} {{ struct {} {{ {} }}; }}; }};\n".format(*name.split("/"), fields)
        for name, fields in parts.items()
    )
    with sqlite3.connect(only(write_bag(path, FILM, "SQLITE3"))) as database:
        database.execute(
            "UPDATE message_definitions SET encoding='ros2idl', encoded_message_definition=? "
            "WHERE topic_type='sensor_msgs/msg/Image'",
            [idl],
        )
        database.execute("INSERT INTO topics VALUES (9, '/odd', 'a/msg/B', 'cdr', '', '')")
        database.execute("INSERT INTO message_definitions VALUES (9, 'a/msg/B', 'unknown', '', '')")
    database.close()
    return path


FILES = {
    "mcap": lambda path: only(write_bag(path, FILM)),
    "mcap_zstd_chunk": lambda path: rewritten(path.with_suffix(".mcap"), chunk_size=2**30),
    "mcap_lz4": lambda path: rewritten(path.with_suffix(".mcap"), compression=CompressionType.LZ4),
    "mcap_no_chunks": lambda path: rewritten(path.with_suffix(".mcap"), use_chunking=False),
    "mcap_checked": lambda path: rewritten(
        path.with_suffix(".mcap"), compression=CompressionType.NONE
    ),
    "mcap_no_message_index": lambda path: rewritten(
        path.with_suffix(".mcap"), index_types=IndexType.CHUNK
    ),
    "mcap_file_mode": lambda path: only(write_bag(path, FILM, "MCAP", "FILE")),
    "sqlite": lambda path: only(write_bag(path, FILM, "SQLITE3")),
    "sqlite_message_mode": lambda path: only(write_bag(path, FILM, "SQLITE3", "MESSAGE")),
    "sqlite_from_humble": lambda path: only(from_humble(path)),
    "ros1": lambda path: write_ros1(path.with_suffix(".bag"), FILM),
    "ros1_lz4": lambda path: write_ros1(path.with_suffix(".bag"), FILM, "LZ4"),
    "ros1_bz2": lambda path: write_ros1(path.with_suffix(".bag"), FILM, "BZ2"),
}
FOLDERS = {
    "sqlite_folder": lambda path: write_bag(path, FILM, "SQLITE3"),
    "file_mode": lambda path: write_bag(path, FILM, "SQLITE3", "FILE"),
    "message_mode": lambda path: write_bag(path, FILM, "MCAP", "MESSAGE"),
    "split_mcap": lambda path: split(path, "MCAP"),
    "split_compressed_sqlite": lambda path: split(path, "SQLITE3", "FILE"),
    "idl_and_unknown": with_idl,
    "odd_name": lambda path: write_bag(path, FILM, "SQLITE3").rename(path.with_name("é #2 50%")),
    "its_metadata": lambda path: write_bag(path, FILM) / "metadata.yaml",
}


@pytest.mark.parametrize("name", FILES | FOLDERS)
def test_every_storage_gives_the_same_frames(name, whole, tmp_path):
    read, warnings = values((FILES | FOLDERS)[name](tmp_path / "bag"))
    assert digest(read) == whole
    assert warnings == ["The bag has no mic/audio, so the pet does without."]


@pytest.mark.parametrize("name", FILES)
def test_a_file_cut_short_plays_up_to_the_cut(name, whole, tmp_path):
    path = FILES[name](tmp_path / "bag")
    data = path.read_bytes()
    path.write_bytes(data[: len(data) * 3 // 4])
    (path.parent / "metadata.yaml").unlink(missing_ok=True)
    read, warnings = values(path if path.parent == tmp_path else path.parent)
    assert len(read) / len(whole) > 0.4  # Of bz2, only whole blocks of 900 kB can be read.
    assert digest(read[:-1]) == whole[: len(read) - 1]
    assert digest(read)[-1] in whole[:-4]  # SQLite's pages are not quite in order.
    assert f"{path.name} was cut short" in warnings[0]


@pytest.mark.parametrize("name", ["mcap", "sqlite", "ros1"])
def test_wherever_a_file_is_cut_it_plays_a_true_part_or_is_refused(name, whole, tmp_path):
    path = FILES[name](tmp_path / "bag")
    data, counts = path.read_bytes(), []
    for length in (0, 5, 20, 60, 5000, len(data) // 5, len(data) // 2, len(data) - 3):
        path.write_bytes(data[:length])
        try:
            read = digest(values(path)[0])
        except InputError as error:
            read, refusal = [], str(error)
        assert read == whole[: len(read)]
        counts.append(len(read))
    assert "was cut short" in refusal
    assert counts == sorted(counts)
    assert counts[-1] >= len(whole) - 1


def test_a_cut_in_the_last_of_sqlites_largest_pages_is_noticed(whole, tmp_path):
    path = FILES["sqlite"](tmp_path / "bag")
    with closing(sqlite3.connect(path)) as database:
        database.executescript("PRAGMA page_size=65536; VACUUM")
    assert digest(values(path)[0]) == whole
    path.write_bytes(path.read_bytes()[:-3])
    read, warnings = values(path)
    assert digest(read) == whole[: len(read)]
    assert "was cut short" in warnings[0]


def test_a_ros1_recorder_that_was_killed_in_a_chunk_keeps_that_chunk(whole, tmp_path):
    data = write_ros1(tmp_path / "closed.bag", FILM).read_bytes()
    size_at = data.rindex(b"size=") + len(b"size=")
    index_at = data.index(b"index_pos=") + len(b"index_pos=")
    left = bytearray(data[: size_at + 8 + int.from_bytes(data[size_at:][:4], "little")])
    left[size_at : size_at + 8] = left[index_at : index_at + 8] = bytes(8)
    (tmp_path / "killed.bag.active").write_bytes(left)
    assert digest(values(tmp_path / "killed.bag.active")[0]) == whole


def test_what_a_killed_sqlite_recorder_left_in_its_log_is_read(whole, tmp_path):
    path = only(write_bag(tmp_path / "bag", FILM, "SQLITE3"))
    database = sqlite3.connect(path)
    rows = database.execute("SELECT * FROM messages").fetchall()
    database.executescript(
        "DELETE FROM messages; PRAGMA journal_mode=WAL; PRAGMA wal_autocheckpoint=0"
    )
    database.executemany("INSERT INTO messages VALUES (?, ?, ?, ?)", rows)
    database.commit()
    killed = shutil.copytree(path.parent, tmp_path / "killed", ignore=lambda *_: ["metadata.yaml"])
    database.close()
    before = {each: each.read_bytes() for each in killed.iterdir()}
    read, warnings = values(killed)
    assert digest(read) == whole
    assert "metadata.yaml" in warnings[0]
    assert {each: each.read_bytes() for each in killed.iterdir()} == before


def test_a_split_bag_plays_without_its_metadata_and_with_an_empty_last_file(whole, tmp_path):
    folder = split(tmp_path / "bag", "MCAP")
    (folder / "metadata.yaml").write_text("rosbag2_bagfile_information:\n  vers")
    (folder / "bag_12.mcap").touch()
    half = zstandard.compress((folder / "bag_11.mcap").read_bytes())[:1000]
    (folder / "bag_11.mcap.zstd").write_bytes(half)
    read, warnings = values(folder)
    assert digest(read) == whole
    assert warnings[0].startswith("bag_12.mcap was cut short")


def test_a_missing_file_of_a_split_bag_is_named(whole, tmp_path):
    folder = split(tmp_path / "bag", "MCAP")
    (folder / "bag_11.mcap").unlink()
    read, warnings = values(folder)
    assert digest(read) == whole[:-2]
    assert "lacks bag_11.mcap" in warnings[0]


def test_numbered_files_are_one_bag_only_if_they_share_a_name(whole, tmp_path):
    first = write_ros1(tmp_path / "ann_2024-05-01-10-00-00_0.bag", FILM[:24])
    write_ros1(tmp_path / "ann_2024-05-01-10-00-01_1.bag", FILM[24:])
    assert digest(values(tmp_path)[0]) == whole
    first.rename(tmp_path / "bob_0.bag")
    with pytest.raises(InputError, match=r"a folder of them.*bob_0\.bag"):
        Bag(tmp_path, {})


@pytest.mark.parametrize("storage", ["MCAP", "SQLITE3"])
def test_a_leap_of_the_recorders_clock_is_taken_out(storage, tmp_path):
    # The first half second is recorded in 1970, so the two frames at the leap fall together.
    film = [(name, ns - START_NS * (ns < START_NS + 5 * 10**8), each) for name, ns, each in FILM]
    with Bag(write_bag(tmp_path / "bag", film, storage), {}) as bag:
        assert (bag.seconds, bag.first_ns) == (1, START_NS + 10**8)
        assert "leaps by 19675 day(s) at 0.4 s" in bag.warnings[0]
        times = [tenths / 10 for tenths in (0, 1, 2, 3, 4, 4, 5, 6, 7, 8, 9, 10)]
        for start in (0, 0.3, 0.4, 0.7):
            read = [record.t for record in bag.records([DEPTH], start)]
            assert read == [t for t in times if t >= start]


def test_a_message_that_cannot_be_decompressed_is_refused_and_the_rest_play(whole, tmp_path):
    path = only(write_bag(tmp_path / "bag", FILM, "SQLITE3", "MESSAGE"))
    with closing(sqlite3.connect(path)) as database, database:
        spoilt = zstandard.compress(b"")[:4] + b"\xff" * 99
        database.execute("UPDATE messages SET data=? WHERE id=8", [spoilt])
    read, _ = values(path)
    assert "damaged there" in str(read.pop(3)[2])
    assert digest(read) == whole[:3] + whole[4:]


def spoil_middle_chunk(path, at, value):
    with path.open("rb") as file:
        chunks = make_reader(file).get_summary().chunk_indexes
    chunk, data = chunks[len(chunks) // 2], bytearray(path.read_bytes())
    at += chunk.chunk_start_offset + 49 + len(chunk.compression)  # From the chunk's contents.
    data[at : at + len(value)] = value
    path.write_bytes(data)
    return path


@pytest.mark.parametrize(
    ("codec", "checked", "at", "value"),
    [
        ("LZ4", True, 5000, b"\xff" * 8),
        ("LZ4", False, 15, b"\xff\xff\0\0"),
        ("ZSTD", False, 2, b"\0"),
        ("NONE", True, 5000, b"spoilt"),
        ("NONE", False, 0, b"\x90"),
        ("NONE", False, 1, b"\xff" * 8),
        ("NONE", False, 9, b"\x77"),
        ("NONE", False, 20, b"\x77"),
    ],
    ids=["lz4", "lz4_block", "zstd", "pixels", "opcode", "length", "channel", "time"],
)
def test_a_damaged_chunk_is_named_and_the_rest_play(codec, checked, at, value, whole, tmp_path):  # noqa: PLR0913, PLR0917
    options = {"compression": CompressionType[codec], "enable_crcs": checked, "chunk_size": 10**5}
    read, _ = values(spoil_middle_chunk(rewritten(tmp_path / "a.mcap", **options), at, value))
    (damage,) = {str(value) for *_, value in read if isinstance(value, InputError)}
    assert "a.mcap is damaged at 0." in damage
    kept = digest(each for each in read if not isinstance(each[2], InputError))
    assert kept == [each for each in whole if each in kept]
    assert len(whole) - 2 <= len(kept) < len(whole)


def test_with_no_index_a_damaged_lz4_chunk_ends_the_bag_with_a_warning(whole, tmp_path):
    options = {"compression": CompressionType.LZ4, "enable_crcs": False, "use_statistics": False}
    path = spoil_middle_chunk(rewritten(tmp_path / "a.mcap", **options), 15, b"\xff\xff\0\0")
    read, warnings = values(path)
    assert digest(read) == whole[: len(read)] != whole
    assert warnings[0].startswith("a.mcap was cut short")


def test_a_chunk_that_would_unpack_to_gigabytes_is_refused_by_its_stated_size(tmp_path):
    path = rewritten(tmp_path / "a.mcap", chunk_size=10**5)
    read, _ = values(spoil_middle_chunk(path, -28, struct.pack("<Q", 2**40)))
    assert any("over the limit of 256 MB" in str(value) for *_, value in read)


def test_messages_that_were_written_out_of_order_come_in_order(whole, tmp_path):
    read, _ = values(write_bag(tmp_path / "bag", FILM[::-1]))
    assert [t for t, *_ in read] == [t for t, *_ in whole]
    assert set(digest(read)) == set(whole)


def test_a_longer_bag_takes_only_a_few_bytes_more_for_each_chunk(tmp_path):
    def peak(chunks):
        with BagWriter(tmp_path / str(chunks), {}) as writer:
            for t in range(chunks):
                writer.write(Record(t, topics.PET_NAMES, ("Kitty",)))
                writer.flush()
        with ExitStack() as stack:
            tracemalloc.start()
            stack.callback(tracemalloc.stop)
            contents = Contents(tmp_path / str(chunks), stack)
            assert sum(1 for _ in contents.entries({*contents.topics.values()})) == chunks
            return tracemalloc.get_traced_memory()[1]

    assert peak(1100) - peak(100) < 1000 * 100


def test_a_bag_that_appears_while_a_recorder_waits_is_not_written_over(tmp_path):
    with BagWriter(tmp_path / "bag", {}) as writer:
        (tmp_path / "bag").mkdir()
        with pytest.raises(InputError, match="exists already"):
            writer.write(Record(0, topics.PET_NAMES, ()))


@needs_realsense
def test_the_realsense_sdks_depth_is_read_in_the_unit_that_it_recorded(tmp_path):
    realsense = SoftCamera()
    with Bag(Path(realsense.record(tmp_path / "room.db3")), {}) as bag:
        assert np.allclose(next(bag.records([DEPTH])).value.depth, realsense.metres, atol=0.0002)


@pytest.mark.parametrize(
    "name",
    [
        "bag_rosbag2/mcap/talker/talker.mcap",
        "bag_rosbag2/sqlite3/wbag/wbag_2.db3",
        "bag_realsense_d435/single_depth_color_640x480.bag",
        "bag_spot_depth/raw.bag",
    ],
)
def test_a_real_recorders_file_gives_the_same_messages_without_its_index(name, data, tmp_path):
    def messages(path):
        with ExitStack() as stack:
            contents = Contents(path, stack)
            entries = contents.entries(set(contents.topics.values()))
            return {(topic, ns, bytes(raw)) for topic, ns, raw in entries}, contents.warnings

    cut = tmp_path / (data / name).name
    cut.write_bytes((data / name).read_bytes()[:-3])
    (wanted, none), (found, warnings) = messages(data / name), messages(cut)
    assert warnings
    assert not none
    assert found <= wanted
    assert len(found) >= 0.9 * len(wanted) > 0  # SQLite loses the rows on its last page.


def camera(folder, driver=CLEAN, **images):
    """Give a frame's messages, with depth and colour under other names and without the others."""
    for topic, time_ns, message in driver.film(make, seconds=0.1):
        _, sense, last = topic.split("/", 2)
        if name := images.get(sense):
            name = topics.info_beside(name) if last == "camera_info" else name + last[9:]
            yield f"{folder}/{name}", time_ns, message


def taken(tmp_path, *entries):
    with Bag(write_bag(tmp_path / "bag", entries), {}) as bag:
        assert [record.channel for record in bag.records()] == [COLOR, DEPTH]
        return [warning.split()[1] for warning in bag.warnings if warning.startswith("Taking")]


def test_a_realsenses_topics_are_found_among_its_infrared_and_compressed_ones(tmp_path):
    names = {"depth": "depth/image_rect_raw", "color": "color/image_raw"}
    assert taken(
        tmp_path,
        *camera("/rs", **names),
        *camera("/rs", FORMS["inverse_png_and_jpeg"], **names),
        *camera("/rs", Driver(color="mono8"), depth="ir/image_raw", color="fisheye/image_raw"),
    ) == ["/rs/depth/image_rect_raw", "/rs/color/image_raw"]


def test_of_two_compressed_depths_the_one_that_keeps_distances_is_taken(tmp_path):
    jpeg = replace(FORMS["inverse_png_and_jpeg"], depth="16UC1; jpeg compressed mono8")
    assert taken(
        tmp_path,
        *camera("/k", jpeg, depth="depth/image", color="rgb/image"),
        *camera("/k", FORMS["compressed_depth_unnamed"], depth="depth/image"),
    ) == ["/k/depth/image/compressedDepth", "/k/rgb/image/compressed"]


def test_two_depth_cameras_are_listed_with_the_remap_that_chooses_each(tmp_path):
    entries = [*camera("/a", depth="depth/image"), *camera("/b", depth="depth/image")]
    path = write_bag(tmp_path / "bag", entries)
    with pytest.raises(InputError) as refusal:
        Bag(path, {})
    for name in "ab":
        assert f"--remap {DEPTH.name}:=/{name}/depth/image" in str(refusal.value)
    assert len(values(path, {DEPTH.name: "/b/depth/image"}, {DEPTH.name})[0]) == 1


def test_with_two_colour_cameras_the_depth_still_plays(tmp_path):
    entries = [*camera("/a", depth="depth/image", color="rgb/image"), *camera("/b", color="image")]
    read, warnings = values(write_bag(tmp_path / "bag", entries))
    assert [channel for _, channel, _ in read] == [DEPTH]
    assert f"--remap {COLOR.name}:=/b/image" in " ".join(warnings)


def test_a_camera_info_elsewhere_is_used_only_if_it_names_the_images_frame(tmp_path):
    info, image = camera("/k", depth="depth/image")
    moved = ("/lenses/one", *info[1:])
    assert values(write_bag(tmp_path / "same", [moved, image]))[0][0][2].lens == LENS
    other = (*moved[:2], replace(moved[2], header=replace(moved[2].header, frame_id="color")))
    path = write_bag(tmp_path / "other", [other, image])
    with pytest.raises(InputError, match=f"--remap {DEPTH.info}:=.*/lenses/one.*depth_lens"):
        Bag(path, {})
    assert values(path, {DEPTH.info: "/lenses/one"}, {DEPTH.info})[0][0][2].lens == LENS
    player = PlayerSettings(depth_lens=(LENS.fx, LENS.fy, LENS.cx, LENS.cy))
    assert values(path, player=player)[0][0][2].lens == LENS


def test_one_unreadable_image_is_refused_and_the_rest_play(tmp_path):
    film = list(Driver("16UC1; compressedDepth png", None).film(make, seconds=0.3))
    film[3] = (*film[3][:2], replace(film[3][2], data=film[3][2].data[:100]))
    read, _ = values(write_bag(tmp_path / "bag", film))
    assert [type(value) for *_, value in read] == [DepthFrame, InputError, DepthFrame]


@pytest.fixture
def recording(tmp_path):
    """A namespaced run with no raw sensors, in which one topic was remapped."""
    moved = {name: f"/lab/{name}" for c in topics.ALL for name in c.types if name[0] != "/"}
    moved[topics.PETS.name] = "/animals"
    records = [
        Record(0, topics.RIG, NodeSetup("pet_core", {"hunger": 0.1}, moved)),
        Record(0, topics.RIG, NodeSetup("voice", {}, moved)),
        Record(0, topics.TF_STATIC, [Transform("world", "a", np.eye(4))]),
        Record(0, topics.PET_NAMES, ("Kitty",)),
        Record(1, topics.TF_STATIC, [Transform("world", "b", np.eye(4))]),
        Record(1, topics.PET_NAMES, ("Mochi",)),
        Record(1, topics.RIG, NodeSetup("pet_core", {"hunger": 0.9}, moved)),
        *(Record(t, topics.PETS, ()) for t in (1, 2, 3, 4)),
    ]
    with BagWriter(tmp_path / "bag", moved) as writer:
        list(writer.tee(records))
    with Bag(tmp_path / "bag", {}) as bag:
        yield bag


def test_a_recording_is_read_under_the_names_that_its_rig_gave(recording):
    assert set(recording.channels) == {topics.RIG, topics.TF_STATIC, topics.PET_NAMES, topics.PETS}
    assert recording.setups["pet_core"].parameters == {"hunger": 0.1}
    assert not recording.warnings


def test_what_was_latched_before_the_start_comes_at_the_start(recording):
    *latched, second, third = recording.records(recording.channels, 1.5, 3)
    assert (second.t, third.t, {record.t for record in latched}) == (2, 3, {1.5})
    core, voice, edges, names = (record.value for record in latched)
    assert (core.parameters, voice.node, names) == ({"hunger": 0.9}, "voice", ("Mochi",))
    assert [edge.child for edge in edges] == ["a", "b"]


def test_a_lens_from_before_the_start_still_serves(tmp_path):
    with Bag(write_bag(tmp_path / "bag", FORMS["info_once"].film(make, seconds=1)), {}) as bag:
        frames = [record.value for record in bag.records([DEPTH], 0.7)]
    assert [(frame.stamp_ns - START_NS) // 10**8 for frame in frames] == [7, 8, 9]
