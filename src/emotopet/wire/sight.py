"""People and markers."""

from emotopet.model.percepts import Marker, Markers, People, Person
from emotopet.wire.fields import Make, Message, read_header, read_point, write_header, write_point
from emotopet.wire.images import write_box


def read_people(message: Message) -> People:
    """Read a `People`."""
    return People(*read_header(message), tuple(map(_read_person, message.people)))


def _read_person(person: Message) -> Person:
    left, top = person.box.x_offset, person.box.y_offset
    box = (left, top, left + person.box.width, top + person.box.height)
    return Person(person.id, box, read_point(person.position), tuple(map(read_point, person.hands)))


def write_people(make: Make, people: People, _: int) -> Message:
    """Build a `People`."""
    everyone = [
        make(
            "emotopet/Person",
            id=person.id,
            box=write_box(make, person.box),
            position=write_point(make, person.position),
            hands=[write_point(make, hand) for hand in person.hands],
        )
        for person in people.people
    ]
    header = write_header(make, people.stamp_ns, people.frame)
    return make("emotopet/People", header=header, people=everyone)


def read_markers(message: Message) -> Markers:
    """Read a `Markers`."""
    markers = (Marker(m.id, m.item or None, read_point(m.position)) for m in message.markers)
    return Markers(*read_header(message), tuple(markers))


def write_markers(make: Make, markers: Markers, _: int) -> Message:
    """Build a `Markers`."""
    seen = [
        make("emotopet/Marker", id=m.id, item=m.item or "", position=write_point(make, m.position))
        for m in markers.markers
    ]
    header = write_header(make, markers.stamp_ns, markers.frame)
    return make("emotopet/Markers", header=header, markers=seen)
