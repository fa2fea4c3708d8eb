"""The machine's date is set while the graph runs. Only its own processes see that."""

import subprocess
from pathlib import Path

import numpy as np
import pytest
from commands import EMOTOPET
from graphs import free_port, needs_ros

from emotopet.lab.bags import Bag
from emotopet.model.interventions import Intervention
from emotopet.wire import topics
from emotopet.wire.fields import read_header

DAY_S = 86_400

pytestmark = [needs_ros, pytest.mark.long]


def test_the_demo_and_its_recording_go_on_when_the_date_jumps_either_way(graph, tmp_path):
    from emotopet.ros.node import Outlet  # noqa: PLC0415

    library, source = tmp_path / "other_date.so", Path(__file__).with_name("other_date.cpp")
    command = ["g++", "-shared", "-fPIC", source, "-ldl", "-o", library]
    subprocess.run(command, check=True)
    ahead_s = np.memmap(tmp_path / "date", np.int64, "w+", shape=1)
    faked = {"LD_PRELOAD": str(library), "OTHER_DATE": str(tmp_path / "date")}
    reports = graph.messages("diagnostic_msgs/DiagnosticArray", "/diagnostics")
    heard = pets, statuses, *_ = [
        graph.collect(each)
        for each in (
            topics.PETS,
            topics.VIEW_STATUS,
            topics.PEOPLE,
            topics.VIEW,
            topics.SOUNDS,
            topics.UTTERANCES,
        )
    ]
    owner = Outlet(graph.node, topics.SIM_INTERVENTIONS)
    demo = graph.start(EMOTOPET, "demo", "--no-browser", "--port", free_port(), **faked)
    graph.until(lambda: "All nodes are up" in graph.output and any(pets) and owner.subscribed)
    recorder = graph.start(EMOTOPET, "record", tmp_path / "bag", "--no-raw", **faked)
    graph.until(lambda: "Recording to" in graph.output)

    def dates():
        """Give how many days ahead of us each node last said that it was."""
        now = graph.node.get_clock().now().nanoseconds
        return {r.status[0].name: round((read_header(r)[0] - now) / 1e9 / DAY_S) for r in reports}

    for days in (1, -1):
        hunger = pets[-1][0].needs["hunger"]
        ahead_s[0] = days * DAY_S
        graph.until(lambda days=days: set(dates().values()) == {days})
        for values in heard:
            values.clear()
        owner.publish(Intervention("clap"))
        graph.until(lambda: any(pet.behavior == "flee" for (pet,) in pets))
        graph.until(lambda: pets[-1][0].behavior != "flee")
        owner.publish(Intervention("say", what="sit"))
        graph.until(lambda: all(heard))
        assert statuses[-1].camera_age_s < 60
        assert abs(pets[-1][0].needs["hunger"] - hunger) < 0.3
    assert [graph.interrupt(each) for each in (recorder, demo)] == [(0, [])] * 2
    assert "Starting it again" not in graph.output
    with Bag(tmp_path / "bag", {}) as bag:
        times = [record.t for record in bag.records([topics.PETS])]
    assert len(times) / 100 < times[-1] - times[0] < 3600
