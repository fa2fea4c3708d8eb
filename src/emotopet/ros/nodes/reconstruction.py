"""Levels the room, and publishes its surfaces, its mesh and the camera's pose."""

from emotopet.model.settings import ReconstructionSettings
from emotopet.perception.room.meshing import build_mesh
from emotopet.perception.room.reconstructor import Reconstructor, Room
from emotopet.ros.node import Outlet, PetNode
from emotopet.ros.spinning import spin
from emotopet.wire import topics

MESH_PERIOD_S = 3.0


class Reconstruction(PetNode[ReconstructionSettings]):
    """Depth and `body/mask` in; `room/surfaces`, `room/mesh` and `/tf_static` out."""

    def __init__(self) -> None:
        super().__init__(ReconstructionSettings)
        self._stage = Reconstructor(self.settings)
        self._unmeshed: Room | None = None
        self._tf = Outlet(self, topics.TF_STATIC)
        self._surfaces = Outlet(self, topics.SURFACES)
        self._mesh = Outlet(self, topics.MESH)
        self.listen_to_tf(self._stage.place)
        self.listen(
            topics.DEPTH,
            lambda frame: self._publish(self._stage.see_depth(frame, self.seconds())),
            steady=True,
        )
        self.listen(
            topics.MASK,
            lambda mask: self._publish(self._stage.see_mask(mask, self.seconds())),
            steady=True,
        )
        self.create_timer(MESH_PERIOD_S, self._publish_mesh)

    def problem(self) -> str | None:
        """Say why there is no room."""
        return self._stage.problem

    def _publish(self, room: Room | None) -> None:
        if room:
            self._tf.publish(room.transforms)
            self._surfaces.publish(room.surfaces)
            self._unmeshed = room

    def _publish_mesh(self) -> None:
        if (room := self._unmeshed) and self._mesh.subscribed:
            mesh = build_mesh(room.backdrop, room.camera_to_world, self.settings.voxel_size)
            self._mesh.publish(mesh)
            self._unmeshed = None


def main() -> int:
    """Run the node."""
    return spin(Reconstruction)


if __name__ == "__main__":
    raise SystemExit(main())
