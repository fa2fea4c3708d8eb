import json

from commands import emotopet
from graphs import needs_ros
from rooms import floor_plan

from emotopet.wire import topics

pytestmark = needs_ros


def test_an_adopted_pet_lives_is_killed_and_goes_on_from_its_last_few_seconds(graph, tmp_path):
    from emotopet.ros.node import Outlet  # noqa: PLC0415

    emotopet("pet", "adopt", "Miso", "--size", 0.5, env=graph.environment)
    saved = tmp_path / "data/emotopet/pets/pet-1.json"
    Outlet(graph.node, topics.SURFACES).publish(floor_plan())
    scenes = graph.collect(topics.PETS)
    core = graph.start_node("pet_core", "-p", "hunger:=0.5")
    graph.until(lambda: json.loads(saved.read_text())["lived_s"] > 3 and scenes and scenes[-1])
    core.kill()
    core.wait()
    (last,) = scenes[-1]
    assert (last.name, last.size) == ("Miso", 0.5)

    kept = json.loads(saved.read_text())
    assert kept["hunger"] > max(0.5, last.needs["hunger"] - 3 / 900)
    again = graph.start_node("pet_core")
    graph.until(lambda: json.loads(saved.read_text())["lived_s"] > kept["lived_s"])
    assert graph.interrupt(again) == (0, [])
    assert json.loads(saved.read_text())["hunger"] > kept["hunger"]
    assert "Traceback" not in graph.output
