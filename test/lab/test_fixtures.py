"""Files of earlier versions, which every later one must open.

The bag is `emotopet record` of the live graph on the simulator, with a few of its images and a
little of its sound kept. Its colour image was made smaller. The run is a replay of it. The study
is a rehearsal with scripted answers, less its bags.
"""

import shutil
from collections import Counter
from html import unescape
from pathlib import Path

from commands import called, trace
from studies import rows

from emotopet.lab.bags import Bag
from emotopet.lab.rigs import RigChoice
from emotopet.lab.study.protocols import read_protocol
from emotopet.mind.rules import read_rules
from emotopet.mind.talk.dialogues import read_dialogue
from emotopet.model.errors import InputError
from emotopet.perception.speech.vocabulary import read_vocabulary
from emotopet.sim.scenario import read_scenario
from emotopet.wire import topics

FIXTURES = Path(__file__).parents[1] / "fixtures"
RIG, BAG = FIXTURES / "rig/v1.yaml", FIXTURES / "bag/v1"
COUNTS = {
    "rig": 6,
    "sim/furniture": 1,
    "camera/depth/image_raw": 3,
    "body/mask": 3,
    "body/people": 68,
    "camera/color/image_raw": 1,
    "sim/figures": 3,
    "mic/audio": 5,
    "/tf_static": 7,
    "pets/names": 1,
    "pets/words": 1,
    "room/surfaces": 7,
    "room/furniture": 4,
    "pets": 105,
    "things": 2,
    "pets/home": 2,
    "pets/steps": 104,
    "markers": 22,
    "sound/events": 8,
}


def test_the_first_rig_opens_with_all_that_it_says():
    rig = RigChoice(str(RIG)).resolve()
    pet, logger, (driver,) = rig.nodes["pet_core"], rig.foreign["logger"], rig.drivers
    assert (pet.name, pet.species, pet.start, pet.emotion_model) == (
        "Mochi",
        "dog",
        (2, 0.5),
        "off",
    )
    assert rig.nodes["marker_tracking"].size == 0.12
    assert "dashboard" not in rig.names
    assert logger.parameters == {"msgs_per_sec": 1.0, "qos.depth": 5}
    assert logger.remappings == {"input": "pets"}
    assert (driver.host, driver.arguments) == ("sensors", {"align_depth.enable": "true"})
    assert rig.hosts[rig.places["mic_capture"]] == "192.0.2.2"
    assert rig.remappings[topics.DEPTH.info] == "/camera/camera/depth/camera_info"


def test_every_message_of_the_first_bag_is_read():
    with Bag(BAG, {}) as bag:
        records = list(bag.records(topics.ALL))
        assert bag.warnings == []
        assert bag.setups["pet_core"].parameters["name"] == "Mochi"
    assert [r.value for r in records if isinstance(r.value, InputError)] == []
    assert Counter(record.channel.name for record in records) == COUNTS


def test_the_first_bag_replays_as_recorded(tmp_path):
    called("replay", BAG, "--as-recorded", "--out", tmp_path)
    assert {"room", "furniture", "person", "marker", "sound"} <= {
        line["kind"] for line in trace(tmp_path)
    }
    assert trace(tmp_path, "pet")[-1]["behavior"] == "flee"


def test_todays_pet_lives_on_the_first_bags_steps_with_the_first_rig(tmp_path):
    called("replay", BAG, "--from-bag", "percepts", "--rig", RIG, "--out", tmp_path)
    assert not trace(tmp_path, "problem")
    assert {pet["name"] for pet in trace(tmp_path, "pet")} == {"Mochi"}
    assert len(trace(tmp_path, "pet")) > 40


def test_todays_perception_takes_the_first_bags_sensors(tmp_path):
    """A sensor of which no message could be used would give status 2."""
    assert "Taken from the bag" not in called("replay", BAG, "--end", 4.9, "--out", tmp_path).stdout


def test_the_first_run_is_reported_on(tmp_path):
    run = shutil.copytree(FIXTURES / "run/v1", tmp_path / "run")
    called("report", run)
    page = (run / "report.html").read_text()
    assert all(each["cause"] in unescape(page) for each in trace(run, "pet")[-1:])
    assert "Mochi" in page


def test_the_first_study_is_analysed_with_every_answer(tmp_path):
    study = shutil.copytree(FIXTURES / "study/v1", tmp_path / "study")
    called("study", "analyze", study, "--out", tmp_path / "results")
    (fun,) = (row for row in rows(tmp_path / "results/results.csv") if row["question"] == "fun")
    assert [float(fun[column]) for column in ("mean_a", "mean_b", "pairs")] == [2.5, 6.5, 2]


def test_the_first_documents_that_users_type_open():
    folder = FIXTURES / "documents/v1"
    scenario, room = read_scenario(str(folder / "scenario.yaml"))
    assert (len(scenario.script), "sofa" in room.furniture) == (11, True)
    assert len(read_protocol(str(folder / "protocol.yaml")).conditions) == 2
    assert read_dialogue(str(folder / "dialogue.yaml")).lines
    assert read_rules(str(folder / "rules.yaml")).rules
    assert read_vocabulary(str(folder / "vocabulary.yaml")).grammar((), ()).intents["sit"] == "sit"
