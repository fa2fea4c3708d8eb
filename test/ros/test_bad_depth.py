from itertools import count

import numpy as np
from graphs import needs_ros
from rooms import FLOOR, WALL, aimed, depth_of

from emotopet.wire import topics

pytestmark = needs_ros


def zeros(_, image):
    image.data = bytes(len(image.data))


def nan(_, image):
    image.encoding, image.step = "32FC1", 4 * image.width
    image.data = np.full(image.height * image.width, np.nan, np.float32).tobytes()


def wrong_size(info, _):
    info.width, info.height = 640, 480


def test_each_kind_of_bad_depth_is_named_and_the_room_is_found_after_them_all(graph):
    from emotopet.ros.messages import make, message_class, offered  # noqa: PLC0415

    qos = offered(topics.DEPTH.delivery)
    publishers = {
        name: graph.node.create_publisher(message_class(kind), name, qos)
        for name, kind in topics.DEPTH.types.items()
    }
    stamps, scene, spoil = count(1), (FLOOR, WALL), zeros

    def film():
        camera = aimed((2, 0, 1.5), pitch=30 if FLOOR in scene else 0)
        frame = depth_of(*scene, camera=camera, stamp_ns=next(stamps))
        messages = dict(topics.DEPTH.messages(make, frame, 0))
        if spoil:
            spoil(*messages.values())
        for name, message in messages.items():
            publishers[name].publish(message)

    def said(cause):
        reports.clear()
        graph.until(lambda: any(cause in report.status[0].message for report in reports))

    graph.node.create_timer(0.1, film)
    reports = graph.messages("diagnostic_msgs/DiagnosticArray", "/diagnostics")
    rooms = graph.collect(topics.SURFACES)
    graph.start_node("reconstruction")
    said("all zeros")
    spoil = nan
    said("it is NaN")
    spoil = wrong_size
    said("is 320x240, but its camera_info is for 640x480")
    scene, spoil = (WALL,), None
    said("a bare wall 2.0 m away")
    assert not rooms

    scene = (FLOOR, WALL)
    assert graph.until(lambda: rooms)[0].area_m2 > 1
    assert "Traceback" not in graph.output
