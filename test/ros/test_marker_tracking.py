from dataclasses import replace
from itertools import count

from graphs import needs_ros
from perception.markers.photos import LENS, Card, error_m, facing, photo

from emotopet.model.sensors import Transform
from emotopet.space.transforms import placed
from emotopet.wire import topics

pytestmark = needs_ros


def test_over_dds_the_headset_is_used_in_stereo_and_the_room_camera_once_it_stops(graph):
    from emotopet.ros.node import Outlet  # noqa: PLC0415

    food, water = Card(0, facing((0, 0, 1), yaw=20)), Card(1, facing((0, 0, 1.5)))
    right = photo(food, lens=replace(LENS, baseline=0.06), camera=placed((0.06, 0, 0), 0))
    images = {
        topics.COLOR: photo(water, frame="room"),
        topics.LEFT: photo(frame="eye"),
        topics.RIGHT: replace(right, frame="eye"),
    }
    outlets, stamps = {topic: Outlet(graph.node, topic) for topic in images}, count(1)
    tf = Outlet(graph.node, topics.TF)

    def film():
        stamp_ns = next(stamps) * 100_000_000
        tf.publish([Transform("world", "eye", placed((0, 0, 1), 0), stamp_ns)])
        for topic, image in images.items():
            outlets[topic].publish(replace(image, stamp_ns=stamp_ns))

    graph.node.create_timer(0.1, film)
    looks = graph.collect(topics.MARKERS)
    graph.start_node("marker_tracking")
    look = graph.until(lambda: [look for look in looks if look.headset and look.markers])[0]
    assert look.frame == "eye"
    assert error_m(*look.markers, food.pose) < 0.005
    graph.until(lambda: len(looks) > 10 and all(look.headset for look in looks[-10:]))

    del images[topics.LEFT], images[topics.RIGHT]
    looks.clear()
    look = graph.until(lambda: [look for look in looks if not look.headset])[0]
    assert (look.frame, look.markers[0].item) == ("room", "water")
    assert "Traceback" not in graph.output
