"""What the page can do to the live graph."""

import subprocess
import time
from collections import deque
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from datetime import datetime
from functools import partial
from tempfile import TemporaryFile
from typing import Any

from platformdirs import user_data_path
from rcl_interfaces.srv import SetParameters
from rclpy.node import Node
from rclpy.parameter import Parameter

from emotopet.model.errors import InputError
from emotopet.model.interventions import Intervention
from emotopet.model.sensors import AudioChunk
from emotopet.ros.commands import start_command
from emotopet.ros.node import Outlet
from emotopet.web.news import Recording
from emotopet.wire import topics

REFUSAL_S = 5.0  # How long a refused display is reported for.
CLOSING_S = 6.0


class Console:
    """Publishes at once. The rest waits for `catch_up`, which the node calls."""

    def __init__(self, node: Node) -> None:
        self.recording = Recording()
        self._node = node
        self._core = Outlet(node, topics.INTERVENTIONS)
        self._simulator = Outlet(node, topics.SIM_INTERVENTIONS)
        self._speech = Outlet(node, topics.SIM_SPEECH)
        self._renderer = node.create_client(SetParameters, "hmd_renderer/set_parameters")
        self._errands: deque[Callable[[], None]] = deque()
        self._refusal = "", -REFUSAL_S
        self._recorder: subprocess.Popen[bytes] | None = None
        self._said = TemporaryFile()  # noqa: SIM115

    @property
    def problem(self) -> str | None:
        """Why a display has just been refused."""
        reason, at = self._refusal
        return reason if time.monotonic() - at < REFUSAL_S else None

    def intervene(self, intervention: Intervention, *, simulated: bool) -> None:
        """Ask the simulator, or else the core."""
        (self._simulator if simulated else self._core).publish(intervention)

    def speak(self, audio: AudioChunk) -> None:
        """Have the simulated owner say something that was recorded."""
        self._speech.publish(audio)

    def show_on(self, display: str) -> None:
        """Switch `hmd_renderer` to a display."""
        if not self._renderer.service_is_ready():
            raise InputError("hmd_renderer is not running, so there is no display to switch.")
        self._errands.append(partial(self._set_display, display))

    def record(self, *, on: bool, raw: bool) -> None:
        """Start or stop recording."""
        self._errands.append(
            partial(self._start_recording, raw=raw) if on else self._stop_recording
        )

    def catch_up(self) -> None:
        """Do what has been asked for, and see whether the recorder has ended."""
        while self._errands:
            self._errands.popleft()()
        if self._recorder:
            ended = self._recorder.poll() is not None
            self._said.seek(0)
            lines = self._said.read().decode(errors="replace").splitlines()
            said = " ".join(line for line in lines[-4:] if not line.startswith("Recording to"))
            # It is on once the recorder says so, and so loses nothing that is done after that.
            self.recording = replace(self.recording, on=bool(lines) and not ended, said=said)
            self._recorder = None if ended else self._recorder

    def close(self) -> None:
        """Finish any bag."""
        self._stop_recording()
        if self._recorder:
            with suppress(subprocess.TimeoutExpired):  # What it has flushed can be played.
                self._recorder.wait(CLOSING_S)
        self._said.close()

    def _set_display(self, display: str) -> None:
        def answered(future: Any) -> None:  # noqa: ANN401
            if not (result := future.result().results[0]).successful:
                self._refusal = result.reason, time.monotonic()

        request = SetParameters.Request(
            parameters=[Parameter("display", value=display).to_parameter_msg()]
        )
        self._renderer.call_async(request).add_done_callback(answered)

    def _start_recording(self, *, raw: bool) -> None:
        if self._recorder:
            return
        node, when = self._node, datetime.now().astimezone()
        bag = user_data_path("emotopet") / "recordings" / f"{when:%Y-%m-%d_%H-%M-%S}"
        options = ["--raw" if raw else "--no-raw", "--namespace", node.get_namespace()]
        for name in (name for channel in topics.ALL for name in channel.types):
            if (moved := node.resolve_topic_name(name)) != node.resolve_topic_name(
                name, only_expand=True
            ):
                options += ["--remap", f"{name}:={moved}"]
        self._said.close()
        self._said = TemporaryFile("a+b")  # noqa: SIM115
        self._recorder = start_command("record", bag, *options, output=self._said)
        self.recording = Recording(path=str(bag), said="Starting.")

    def _stop_recording(self) -> None:
        if self._recorder:
            self._recorder.terminate()
