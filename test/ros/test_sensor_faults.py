"""Every fault of a sensor, in turn, through one running graph."""

import json
import math
from array import array
from dataclasses import replace

import numpy as np
import pytest
from graphs import free_port, needs_ros, private_graph
from killing import Nodes
from rooms import CAMERA, LENS, depth_of, floor_plan
from visits import LOUNGE

from emotopet.model.interventions import Intervention
from emotopet.model.percepts import BodyMask, Marker, Markers, People, Person, Sound
from emotopet.model.sensors import NS_PER_S, AudioChunk, ColorFrame, Lens, Transform
from emotopet.perception.room.saved import read_memory, room_file
from emotopet.space.transforms import placed
from emotopet.wire import topics
from emotopet.wire.fields import read_header
from emotopet.wire.topics import AUDIO, COLOR, DEPTH, TF

pytestmark = needs_ros

RIG = """
nodes:
  body_segmentation:
  reconstruction: {parameters: {rate: 2}}
  marker_tracking:
  sound_localization:
  speech_recognition:
  pet_core: {parameters: {name: Miso}}
  hmd_renderer: {parameters: {rate: 2}}
  voice: {parameters: {play: false}}
  rviz_markers:
  dashboard:
"""
SEEING = ("body_segmentation", "reconstruction")
HEARING = ("sound_localization", "speech_recognition")
NODES = (*SEEING, *HEARING, "marker_tracking", "pet_core", "hmd_renderer", "rviz_markers")
PERIOD_S, RATE, DAY_S = 0.1, 16_000, 86_400


class Sensors:
    """A depth camera, a colour camera, four microphones and tf. `spoil` changes their messages."""

    def __init__(self, graph):
        self._graph, self._publishers = graph, {}
        self._first_sample, self._chance = 0, np.random.default_rng(0)
        self.mend()
        graph.node.create_timer(PERIOD_S, self.send)

    def mend(self):
        self.spoil, self.others, self.banging = lambda _: None, {}, False
        self.skew_s, self.rate, self.channels = 0, RATE, 4
        self.look(LENS)

    def look(self, lens):
        gray = np.full((lens.height, lens.width, 3), 90, np.uint8)
        self._images = {
            DEPTH: depth_of(*LOUNGE, lens=lens),
            COLOR: ColorFrame(0, "camera", lens, gray),
        }

    def send(self, messages=None):
        for name, message in (messages or self.sense()).items():
            self._publishers[name].publish(message)

    def sense(self):
        from emotopet.ros.messages import make, message_class, offered  # noqa: PLC0415

        stamp_ns = self._graph.node.get_clock().now().nanoseconds + self.skew_s * NS_PER_S
        values = {each: replace(image, stamp_ns=stamp_ns) for each, image in self._images.items()}
        values[AUDIO] = AudioChunk(stamp_ns, "camera", self.rate, self._first_sample, self._sound())
        values[TF] = [Transform("trolley", "handle", placed((0, 0, 1), 0), stamp_ns)]
        self._first_sample += len(values[AUDIO].samples)
        messages = {}
        for channel, value in (values | self.others).items():
            messages |= channel.messages(make, value, stamp_ns)
            for name in channel.types.keys() - self._publishers:
                kind, qos = message_class(channel.types[name]), offered(channel.delivery)
                self._publishers[name] = self._graph.node.create_publisher(kind, name, qos)
        self.spoil(messages)
        return messages

    def _sound(self):
        t = np.arange(round(self.rate * PERIOD_S)) / self.rate
        # A bang comes after 1.5 s of quiet.
        bang = self.banging and self._first_sample // len(t) % 16 == 0
        loudness = 30 + bang * 12_000 * np.exp(-t / 0.02)
        noise = self._chance.standard_normal((len(t), self.channels)) * loudness[:, None]
        return noise.clip(-32_767, 32_767).astype(np.int16)


class Rig:
    def __init__(self, graph):
        self.graph, self.reports, self.sensors = graph, graph.reports, Sensors(graph)
        self.pets, self.furniture = map(graph.collect, (topics.PETS, topics.FURNITURE))
        self.people, self.markers, self.sounds = (
            graph.messages(each.type, each.name)  # Unread, as the test spoils some itself.
            for each in (topics.PEOPLE, topics.MARKERS, topics.SOUNDS)
        )
        self.views = graph.messages(topics.VIEW.types[topics.VIEW.name], topics.VIEW.name)
        for drawn in ("people", "sounds", "markers", "surfaces"):  # Each only for a subscriber.
            graph.messages("visualization_msgs/MarkerArray", f"viz/{drawn}")
        self.run = graph.run_rig(RIG, "--set", f"dashboard.port={free_port()}")
        graph.until(lambda: self.pets and self.pets[-1] and self.furniture)
        graph.until(lambda: len(self.furniture[-1]) == 3 and "All nodes are up" in graph.output)
        self.nodes = Nodes(graph, self.run).everyone()

    def works(self):
        """Wait until the pet, each sense and the view have given something afresh."""
        heard = self.pets, self.people, self.markers, self.sounds, self.views
        for values in heard:
            values.clear()
        self.sensors.banging = True
        self.graph.until(
            lambda: self._ended() or (all(heard) and any(each.startling for each in self.sounds))
        )
        self.sensors.banging = False
        assert not self._ended(), self.graph.output
        for (pet,) in self.pets:
            assert np.isfinite([*pet.position, *pet.emotions.values(), *pet.needs.values()]).all()

    def goes_on(self, frames):
        self.people.clear()
        self.graph.until(lambda: self._ended() or len(self.people) >= frames)

    def _ended(self):
        return not all(node.is_running() for node in self.nodes.values())


@pytest.fixture(scope="module")
def running(tmp_path_factory):
    with private_graph(tmp_path_factory.mktemp("faults")) as graph:
        yield Rig(graph)


@pytest.fixture
def rig(running):
    """Whatever a test has done to the sensors, the same processes then carry on."""
    yield running
    running.sensors.mend()
    running.works()
    assert "Traceback" not in running.graph.output


def test_sensors_that_stall_are_named_and_the_pet_lives_on(rig):
    rig.sensors.spoil = dict.clear
    rig.reports.until(
        **dict.fromkeys(SEEING, f"Nothing is arriving on /{DEPTH.name}"),
        **dict.fromkeys(HEARING, f"Nothing is arriving on /{AUDIO.name}"),
        marker_tracking=f"Nothing is arriving on /{COLOR.name}",
    )
    rig.pets.clear()
    rig.graph.until(lambda: any(rig.pets))


def test_of_a_burst_the_old_frames_are_dropped_and_the_newest_is_seen(rig):
    clock, node = rig.graph.node.get_clock(), rig.nodes["body_segmentation"]
    began_ns = clock.now().nanoseconds
    # Made beforehand, as a node that is paused for a second may lose its port and start again.
    burst = [rig.sensors.sense() for _ in range(300)]
    ended_ns = clock.now().nanoseconds
    node.suspend()  # So that it all comes at once, however slowly it is sent.
    for messages in burst:
        rig.sensors.send(messages)
    node.resume()
    rig.graph.until(lambda: rig.people and read_header(rig.people[-1])[0] > ended_ns)
    assert sum(began_ns < read_header(each)[0] < ended_ns for each in rig.people) < 100


@pytest.mark.parametrize(("width", "rate"), [(640, 48_000), (160, 8000)])
def test_a_new_resolution_and_a_new_sample_rate_are_followed(rig, width, rate):
    masks, height = rig.graph.messages(topics.MASK.type, topics.MASK.name), width * 3 // 4
    focal = LENS.fx * width / LENS.width
    rig.sensors.look(Lens(width, height, focal, focal, (width - 1) / 2, (height - 1) / 2))
    rig.sensors.rate = rate
    rig.graph.until(lambda: masks and (masks[-1].height, masks[-1].width) == (height, width))
    rig.works()


def floats(image, *fillings):
    """Turn a depth image into metres, with a band of rows for each filling."""
    metres = np.frombuffer(image.data, "<u2").reshape(image.height, -1) / np.float32(1000)
    for band, filling in zip(np.array_split(metres, len(fillings)), fillings, strict=True):
        band[:] = band if filling is None else filling
    image.encoding, image.step = "32FC1", 4 * image.width
    image.data = array("B", metres.tobytes())


def test_nan_in_depth_camera_info_and_tf_is_named(rig):
    def spoil(messages):
        floats(messages[DEPTH.name], math.nan)
        messages[COLOR.info].k[0] = math.nan
        messages[TF.name].transforms[0].transform.translation.x = math.nan

    rig.sensors.spoil = spoil
    rig.reports.until(
        **dict.fromkeys(SEEING, "it is NaN"),
        **dict.fromkeys(("sound_localization", "pet_core"), "no valid pose for handle"),
        marker_tracking="camera_info has no focal length",
    )
    rig.sensors.spoil = lambda m: floats(m[DEPTH.name], math.nan, math.inf, -1, *[None] * 9)
    rig.goes_on(frames=5)


def test_nan_from_somebody_else_s_perception_does_not_reach_the_pet(rig):
    nowhere = (math.nan, 0.0, math.inf)
    rig.sensors.others = {
        topics.PEOPLE: People(0, "camera", (Person(1, (0, 0, 9, 9), nowhere),)),
        topics.MARKERS: Markers(0, "camera", (Marker(0, "food", nowhere),)),
        topics.SOUNDS: Sound(0, "camera", math.nan, math.inf, onset=True, startling=True),
        topics.INTERVENTIONS: Intervention("place", what="pet", position=nowhere),
    }
    rig.reports.until(pet_core="NaN")
    rig.pets.clear()
    rig.graph.until(lambda: len(rig.pets) > 20)


@pytest.mark.parametrize(
    ("image", "audio", "image_cause", "audio_cause"),
    [
        ({"data": array("B", bytes(99))}, {"channels": 7}, "99 in all", "its 7 channels"),
        ({"step": 0}, {"channels": 0}, "rows of 0 bytes", "its 0 channels"),
        ({"height": 2**31}, {"sample_rate": 2**31}, "2147483648", "2147483648 Hz"),
    ],
    ids=["too little data", "zero", "huge"],
)
def test_a_message_whose_sizes_lie_is_named(rig, image, audio, image_cause, audio_cause):
    def spoil(messages):
        for name, lies in {DEPTH.name: image, COLOR.name: image, AUDIO.name: audio}.items():
            for field, value in lies.items():
                setattr(messages[name], field, value)

    rig.sensors.spoil = spoil
    rig.reports.until(
        **dict.fromkeys((*SEEING, "marker_tracking"), image_cause),
        **dict.fromkeys(HEARING, audio_cause),
    )


def test_a_mask_a_map_and_an_array_of_the_wrong_size_are_named(rig):
    def spoil(messages):
        messages[topics.MASK.name].width *= 2
        messages[topics.SURFACES.name].rows += 1

    small = BodyMask(0, "camera", np.zeros((4, 4), np.uint8))
    rig.sensors.others = {topics.MASK: small, topics.SURFACES: floor_plan()}
    rig.sensors.spoil, rig.sensors.channels = spoil, 2
    rig.reports.until(
        reconstruction="8x4", sound_localization="2 channel(s)", pet_core="every cell"
    )


@pytest.mark.parametrize("skew_s", [DAY_S, -DAY_S, -20_000 * DAY_S])
def test_stamps_that_jump_either_way_stop_nothing(rig, skew_s):
    rig.sensors.skew_s = skew_s
    rig.goes_on(frames=3)
    rig.works()


def test_after_them_all_the_room_and_the_pet_are_as_they_were_saved(rig):
    rig.reports.until(**dict.fromkeys(NODES, "OK"))
    (room,) = read_memory(room_file("")).rooms
    assert np.allclose(room.camera_to_room, CAMERA, atol=0.03)
    assert [known.piece.id for known in room.pieces] == [1, 2, 3]
    (pet,) = (room_file("").parent / "pets").glob("*.json")
    assert json.loads(pet.read_text())["name"] == "Miso"
