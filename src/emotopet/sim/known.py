"""A place whose percepts come from its own geometry, with no sensors in between."""

from pathlib import Path

from scipy.spatial.transform import Rotation

from emotopet.model.arrays import as_point
from emotopet.model.furniture import Piece
from emotopet.model.percepts import Marker, Markers, People
from emotopet.model.room import Place, Surfaces
from emotopet.model.sensors import NS_PER_S, FieldOfView, Transform
from emotopet.model.settings import SimulatorSettings
from emotopet.model.timing import Throttle
from emotopet.sim import survey
from emotopet.sim.cards import Cards
from emotopet.sim.earshot import Earshot
from emotopet.sim.filming import Filming
from emotopet.sim.performance import Performance
from emotopet.sim.readings import Reading
from emotopet.sim.room import Room
from emotopet.sim.scenario import Scenario
from emotopet.sim.sightings import Sighting
from emotopet.sim.site import Site
from emotopet.space.dictionaries import ITEMS
from emotopet.space.frames import ROOM_CAMERA, WORLD
from emotopet.space.transforms import OPTICAL_TO_BODY, inverted

MARKERS_HZ = 1.0
NOWHERE = FieldOfView(0.0, 0.0, 0.0)


class KnownSite(Site):
    """Its script starts at `began_s`. It places the room camera, unless a real one is `mounted`.

    It needs OpenGL only if it is `filmed`.
    """

    def __init__(  # noqa: PLR0913
        self,
        scenario: Scenario,
        room: Room,
        settings: SimulatorSettings,
        file: Path | None = None,
        *,
        began_s: float = 0.0,
        mounted: tuple[Transform, ...] | None = None,
        filmed: bool = False,
    ) -> None:
        super().__init__(scenario, room, settings, file)
        self._frame = "place_camera" if mounted is not None else ROOM_CAMERA
        self._mounted, self._earshot = mounted or (), Earshot(self._frame, room.camera.pose)
        cards = Cards(self.stage, None, scenario.printing)
        performance = Performance(
            scenario, self.stage, cards, settings.seed, earshot=self._earshot, began_s=began_s
        )
        self._begin(cards, performance)
        people = enumerate(performance.people.values(), start=1)
        self._sightings = [Sighting(person, number, self._to_world) for number, person in people]
        self._filming = Filming(self.stage, performance.people) if filmed else None
        self._looking = Throttle(MARKERS_HZ)
        self._surveyed: tuple[object, Surfaces, list[Piece]] | None = None
        self._camera: object = None  # As last published,
        self._plan: object = None  # and likewise.

    @property
    def map(self) -> tuple[Surfaces, list[Piece]]:
        """Its surfaces and its furniture, as they now are."""
        stage, room = self.stage, self.stage.room
        if self._surveyed is None or self._surveyed[0] is not stage.plan:
            door = as_point((self._to_world @ (*room.door, 0, 1))[:3]) if room.name else None
            place = Place(room.name, room.outdoors, self.scenario.walk, door)
            surfaces = survey.mapped(room, stage.solids(), place)
            self._surveyed = stage.plan, surfaces, survey.inventory(room, stage.pieces)
        return self._surveyed[1:]

    def advance(self, t: float) -> list[Reading]:
        """Give the people in each frame, and all else when it changes."""
        self.performance.advance(t)
        readings = []
        if self._due_frame(t) is not None:
            stage, stamp_ns = self.stage, round(t * NS_PER_S)
            self._settles(t)
            if self._camera is not stage.camera:
                self._camera = stage.camera
                readings.append(Reading(t, "tf_static", self._edges()))
            if self._plan is not stage.plan and self._rearranged_at is None:
                self._plan, (surfaces, pieces) = stage.plan, self.map
                readings += [Reading(t, "surfaces", surfaces), Reading(t, "furniture", pieces)]
            seen = tuple(filter(None, map(Sighting.look, self._sightings)))
            readings.append(Reading(t, "people", People(stamp_ns, WORLD, seen)))
            if self._looking.due(t):
                readings.append(Reading(t, "markers", self._cards_seen(stamp_ns)))
            if self._filming:
                shots = self._filming.shoot(t, self._markers().values(), self.sky)
                readings += [Reading(t, *shot) for shot in shots]
        for heard in self._earshot.heard(t):
            readings.append(Reading(t, *heard))
        return readings

    def pass_unseen(self, t: float) -> None:
        """Go on, and let every sound die away unheard."""
        self.performance.advance(t)
        self._earshot.heard(t)

    def arrive(self) -> None:
        """Give the camera's pose and the map again."""
        self._camera = self._plan = None

    def _edges(self) -> tuple[Transform, ...]:
        pose = self._to_world @ self.stage.camera.pose
        return (
            *self._mounted,
            Transform(WORLD, self._frame, pose @ inverted(OPTICAL_TO_BODY)),
            Transform(WORLD, f"{self._frame}_optical", pose),
        )

    def _cards_seen(self, stamp_ns: int) -> Markers:
        frame, printing = f"{self._frame}_optical", self.scenario.printing
        if not (cards := self._markers().values()) and self.stage.room.name:
            # A look at nothing, so that no card in another place is taken to have gone.
            return Markers(stamp_ns, frame, (), headset=True, view=NOWHERE)
        seen = []
        for card in (each for each in cards if each.dictionary == printing.dictionary):
            pose = inverted(self.stage.camera.pose) @ card.pose
            x, y, z, w = Rotation.from_matrix(pose[:3, :3]).as_quat().tolist()
            seen.append(Marker(card.id, ITEMS.get(card.id), as_point(pose[:3, 3]), (x, y, z, w)))
        return Markers(stamp_ns, frame, tuple(seen))
