"""Shows the room, the people, the pet, its path and its emotion with rviz's standard displays."""

from collections.abc import Callable, Sequence
from functools import partial

from nav_msgs.msg import Path
from rclpy.publisher import Publisher
from visualization_msgs.msg import MarkerArray

from emotopet.model.furniture import Piece
from emotopet.model.percepts import People
from emotopet.model.pets import PetState, Thing
from emotopet.model.room import Surfaces
from emotopet.model.settings import RvizSettings
from emotopet.model.timing import Throttle
from emotopet.ros import visuals
from emotopet.ros.messages import message_class, offered, requested
from emotopet.ros.node import PetNode
from emotopet.ros.spinning import spin
from emotopet.space.frames import Frames
from emotopet.space.people import moved
from emotopet.wire import topics
from emotopet.wire.fields import Message

ROOM_PERIOD_S = 1.0


class RvizMarkers(PetNode[RvizSettings]):
    """The model in; `viz/*` out. Only what has a subscriber is drawn."""

    def __init__(self) -> None:
        super().__init__(RvizSettings)
        self._pets_due, self._people_due = (
            Throttle(self.settings.rate),
            Throttle(self.settings.rate),
        )
        self._frames = Frames()
        self._things: Sequence[Thing] = ()
        self._meshes: object = None
        self._room, self._walkable, self._light, self._furniture = (
            self.create_publisher(MarkerArray, f"viz/{name}", offered("latched"))
            for name in ("room", "surfaces", "brightness", "furniture")
        )
        self._undrawn: dict[Publisher, Callable[[], MarkerArray]] = {}
        self._pets = self.create_publisher(MarkerArray, "viz/pets", offered("newest"))
        self._people = self.create_publisher(MarkerArray, "viz/people", offered("newest"))
        self._path = self.create_publisher(Path, "viz/path", offered("newest"))
        self.listen_to_tf(self._frames.add)
        self.listen(topics.SURFACES, self._see_surfaces)
        self.listen(topics.FURNITURE, self._see_furniture)
        self.listen(topics.PEOPLE, self._draw_people)
        self.listen(topics.THINGS, lambda things: setattr(self, "_things", things))
        self.listen(topics.PETS, self._draw_pets, steady=True)
        self.create_timer(ROOM_PERIOD_S, self._draw_room)

    def _see_surfaces(self, surfaces: Surfaces) -> None:
        self._undrawn[self._walkable] = partial(visuals.surfaces, surfaces)
        self._undrawn[self._light] = partial(visuals.brightness, surfaces)

    def _see_furniture(self, pieces: Sequence[Piece]) -> None:
        self._undrawn[self._furniture] = partial(visuals.furniture, pieces)

    def _draw_people(self, seen: People) -> None:
        if self._people.get_subscription_count() and self._people_due.due(self.seconds()):
            pose = self._frames.camera_to_world(seen.frame)
            if pose is not None:
                self._people.publish(visuals.people([moved(one, pose) for one in seen.people]))

    def _draw_pets(self, pets: Sequence[PetState]) -> None:
        if not self._pets_due.due(self.seconds()):
            return
        if self._pets.get_subscription_count():
            self._pets.publish(visuals.household(pets, self._things))
        if self._path.get_subscription_count() and pets:
            self._path.publish(visuals.path(pets[0]))

    def _draw_room(self) -> None:
        for publisher in [p for p in self._undrawn if p.get_subscription_count()]:
            publisher.publish(self._undrawn.pop(publisher)())
        # Subscribing is what makes `reconstruction` build a mesh, so it waits for a viewer.
        if self._meshes is None and self._room.get_subscription_count():
            kind, qos = message_class(topics.MESH.type), requested(topics.MESH.delivery)
            self._meshes = self.create_subscription(kind, topics.MESH.name, self._draw_mesh, qos)
        elif self._meshes is not None and not self._room.get_subscription_count():
            self.destroy_subscription(self._meshes)
            self._meshes = None

    def _draw_mesh(self, message: Message) -> None:
        self._room.publish(visuals.mesh(topics.MESH.read(message)))


def main() -> int:
    """Run the node."""
    return spin(RvizMarkers)


if __name__ == "__main__":
    raise SystemExit(main())
