"""What each display shows, and what it says when that cannot be trusted."""

from dataclasses import dataclass, replace

import numpy as np

from emotopet.devices.feeds import Feeds, Moment
from emotopet.model.arrays import Floats
from emotopet.model.headset import HEAD, SIDES, TRACKING, Eye, Side
from emotopet.model.sensors import NS_PER_S, ColorFrame, Lens
from emotopet.render.stereo import Backdrop, Photo, Wearer
from emotopet.render.virtual_room import VirtualRoom
from emotopet.space.cameras import pinhole_of, resized
from emotopet.space.frames import WORLD, Frames
from emotopet.space.transforms import OPTICAL_TO_BODY, inverted, looking, rigid

STALLED = "The camera has stopped. This picture is not live."
WAITING = "Waiting for the camera."
BLIND = "No live picture from the headset's cameras. Stand still, and take the headset off."
LOST = "Tracking is lost. Stand still."
COMFORT = (
    "Mind the cable, and the furniture. The cameras distort distances. Take the headset off if "
    "you feel unwell. The menu button, or the space bar, shows the room alone."
)

EYE_SPACING_M = 0.064
STALE_POSE_S = 0.1
NO_LENS = Lens(640, 480, 500.0, 500.0, 319.5, 239.5)
_BODY_TO_OPTICAL = inverted(OPTICAL_TO_BODY)
# A head that cannot be tracked is shown plain sky, as a horizon that turned with it would sicken.
_SKYWARD = looking((0, 0, 1.5), (0.01, 0, 9)) @ _BODY_TO_OPTICAL


@dataclass(frozen=True, eq=False)
class Outlook:
    """Who looks at what. A `bare` one has no pets. `age_s` is that of the camera's image."""

    wearer: Wearer
    backdrop: Backdrop
    bare: bool = False
    notice: str = ""
    age_s: float | None = None


@dataclass(frozen=True, eq=False)
class Sources:
    """All that there is to show at one moment. `image` is the room camera's.

    In a place that has no sensors, the virtual `room` is seen by a `stand_in` camera at that pose.
    """

    now: Moment
    frames: Frames
    feeds: Feeds
    image: ColorFrame | None
    room: VirtualRoom | None
    stand_in: Floats | None = None

    def monitor(self, scale: float) -> Outlook:
        """Look through the room's camera, with so many pixels for each of its own."""
        return self._from_room_camera({"left": Eye(resized(self._lens, scale), OPTICAL_TO_BODY)})

    def preview(self) -> Outlook:
        """Look through the headset's cameras, or with none from either side of the room's."""
        if len(self.feeds.images) == len(SIDES) and self.stand_in is None:
            return self._from_headset_cameras()
        eyes = {
            side: Eye(self._lens, rigid(OPTICAL_TO_BODY[:3, :3], (0, left * EYE_SPACING_M / 2, 0)))
            for side, left in zip(SIDES, (1, -1), strict=True)
        }
        outlook = self._from_room_camera(eyes)
        return replace(outlook, backdrop=self.room) if self.room else outlook

    def worn(self, head: Floats | None, eyes: dict[Side, Eye]) -> Outlook:
        """Look through a headset at a pose in `world`, or through one that has lost its way."""
        wearer = Wearer(_SKYWARD if head is None else head, eyes)
        if self.room and head is not None:
            return Outlook(wearer, self.room)
        age_s = self.feeds.age_s(self.now, *SIDES)
        if not self.feeds.headset_live(self.now):
            return Outlook(wearer, None, notice=LOST if self.room else BLIND, age_s=age_s)
        photos = {}
        for side, frame in self.feeds.images.items():
            # A camera that tf does not place is taken to be at the eye, facing forwards.
            in_head = rigid(OPTICAL_TO_BODY[:3, :3], eyes[side].to_head[:3, 3])
            pose = None
            if head is not None:
                pose = self._pose_of(frame)
                if (
                    pose is None
                    and (then := self.frames.between(HEAD, WORLD, frame.stamp_ns)) is not None
                ):
                    pose = then @ in_head
            photos[side] = Photo(frame, wearer.head @ in_head if pose is None else pose)
        return Outlook(wearer, photos, head is None, LOST if head is None else "", age_s)

    @property
    def _lens(self) -> Lens:
        return pinhole_of(self.image.lens) if self.image else NO_LENS

    def _pose_of(self, image: ColorFrame) -> Floats | None:
        """Find one of the headset's cameras. One that is tracked by itself can lose its way."""
        edge = self.frames.newest(image.frame)
        tracked = edge is not None and edge.parent == TRACKING
        if edge and tracked and image.stamp_ns - edge.stamp_ns > STALE_POSE_S * NS_PER_S:
            return None
        return self.frames.between(image.frame, WORLD, image.stamp_ns)

    def _from_room_camera(self, eyes: dict[Side, Eye]) -> Outlook:
        if self.stand_in is not None:
            return Outlook(Wearer(self.stand_in @ _BODY_TO_OPTICAL, eyes), self.room)
        if self.image is None:
            return Outlook(Wearer(_SKYWARD, eyes), None, notice=WAITING)
        found = self.frames.camera_to_world(self.image.frame)
        photo = Photo(self.image, OPTICAL_TO_BODY if found is None else found)
        source = self.feeds.room_source()
        return Outlook(
            Wearer(photo.pose @ _BODY_TO_OPTICAL, eyes),
            dict.fromkeys(eyes, photo),
            found is None,
            STALLED if self.feeds.silent(self.now, source) else "",
            self.feeds.age_s(self.now, source),
        )

    def _from_headset_cameras(self) -> Outlook:
        images = self.feeds.images
        found = {side: self._pose_of(image) for side, image in images.items()}
        placed = {side: pose for side, pose in found.items() if pose is not None}
        bare = len(placed) < len(SIDES)
        poses = dict.fromkeys(SIDES, OPTICAL_TO_BODY) if bare else placed
        head: Floats = poses["left"] @ _BODY_TO_OPTICAL
        head[:3, 3] = np.mean([pose[:3, 3] for pose in poses.values()], axis=0)
        eyes = {s: Eye(pinhole_of(images[s].lens), inverted(head) @ poses[s]) for s in SIDES}
        return Outlook(
            Wearer(head, eyes),
            {side: Photo(images[side], poses[side]) for side in SIDES},
            bare,
            STALLED if self.feeds.silent(self.now, *SIDES) else "",
            self.feeds.age_s(self.now, *SIDES),
        )
