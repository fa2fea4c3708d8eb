"""Starts the live graph, and listens to it over real DDS, on loopback in a domain of its own."""

import os
import platform
import signal
import socket
import subprocess
import sys
import time
from contextlib import contextmanager, suppress
from functools import cached_property
from importlib.util import find_spec
from itertools import count
from pathlib import Path
from tempfile import gettempdir

import psutil
import pytest
from alsa import NO_DEVICE
from commands import EMOTOPET
from filelock import FileLock, Timeout

from emotopet.ros.threads import ONE_THREAD

PATIENCE_S, ORPHANS_S = float(os.environ.get("EMOTOPET_TEST_PATIENCE", "240")), 15
QUIET_BROWSER = ["--disable-background-networking", "--disable-component-update", "--disable-quic"]
_DOMAINS = count(os.getpid())
_HAS_WHEELS = (sys.platform, platform.machine()) == ("linux", "x86_64")

needs_ros = pytest.mark.skipif(
    not _HAS_WHEELS and not find_spec("rclpy"), reason="this platform has no ROS 2 wheels"
)


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as server:
        return server.getsockname()[1]


class Reports:
    """What each node last said on `/diagnostics`."""

    def __init__(self, graph):
        from diagnostic_msgs.msg import DiagnosticArray  # noqa: PLC0415

        self._graph, self._newest = graph, {}
        graph.node.create_subscription(DiagnosticArray, "/diagnostics", self._hear, 100)

    def __getitem__(self, node):
        return self._newest.get(f"/{node}", "")

    def until(self, **words):
        """Wait until each node that is named has said some words, from now on."""
        self._newest.clear()

        def all_said():
            for node in [node for node in words if self[node] and words[node] in self[node]]:
                del words[node]
            return not words

        try:
            self._graph.until(all_said)
        except AssertionError as error:
            raise AssertionError(f"Waited for {words}, and heard {self._newest}") from error

    def _hear(self, report):
        self._newest |= {status.name: status.message for status in report.status}


class Graph:
    """A node of the test's own, and the processes that it starts."""

    def __init__(self, node, environment, folder):
        from rclpy.executors import SingleThreadedExecutor  # noqa: PLC0415

        self.node, self._executor = node, SingleThreadedExecutor()
        self._executor.add_node(node)
        self.environment = environment
        self._log = folder / "graph.log"
        self._log.touch()
        self._started = []

    @property
    def output(self):
        return self._log.read_text()

    @cached_property
    def reports(self):
        return Reports(self)

    def start(self, *command, **variables):
        with self._log.open("a") as log:
            process = subprocess.Popen(
                list(map(str, command)),
                stdout=log,
                stderr=log,
                env=self.environment | variables,
                start_new_session=True,
            )
        self._started.append(process)
        return process

    def emotopet(self, *arguments):
        return self.start(EMOTOPET, *arguments)

    def run_rig(self, text, *options):
        (rig := self._log.with_name("rig.yaml")).write_text(text)
        return self.emotopet("run", rig, *options)

    def start_node(self, name, *arguments):
        module = f"emotopet.ros.nodes.{name}"
        return self.start(sys.executable, "-m", module, "--ros-args", *arguments, **ONE_THREAD)

    def messages(self, kind, topic):
        """Give a list that grows with each message on a ROS topic."""
        from emotopet.ros.messages import message_class, requested  # noqa: PLC0415

        # Best effort for images, as a reliable reader of them has hung in Fast DDS 3.2's `take`.
        heard, qos = [], requested("newest") if kind == "sensor_msgs/Image" else 1000
        self.node.create_subscription(message_class(kind), topic, heard.append, qos)
        return heard

    def collect(self, channel):
        """Give a list that grows with each value on one of our topics."""
        from emotopet.ros.messages import message_class, requested  # noqa: PLC0415

        values, read = [], channel.reader()

        def receive(name):
            return lambda message: values.extend(v for v in [read(name, message)] if v is not None)

        for name, kind in channel.types.items():
            qos = requested(channel.delivery)
            self.node.create_subscription(message_class(kind), name, receive(name), qos)
        return values

    def feed(self, channel, messages):
        """Publish, ten times a second, the messages by ROS topic that a function gives."""
        from emotopet.ros.messages import message_class, offered  # noqa: PLC0415

        publishers = {
            name: self.node.create_publisher(message_class(kind), name, offered(channel.delivery))
            for name, kind in channel.types.items()
        }
        self.node.create_timer(0.1, lambda: [publishers[n].publish(m) for n, m in messages()])

    def until(self, condition):
        deadline = time.monotonic() + PATIENCE_S
        while not (found := condition()):
            assert time.monotonic() < deadline, self.output
            self._executor.spin_once(timeout_sec=0.05)
        return found

    def listen_for(self, seconds):
        """Let time pass, where that is the point. Otherwise, wait on a condition."""
        end = time.monotonic() + seconds
        self.until(lambda: time.monotonic() > end)

    def interrupt(self, process):
        """Press Ctrl-C, and give the status and the processes that are left."""
        command = psutil.Process(process.pid)
        children, family = command.children(), command.children(recursive=True)
        os.killpg(process.pid, signal.SIGINT)
        status = process.wait(PATIENCE_S)
        left = [child for child in children if child.is_running()]
        # What a half-started node had started ends by itself, and it is for init to reap it.
        _, orphans = psutil.wait_procs(set(family) - set(children), ORPHANS_S)
        return status, left + [each for each in orphans if each.status() != psutil.STATUS_ZOMBIE]

    def close(self):
        for process in self._started:
            process.terminate()
            with suppress(subprocess.TimeoutExpired):
                process.wait(20)
            process.kill()


@contextmanager
def free_domain():
    """Hold a domain that no other run of the tests on this machine is using."""
    for number in _DOMAINS:
        domain = 1 + number % 100
        with suppress(Timeout):
            held = FileLock(Path(gettempdir(), f"emotopet-{os.getuid()}-{domain}.lock")).acquire(0)
            break
    with held:
        yield domain


@contextmanager
def private_graph(folder):
    import rclpy  # noqa: PLC0415

    from emotopet.ros.environment import privacy  # noqa: PLC0415

    with pytest.MonkeyPatch.context() as patch, free_domain() as domain:
        for name in [name for name in os.environ if name.startswith(("FAST", "CYCLONE", "RMW_"))]:
            patch.delenv(name)
        patch.setenv("ROS_DOMAIN_ID", str(domain))
        patch.setenv("ROS_LOG_DIR", str(folder / "ros"))
        patch.setenv("XDG_DATA_HOME", str(folder / "data"))  # Not the user's own saved room.
        (folder / "alsa.conf").write_text(NO_DEVICE)  # Nor their speaker.
        patch.setenv("ALSA_CONFIG_PATH", str(folder / "alsa.conf"))
        patch.setenv("ROS_AUTOMATIC_DISCOVERY_RANGE", "LOCALHOST")
        # The product is left to set up its own profile.
        environment = dict(os.environ)
        for name, value in privacy(os.environ).items():
            patch.setenv(name, value)
        rclpy.init(args=[], signal_handler_options=rclpy.SignalHandlerOptions.NO)
        graph = Graph(rclpy.create_node("test"), environment, folder)
        try:
            yield graph
        finally:
            graph.close()
            graph.node.destroy_node()
            rclpy.shutdown()
