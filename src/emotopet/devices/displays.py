"""The `hmd_renderer` stage: one view, shown in a headset, in a window and on topics."""

import math
from collections.abc import Callable, Collection, Sequence
from dataclasses import replace
from functools import cached_property

from emotopet.devices.feeds import Feeds, Moment
from emotopet.devices.outlooks import COMFORT, STALLED, Outlook, Sources
from emotopet.devices.steamvr import Headset
from emotopet.devices.teleport import Teleport
from emotopet.devices.wearing import OWN_FRAMES, PlayArea, edges
from emotopet.devices.window import CLOSE, Window
from emotopet.model.errors import InputError
from emotopet.model.headset import SIDES, Controllers, DisplayStatus, Side, Tracking, eye_frame
from emotopet.model.pets import PetState, Thing
from emotopet.model.room import Mesh, Place, Surfaces
from emotopet.model.sensors import NS_PER_S, ColorFrame, DepthFrame, Transform
from emotopet.model.settings import RendererSettings
from emotopet.model.showing import ROOM, Shown
from emotopet.model.sky import Sky
from emotopet.model.timing import Throttle
from emotopet.render.opengl import context
from emotopet.render.panels import draw_notice, with_notice
from emotopet.render.rehearsal import rehearse
from emotopet.render.stereo import Stereo
from emotopet.render.view import View
from emotopet.render.virtual_room import VirtualRoom
from emotopet.space.frames import FILM, ROOM_CAMERA, WORLD
from emotopet.space.transforms import placed

COMFORT_S = 10.0
FLINCH_S = 0.02  # By then a flinch shows, so it has a frame of its own, whatever the rate.
POSES_HZ = 30.0  # Every node reads tf, so it is given fewer poses than the headset.
LIT_AFTER_FRAMES = 2  # A pose is SteamVR's forecast for about this far ahead.
QUIT = "SteamVR has quit. Start it again, and set hmd_renderer.display to headset."


class Displays:
    """Make it and use it on one thread, which then owns OpenGL.

    `window` is the desktop's, or the reason that there is none. `virtual_room` builds the room to
    show in place of the headset's cameras, if there is one, with any furniture that it is given,
    for any place. A place other than home has no cameras, and with `percepts` nor has home.
    `urgent_at` is the steady time of a frame that should not wait for its turn.
    """

    def __init__(
        self,
        settings: RendererSettings,
        window: Window | InputError,
        clock: Callable[[], Moment],
        virtual_room: Callable[[Sequence[Thing] | None, str | None], VirtualRoom] | None = None,
        *,
        percepts: bool = False,
    ) -> None:
        self._window = window if isinstance(window, Window) else None
        self._windowless, self._clock, self._build_room = str(window), clock, virtual_room
        self.view, self._feeds, self._stereo = View(settings), Feeds(), Stereo()
        self.settings = settings.model_copy(update={"display": "headless"})
        self.status = DisplayStatus("headless")
        self.urgent_at = math.inf
        self._problem: str | None = None
        self._teleport, self._percepts = Teleport(), percepts
        self._place: Place | None = None
        self._furniture: Sequence[Thing] | None = None
        self._headset: Headset | None = None
        self._worn_since: float | None = None
        self._simulated_s: float | None = None
        self._publishing, self._posing = Throttle(settings.rate), Throttle(POSES_HZ)
        self._shown, self._area = Shown(), PlayArea(settings)
        self.change(display=settings.display)

    @property
    def problem(self) -> str | None:
        """Why a display was given up, or why the headset may be out of place."""
        return self._problem or self._area.problem

    @property
    def period_s(self) -> float:
        """How long from one call of `show` to the next. The headset keeps its own time."""
        if self._headset:
            return 0.0
        window_hz = 0.0 if self.settings.display == "headless" else self.view.quality.window_hz
        return 1 / max(self.settings.rate, window_hz)

    def change(self, **changes: object) -> None:
        """Change some settings. If they cannot be met, nothing changes."""
        before, settings = self.settings, self.settings.model_copy(update=changes)
        display = settings.display
        if display in {"monitor", "stereo"} and not self._window:
            raise InputError(self._windowless)
        if display == "headset" and not self._headset:
            self._headset, self._worn_since = Headset(), None
        elif display != "headset":
            self.close()
        if self._headset and (display, settings.quality) != (before.display, before.quality):
            rehearse(settings, self._headset.eyes, self._stereo, self._room)
        if display != before.display:
            self.status, self._problem = DisplayStatus(display), None
        self.settings, self._area.origin = settings, settings.origin
        self.view.configure(settings)
        if self._headset:
            self._place_area()
        if self._window:
            self._window.arrange(
                display, shown=display != "headless", fullscreen=settings.fullscreen
            )

    def close(self) -> None:
        """Let go of the headset."""
        if self._headset:
            self._headset.close()
            self._headset, self.view.cast.controllers = None, ()
            self._shown.controllers = Controllers(0, WORLD, ())

    def set_time(self, simulated_s: float | None) -> None:
        """Take ROS time from a bag or a simulator, or with None from the clock again."""
        self._simulated_s = simulated_s

    def place(self, transforms: Sequence[Transform]) -> None:
        """Take in a tf message, but for the late echo of our own."""
        theirs = (t for t in transforms if not (self._headset and t.child in OWN_FRAMES))
        self.view.place(self._area.corrected(theirs))
        if self._area.calibrated and any(t.child == ROOM_CAMERA for t in transforms):
            self._shown.static_transforms = (self._area.edge,)

    def see_color(self, frame: ColorFrame, at: Moment) -> None:
        """Take in the room camera's image."""
        self._feeds.note("color", frame.stamp_ns, at)
        self.view.see_color(frame)

    def see_depth(self, frame: DepthFrame, at: Moment) -> None:
        """Take in the room's depth."""
        self._feeds.note("depth", frame.stamp_ns, at)
        self.view.see_depth(frame)

    def see_camera(self, side: Side, frame: ColorFrame, at: Moment) -> None:
        """Take in an image from one of the headset's cameras."""
        self._feeds.note(side, frame.stamp_ns, at)
        self._feeds.images[side] = frame

    def see_pets(self, pets: Sequence[PetState], at: Moment) -> None:
        """Take in every pet's state."""
        if _flinching(pets) - _flinching(self.view.cast.pets):
            self.urgent_at = min(self.urgent_at, at.steady + FLINCH_S)
        self.view.see_pets(pets, at.ros)

    def see_things(self, things: Sequence[Thing]) -> None:
        """Take in every bowl and toy."""
        self.view.see_things(things)

    def see_furniture(self, furniture: Sequence[Thing]) -> None:
        """Take in where a simulated room's pieces now stand."""
        self._furniture = furniture
        self._forget_room()

    def see_sky(self, sky: Sky) -> None:
        """Take in the time of day and the weather."""
        self.view.sky = sky

    def see_mesh(self, mesh: Mesh) -> None:
        """Take in the room's mesh."""
        self.view.see_mesh(mesh)

    def see_surfaces(self, surfaces: Surfaces) -> None:
        """Take in what paws stand on. A wearer goes with the pets to another place."""
        self.view.see_surfaces(surfaces)
        before, place = self._place, surfaces.place
        self._place = place
        if self._build_room and place.name != (before.name if before else ""):
            self._forget_room()
            x, y, *_ = self._area.origin
            way = (place.entrance[0] - x, place.entrance[1] - y, 0) if place.entrance else (0, 0, 0)
            self._area.shift = placed(way, 0)
            if self._headset:
                self._place_area()

    def show(self, wanted: Collection[str], catch_up: Callable[[], None]) -> Shown:
        """Show one frame, and draw those of the `wanted` views that are due.

        `catch_up` hands over whatever has come in, and is called as late as can be.
        """
        self._obey()
        tracking = self._track()
        catch_up()
        now = self._clock()
        if self._simulated_s is not None:
            now = replace(now, ros=self._simulated_s)
        moving_on = not (self._feeds.silent(now, "color") and self._feeds.silent(now, *SIDES))
        if self._feeds.silent(now, "depth") and (moving_on or self._headset):
            self.view.forget_depth()
        due, display = self._publishing.due(now.steady), self.settings.display
        if now.steady >= self.urgent_at:
            due, self.urgent_at = True, math.inf
        outlook = None
        if self._headset and tracking:
            outlook = self._wear(self._headset, tracking, now)
        elif display == "stereo":
            outlook = self._draw(self._sources(now).preview(), now)
        elif display == "monitor":
            outlook = self._draw(self._sources(now).monitor(self._monitor_scale()), now)
        if outlook:
            self._count(outlook.age_s, outlook.notice)
            if self._window and (due or display != "headset"):
                self._window.present([self._stereo.canvases[s] for s in outlook.wearer.eyes])
        if due or display == "headless":
            self._draw_views(wanted, outlook, now)
        shown, self._shown = self._shown, Shown()
        return shown

    @cached_property
    def _room(self) -> VirtualRoom | None:
        place = self._place.name if self._place else None
        return self._build_room(self._furniture, place) if self._build_room else None

    @cached_property
    def _monocle(self) -> Stereo:
        return Stereo()

    @property
    def _sensorless(self) -> bool:
        away = bool(self._place and self._place.name)
        return bool(self._build_room) and (self._percepts or away)

    def _place_area(self) -> None:
        """Tell the view, and tf, where the play area now is."""
        self._shown.static_transforms = (self._area.edge,)
        self.view.place(self._shown.static_transforms)

    def _forget_room(self) -> None:
        if vars(self).pop("_room", None):
            context().gc()

    def _change(self, **changes: object) -> None:
        try:
            self.change(**changes)
        except InputError as error:
            self._problem = str(error)

    def _obey(self) -> None:
        for request in self._window.requests() if self._window else ():
            if request in {"passthrough", "fullscreen"}:
                self._change(**{request: not getattr(self.settings, request)})
            elif request == "windowed":
                self._change(fullscreen=False)
            else:
                self._change(display="headless" if request == CLOSE else request)

    def _give_up_headset(self, reason: str) -> None:
        self._change(display="monitor" if self._window else "headless")
        self._problem = reason

    def _track(self) -> Tracking | None:
        if not self._headset:
            return None
        try:
            tracking = self._headset.wait()
        except InputError as error:
            self._give_up_headset(str(error))
            return None
        if tracking is None:
            self._give_up_headset(QUIT)
        elif tracking.toggled:
            self._change(passthrough=not self.settings.passthrough)
        return tracking

    def _travel(self, tracking: Tracking) -> None:
        area, room = self._area, None if self.settings.passthrough else self._room
        if room and tracking.head is not None:
            held = (
                tuple(map(area.controller, tracking.controllers)) if self._teleport.aiming else ()
            )
            step = self._teleport.step(
                tracking.teleporting, held, area.to_world @ tracking.head, room
            )
            if step is not None:
                area.shift = step @ area.shift
                self._place_area()

    def _wear(self, headset: Headset, tracking: Tracking, now: Moment) -> Outlook:
        lit_ns = round((now.ros + LIT_AFTER_FRAMES / headset.refresh_hz) * NS_PER_S)
        self._travel(tracking)
        poses = edges(tracking, lit_ns)
        self.view.place(poses)
        held = tuple(map(self._area.controller, tracking.controllers))
        # A beam shows where a teleport will go, but the pet is not told of it.
        aiming = tracking.teleporting if self._room else ()
        self.view.cast.controllers = tuple(
            replace(each, pointing=True) if each.hand in aiming else each for each in held
        )
        if self._posing.due(now.steady):
            self._shown.transforms, self._shown.controllers = poses, Controllers(0, WORLD, held)

        head = None if tracking.head is None else self._area.to_world @ tracking.head
        outlook = self._sources(now).worn(head, headset.eyes)
        if outlook.notice:
            if self._worn_since and now.steady - self._worn_since < COMFORT_S:
                self._worn_since = None  # It has not been read to the end.
        else:
            self._worn_since = self._worn_since or now.steady
            if now.steady - self._worn_since < COMFORT_S:
                outlook = replace(outlook, notice=COMFORT)
        self._draw(outlook, now)
        self.status = replace(self.status, missed=tracking.missed)
        context().finish()
        try:
            headset.submit(*(self._stereo.canvases[side].texture.glo for side in SIDES))
        except InputError as error:
            self._give_up_headset(str(error))
        context().finish()  # SteamVR's own copying must be flushed too.
        return outlook

    def _sources(self, now: Moment) -> Sources:
        real = self.settings.passthrough or self.settings.display == "monitor"
        room = None if real and (self._headset or not self._sensorless) else self._room
        if room:
            room.see_sky(self.view.sky, now.ros)
        if room and self._sensorless:
            pet = next((each.position for each in self.view.cast.pets), None)
            return Sources(now, self.view.frames, self._feeds, None, room, room.camera(pet))
        if room and (camera := self.view.frames.camera_to_world("")) is not None:
            room.place(camera)
        image = None if self._headset else self.view.image()
        return Sources(now, self.view.frames, self._feeds, image, room)

    def _monitor_scale(self) -> float:
        image, size = self.view.image(), self._window.size if self._window else (1, 1)
        fit = min(size[0] / image.lens.width, size[1] / image.lens.height) if image else 1.0
        return min(max(fit, 1.0), self.view.quality.most_zoom)

    def _draw(self, outlook: Outlook, now: Moment) -> Outlook:
        wearer = outlook.wearer
        self.view.draw_eyes(now.ros, self._stereo, wearer, outlook.backdrop, bare=outlook.bare)
        for side, eye in wearer.eyes.items() if outlook.notice else ():
            draw_notice(outlook.notice, eye, self._stereo.canvases[side])
        return outlook

    def _count(self, age_s: float | None, notice: str, frames: int = 1) -> None:
        frames += self.status.frames
        self.status = replace(self.status, frames=frames, camera_age_s=age_s, notice=notice)

    def _film(self, now: Moment) -> None:
        """Draw the room's view where there is no image to draw over."""
        outlook, stamp_ns = self._sources(now).monitor(1.0), round(now.ros * NS_PER_S)
        wearer, eye = outlook.wearer, outlook.wearer.eyes["left"]
        self.view.draw_eyes(now.ros, self._monocle, wearer, outlook.backdrop)
        rgb = self._monocle.canvases["left"].read()
        self._shown.views[ROOM] = ColorFrame(stamp_ns, FILM, eye.lens, rgb)
        pose = Transform(WORLD, FILM, wearer.head @ eye.to_head, stamp_ns)
        self._shown.transforms = (*self._shown.transforms, pose)

    def _draw_views(self, wanted: Collection[str], drawn: Outlook | None, now: Moment) -> None:
        views, source = self._shown.views, self._feeds.room_source()
        age_s = self._feeds.age_s(now, source)
        notice = STALLED if age_s is not None and self._feeds.silent(now, source) else ""
        if self._sensorless:
            age_s, notice = None, ""
            if ROOM in wanted:
                self._film(now)
        elif ROOM in wanted and (image := self.view.draw(now.ros)):
            views[ROOM] = with_notice(image, notice) if notice else image
        if not drawn:
            self._count(age_s, notice, frames=len(views))
        sides = [side for side in SIDES if side in wanted]
        if sides:
            if not (drawn and len(drawn.wearer.eyes) == len(SIDES)):
                drawn = self._draw(self._sources(now).preview(), now)
            for side in sides:
                lens, rgb = drawn.wearer.eyes[side].lens, self._stereo.canvases[side].read()
                views[side] = ColorFrame(round(now.ros * NS_PER_S), eye_frame(side), lens, rgb)


def _flinching(pets: Sequence[PetState]) -> set[str]:
    return {pet.name for pet in pets if pet.posture == "flinch"}
