"""Draws the pets and their things, in a headset, in a window and on topics."""

import time
from contextlib import closing
from functools import partial
from typing import Any

from rclpy.clock import JumpThreshold
from rclpy.duration import Duration
from rclpy.parameter import Parameter

from emotopet.devices.feeds import Moment
from emotopet.lab.drawing_process import DrawingProcess
from emotopet.model.settings import RendererSettings
from emotopet.model.showing import ROOM, Shown
from emotopet.ros.node import REPORT_S, Outlet, PetNode
from emotopet.ros.pacing import every
from emotopet.ros.parameters import watch_settings
from emotopet.ros.spinning import spin
from emotopet.wire import topics

KEYED = ("display", "fullscreen", "passthrough")


class HmdRenderer(PetNode[RendererSettings]):
    """Cameras, the room, `pets` and `things` in; `view/*`, the head and the controllers out."""

    def __init__(self, drawing: DrawingProcess) -> None:
        super().__init__(RendererSettings)
        views = {ROOM: topics.VIEW, "left": topics.VIEW_LEFT, "right": topics.VIEW_RIGHT}
        self._views = {name: Outlet(self, topic) for name, topic in views.items()}
        self._tf, self._static_tf = Outlet(self, topics.TF), Outlet(self, topics.TF_STATIC)
        self._controllers = Outlet(self, topics.CONTROLLERS)
        self._status = Outlet(self, topics.VIEW_STATUS)
        self._mirroring = False
        self._problem: str | None = None
        self._drawing = drawing
        drawing.start(self.settings, self._publish)
        watch_settings(self, self.settings, self._configure)

        any_change = JumpThreshold(
            min_forward=Duration(nanoseconds=1), min_backward=Duration(nanoseconds=-1)
        )
        self._ticks = self.get_clock().create_jump_callback(any_change, post_callback=self._tick)
        self._tick()
        self.listen_to_tf(partial(drawing.post, "place"))
        self._forward(topics.COLOR, "see_color", steady=True, rate_hz=self.settings.rate)
        self._forward(topics.DEPTH, "see_depth", steady=True, rate_hz=self.settings.rate)
        self._forward(topics.LEFT, "see_camera", "left")
        self._forward(topics.RIGHT, "see_camera", "right")
        self._forward(topics.PETS, "see_pets", steady=True)
        self.listen(topics.THINGS, partial(drawing.post, "see_things"))
        self.listen(topics.MESH, partial(drawing.post, "see_mesh"), wanted=self._watched)
        self.listen(topics.SIM_FURNITURE, partial(drawing.post, "see_furniture"))
        self.listen(topics.SKY, partial(drawing.post, "see_sky"))
        self.listen(topics.SURFACES, partial(drawing.post, "see_surfaces"))
        every(self, REPORT_S, self._tell)

    def problem(self) -> str | None:
        """Say why a display or a message could not be used."""
        return self._problem

    def close(self) -> None:
        """Let go of the headset first."""
        self._drawing.close()

    def _shown(self) -> bool:
        return bool(self.get_parameter("display").value != "headless")

    def _watched(self) -> bool:
        """Say whether anything that it draws would be seen."""
        return self._shown() or self.may_pause or any(v.subscribed for v in self._views.values())

    def _tick(self, _jump: object = None) -> None:
        simulated = self.get_clock().ros_time_is_active
        self._drawing.post("set_time", self.seconds() if simulated else None)

    def _forward(
        self,
        topic: topics.Carrier[Any],
        method: str,
        *first: object,
        steady: bool = False,
        rate_hz: float | None = None,
    ) -> None:
        """Pass on each value with the moment of its arrival. A display is held to no rate."""
        drawing = self._drawing
        send = (
            partial(drawing.offer, topic.name) if isinstance(topic, topics.Camera) else drawing.post
        )

        def post(value: object) -> None:
            send(method, *first, value, Moment(self.seconds(), time.monotonic()))

        self.listen(
            topic, post, steady=steady, wanted=self._watched, rate_hz=rate_hz, hurried=self._shown
        )

    def _configure(self, settings: RendererSettings) -> None:
        # Only what was set: a key may have changed something else a moment ago.
        changes = {name: getattr(settings, name) for name in settings.model_fields_set}
        if not self._mirroring:
            self._drawing.change(**changes)

    def _publish(self, shown: Shown) -> None:
        for name, frame in shown.views.items():
            self._views[name].publish(frame)
        if shown.static_transforms:
            self._static_tf.publish(shown.static_transforms)
        if shown.transforms:
            self._tf.publish(shown.transforms)
        if shown.controllers:
            self._controllers.publish(shown.controllers)

    def _tell(self) -> None:
        """Publish the status, and bring the parameters up to date with keys and buttons."""
        report = self._drawing.report(
            [name for name in self._views if self._views[name].subscribed]
        )
        self._problem = report.problem
        self._status.publish(report.status)
        now = {name: getattr(report.settings, name) for name in KEYED}
        stale = [name for name in now if self.get_parameter(name).value != now[name]]
        self._mirroring = True
        self.set_parameters([Parameter(name, value=now[name]) for name in stale])
        self._mirroring = False
        self.follow_demand()


def main() -> int:
    """Run the node."""
    with closing(DrawingProcess()) as drawing:
        return spin(partial(HmdRenderer, drawing))


if __name__ == "__main__":
    raise SystemExit(main())
