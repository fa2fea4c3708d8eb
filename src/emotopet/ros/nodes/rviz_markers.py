"""Shows the room, the pet, its path and its emotion with rviz's standard displays."""

from collections.abc import Sequence

from nav_msgs.msg import Path
from visualization_msgs.msg import MarkerArray

from emotopet.model.pets import PetState, Thing
from emotopet.model.room import Surfaces
from emotopet.model.settings import RvizSettings
from emotopet.model.timing import Throttle
from emotopet.ros import visuals
from emotopet.ros.messages import message_class, offered, requested
from emotopet.ros.node import PetNode
from emotopet.ros.spinning import spin
from emotopet.wire import topics
from emotopet.wire.fields import Message

ROOM_PERIOD_S = 1.0


class RvizMarkers(PetNode[RvizSettings]):
    """The model in; `viz/*` out. Only what has a subscriber is drawn."""

    def __init__(self) -> None:
        super().__init__(RvizSettings)
        self._throttle = Throttle(self.settings.rate)
        self._things: Sequence[Thing] = ()
        self._undrawn: Surfaces | None = None
        self._meshes: object = None
        self._room = self.create_publisher(MarkerArray, "viz/room", offered("latched"))
        self._walkable = self.create_publisher(MarkerArray, "viz/surfaces", offered("latched"))
        self._pets = self.create_publisher(MarkerArray, "viz/pets", offered("newest"))
        self._path = self.create_publisher(Path, "viz/path", offered("newest"))
        self.listen(topics.SURFACES, lambda surfaces: setattr(self, "_undrawn", surfaces))
        self.listen(topics.THINGS, lambda things: setattr(self, "_things", things))
        self.listen(topics.PETS, self._draw_pets, steady=True)
        self.create_timer(ROOM_PERIOD_S, self._draw_room)

    def _draw_pets(self, pets: Sequence[PetState]) -> None:
        if not self._throttle.due(self.seconds()):
            return
        if self._pets.get_subscription_count():
            self._pets.publish(visuals.household(pets, self._things))
        if self._path.get_subscription_count() and pets:
            self._path.publish(visuals.path(pets[0]))

    def _draw_room(self) -> None:
        if self._undrawn and self._walkable.get_subscription_count():
            self._walkable.publish(visuals.surfaces(self._undrawn))
            self._undrawn = None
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
