"""Printed markers."""

from emotopet.model.percepts import Marker, Markers
from emotopet.wire.fields import (
    Make,
    Message,
    read_header,
    read_point,
    read_quaternion,
    write_header,
    write_point,
    write_quaternion,
)


def read_markers(message: Message) -> Markers:
    """Read a `Markers`."""
    markers = (
        Marker(
            m.id, m.item or None, read_point(m.pose.position), read_quaternion(m.pose.orientation)
        )
        for m in message.markers
    )
    return Markers(*read_header(message), tuple(markers))


def write_markers(make: Make, markers: Markers, _: int) -> Message:
    """Build a `Markers`."""
    header = write_header(make, markers.stamp_ns, markers.frame)
    return make(
        "emotopet/Markers", header=header, markers=[_write_marker(make, m) for m in markers.markers]
    )


def _write_marker(make: Make, marker: Marker) -> Message:
    pose = make(
        "geometry_msgs/Pose",
        position=write_point(make, marker.position),
        orientation=write_quaternion(make, marker.orientation),
    )
    return make("emotopet/Marker", id=marker.id, item=marker.item or "", pose=pose)
