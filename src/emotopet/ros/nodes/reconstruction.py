"""Owns `world`, and publishes the camera's pose and the room's surfaces, furniture and mesh."""

import time
from concurrent.futures import Future, ThreadPoolExecutor
from pathlib import Path

from emotopet.life.saved import claim
from emotopet.model.furniture import Naming
from emotopet.model.room import Mesh
from emotopet.model.settings import ReconstructionSettings
from emotopet.perception.room.keeper import Keeper
from emotopet.perception.room.meshing import Mesher
from emotopet.perception.room.reconstructor import SAMPLING_HZ, Reconstructor, Room
from emotopet.perception.room.saved import room_file
from emotopet.ros.environment import run_folder
from emotopet.ros.node import Outlet, PetNode
from emotopet.ros.pacing import every
from emotopet.ros.spinning import spin
from emotopet.ros.threads import give_way
from emotopet.wire import topics

CHORES_S = 0.25
SHARED = (
    "Another rig is using the saved room, so this one's is not saved. "
    "Set reconstruction.file to a file of its own."
)


class Reconstruction(PetNode[ReconstructionSettings]):
    """Depth, colour, `body/mask`, `markers` and `room/names` in; `room/*` and `/tf_static` out."""

    def __init__(self) -> None:
        super().__init__(ReconstructionSettings)
        self._stage = stage = Reconstructor(self.settings)
        # A room that is not to be saved must still outlast a crash, or `world` would move.
        for_now = (folder := run_folder()) and folder / "room.zip"
        saved = room_file(self.settings.file)
        self._shared = self.settings.save and not self._claim_room(saved)
        file = saved if self.settings.save and not self._shared else for_now
        self._keeper = Keeper(file, stage) if file else None
        self._mesher, self._worker = Mesher(self.settings), ThreadPoolExecutor(1)
        self._meshing: Future[Mesh] | None = None
        self._found = False
        self._tf = Outlet(self, topics.TF_STATIC)
        self._surfaces = Outlet(self, topics.SURFACES)
        self._furniture = Outlet(self, topics.FURNITURE)
        self._mesh = Outlet(self, topics.MESH)
        self.listen_to_tf(stage.place)
        self.listen(
            topics.DEPTH,
            lambda frame: self._publish(stage.see_depth(frame, self.seconds())),
            steady=True,
        )
        self.listen(
            topics.MASK,
            lambda mask: self._publish(stage.see_mask(mask, self.seconds())),
            steady=True,
            rate_hz=SAMPLING_HZ,
        )
        self.listen(topics.COLOR, stage.see_color, rate_hz=self.settings.rate)
        self.listen(topics.MARKERS, stage.see_markers)
        self.listen(topics.NAMINGS, self._name)
        every(self, CHORES_S, self._do_chores)

    def problem(self) -> str | None:
        """Say why there is no room, or why it is not being saved."""
        unsaved = self._keeper.problem if self._keeper else None
        problems = self._stage.problem, SHARED if self._shared else unsaved
        return " ".join(filter(None, problems)) or None

    def close(self) -> None:
        """Save the room first."""
        if self._keeper:
            self._keeper.keep()
        self._worker.shutdown()

    def _claim_room(self, file: Path) -> bool:
        """Say whether the room is ours. Two rigs with one file would reset each other's map."""
        try:
            self._lock = claim(file.resolve())
        except OSError:  # Then nor can it be saved, which the keeper reports.
            return True
        return self._lock is not None

    def _publish(self, room: Room | None) -> None:
        if room:
            if not self._found:  # Until now, everything has been waiting for it.
                give_way()
            self._found = True
            self._tf.publish(room.transforms)
            self._surfaces.publish(room.surfaces)
            self._mesher.see(room)

    def _name(self, naming: Naming) -> None:
        self._stage.name(naming)
        self._do_chores()

    def _do_chores(self) -> None:
        if self._keeper:
            self._keeper.keep(time.monotonic())
        if (furniture := self._stage.new_furniture()) is not None:
            self._furniture.publish(furniture)
        if self._meshing and self._meshing.done():
            self._mesh.publish(self._meshing.result())
            self._meshing = None
        if (
            not self._meshing
            and self._mesh.subscribed
            and (job := self._mesher.job(self.seconds()))
        ):
            self._meshing = self._worker.submit(job)


def main() -> int:
    """Run the node."""
    return spin(Reconstruction)


if __name__ == "__main__":
    raise SystemExit(main())
