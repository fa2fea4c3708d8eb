"""Studies on the live graph, in a real browser."""

import json
import re

import psutil
import pytest
from commands import called, emotopet, trace
from desktop import desktop
from graphs import PATIENCE_S, needs_ros
from playwright.sync_api import expect
from stand_in import stand_in
from studies import PROTOCOL, plan, rows
from web.tabs import press

from emotopet.lab.bags import Bag
from emotopet.lab.study.folders import Study
from emotopet.wire import topics

pytestmark = [needs_ros, pytest.mark.lengthy]
RIG = """
nodes:
  simulator: {parameters: {rate: 3}}
  body_segmentation:
  reconstruction: {parameters: {rate: 1.5}}
  pet_core: {parameters: {extras: [coins]}}
  hmd_renderer: {parameters: {rate: 3}}
"""
BLOCK_S = 5
TELLING = re.compile("feeling|numb|ushida|emotion|\\boff\\b", re.IGNORECASE)


def serve(graph, study, *options):
    # The same for each start, and below those that the system hands out meanwhile.
    port = 20_000 + 10 * int(graph.environment["ROS_DOMAIN_ID"])
    before = len(graph.output)
    run = graph.emotopet("study", "run", study, "--port", port, *options)
    found = graph.until(lambda: re.search(r"is at (\S+)\n.* is at (\S+)\n", graph.output[before:]))
    return run, *found.groups()


def kill(run):
    family = psutil.Process(run.pid).children(recursive=True)
    run.kill()
    _, left = psutil.wait_procs(family, PATIENCE_S)
    assert all(each.status() == psutil.STATUS_ZOMBIE for each in left)


def rate(tab, question, rating):
    point = tab.get_by_role("group", name=question).get_by_label(str(rating))
    point.click()
    expect(point.locator("..")).to_have_class("saved")


def rate_on_a_full_disk(tab, run):
    process = psutil.Process(run.pid)
    limits = process.rlimit(psutil.RLIMIT_FSIZE)
    process.rlimit(psutil.RLIMIT_FSIZE, (1, limits[1]))
    tab.get_by_role("group", name="It was fun.").get_by_label("5").click()
    expect(tab.locator("#refusal")).to_contain_text("File too large")
    expect(tab.locator(".saved")).to_have_text("1")
    process.rlimit(psutil.RLIMIT_FSIZE, limits)


def assert_blind(told):
    texts = {got.text() for got in list(told)}
    states = [json.loads(text) for text in texts if text.startswith("{")]  # The rest are refusals.
    assert {"block", "questions"} <= {state["phase"] for state in states}
    assert not list(filter(TELLING.search, texts))


def start(operator, block, until, meanwhile=lambda: None):
    """Start a block, and again if a busy machine has let the rig fall silent."""
    for _ in range(3):
        press(operator, f"Start block {block}")
        expect(operator.locator("#step")).not_to_contain_text("Next is")
        meanwhile()
        expect(operator.locator("#step")).to_contain_text(re.compile(f"{until}|Next is"))
        if not operator.locator("#trouble").inner_text():
            break
    assert not operator.locator("#trouble").inner_text()


def play(operator, participant, block, button=None):
    start(operator, block, "Questions on", lambda: button and press(participant, button))
    expect(participant.get_by_role("heading")).to_have_text("How was that?")


def answer(participant, alive, fun):
    rate(participant, "It seemed <i>alive</i>.", alive)
    rate(participant, "It was fun.", fun)
    press(participant, "Done")
    expect(participant.get_by_role("heading")).not_to_have_text("How was that?")


def test_two_participants_go_through_a_study_that_is_killed_twice(graph, new_tab, tmp_path):
    (tmp_path / "rig.yaml").write_text(RIG)
    protocol = PROTOCOL.replace("seconds: 3", f"seconds: {BLOCK_S}")
    study = plan(tmp_path, "--participants", 2, protocol=protocol)
    orders = {place.code: place.order for place in Study(study).places}
    again = graph, study, "--rig", tmp_path / "rig.yaml"
    run, *addresses = serve(*again)
    operator, participant = map(new_tab, addresses)
    told = []
    participant.on("response", lambda got: told.append(got) if "/state" in got.url else None)
    expect(operator.get_by_role("heading", level=1)).to_have_text("A <b>short</b> study")
    press(operator, "P01")
    press(operator, "Practice")
    expect(participant.get_by_role("heading")).to_have_text("Practice")
    expect(operator.locator("#step")).to_contain_text("Next is block 1")
    play(operator, participant, 1)
    expect(participant.locator("#picture")).to_have_attribute("data-drawn", "true")
    rate(participant, "It was fun.", 1)
    rate_on_a_full_disk(participant, run)
    assert_blind(told)
    refused = participant.request.post(f"{addresses[1]}/state", data={"do": "abort"})
    assert refused.status == 409

    kill(run)
    expect(participant.locator("#lost")).to_be_visible()
    run, *_ = serve(*again)
    press(operator, "P01")
    expect(participant.locator(".saved")).to_have_text("1")
    answer(participant, 6, 7)
    start(operator, 2, "Recording block 2")

    kill(run)
    run, *_ = serve(*again)
    expect(operator.locator("#step")).to_contain_text("Choose a participant")
    press(operator, "P01")
    expect(operator.locator("#step")).to_contain_text("Its last attempt does not count")
    play(operator, participant, 2)
    answer(participant, 3, 7)
    expect(participant.get_by_role("heading")).to_contain_text("Thank you")
    press(operator, "P02")
    told.clear()
    play(operator, participant, 1, "Feed")
    assert_blind(told)
    participant.route("**/state", lambda route: route.abort(), times=4)  # As Wi-Fi might.
    answer(participant, 2, 7)
    play(operator, participant, 2)
    answer(participant, 4, 7)
    assert graph.interrupt(run) == (0, [])
    assert "Traceback" not in graph.output
    check_results(study, orders, tmp_path / "results")
    check_recordings(Study(study), tmp_path / "seen")


def check_results(study, orders, out):
    said = called("study", "analyze", study, "--out", out).stderr
    given = {
        (r["participant"], r["condition"], r["question"]): r["rating"]
        for r in rows(out / "journal_ratings.csv")
    }
    assert orders["P01"] == orders["P02"][::-1]
    assert [given[code, each, "alive"] for code in orders for each in orders[code]] == list("6324")
    alive, fun = rows(out / "results.csv")
    assert (abs(float(alive["mean_difference"])), alive["pairs"]) == (2.5, "2")
    assert "All values are equal" in fun["note"]
    for text in (said, alive["note"], (out / "results.html").read_text()):
        assert "not findings" in text
    assert "P01, block 2" in said
    measured = rows(out / "measures.csv")
    assert {r["value"] for r in measured if r["measure"] == "calls"} == {""}  # It had no ears.
    assert {
        r["value"] for r in measured if (r["condition"], r["measure"]) == ("numb", "emotion_s")
    } == {"0"}
    called("study", "analyze", out / "journal_ratings.csv", "--out", out / "again")
    assert rows(out / "again/results.csv") == [alive, fun]


def check_recordings(study, out):
    for place in study.places:
        journal = study.journal(place)
        for attempt in journal.counted:
            with Bag(journal.bag(attempt.number), {}) as bag:
                assert {topics.COLOR, topics.DEPTH, topics.AUDIO, topics.VIEW}.isdisjoint(
                    bag.channels
                )
                core = bag.setups["pet_core"].parameters
            assert core["emotion_model"] == {"feeling": "ushida", "numb": "off"}[attempt.condition]
            assert (core["save"], core["extras"]) == (False, [])
    first = journal.bag(journal.counted[0].number)
    assert "exactly the recorded one" in called("replay", first, "--out", out).stdout
    began, end = (line["t"] for line in trace(out, "annotation"))
    pet = next(line for line in trace(out, "pet") if line["t"] > began)
    assert end - began > BLOCK_S - 0.1
    assert pet["needs"]["hunger"] == pytest.approx(0.35, abs=0.01)
    assert "feed" in {line["action"] for line in trace(out, "intervention")}


@pytest.mark.long
def test_a_joined_rig_is_checked_first_and_left_as_it_was(graph, new_tab, tmp_path):
    (tmp_path / "rig.yaml").write_text(RIG)
    emotopet("study", "plan", "display", "--out", study := tmp_path / "study")
    homes, setups = graph.collect(topics.HOME), graph.collect(topics.RIG)
    run, address, _ = serve(graph, study, "--join")
    operator = new_tab(address)
    press(operator, "P01")
    expect(operator.locator("#rig")).to_contain_text("pet_core is not running")
    assert "being run" in emotopet("study", "withdraw", study, "P01", "--yes", status=2).stderr

    saving = graph.emotopet("run", tmp_path / "rig.yaml")
    expect(operator.locator("#rig")).to_contain_text("would erase its memories")
    expect(operator.get_by_role("button", name="Start block 1")).to_be_disabled()
    assert graph.interrupt(saving) == (0, [])

    graph.emotopet("run", tmp_path / "rig.yaml", "--set", "pet_core.save=false")
    expect(operator.locator("#rig")).not_to_contain_text("would erase")
    press(operator, "Start block 1")
    expect(operator.locator("#trouble")).to_contain_text("hmd_renderer refused")
    expect(operator.locator("#rig")).to_contain_text("not the paper's plain pet")
    press(operator, "Withdraw P01")
    expect(operator.get_by_role("button", name="P09", exact=True)).to_be_visible()

    def hunger():
        return {each.node: each.parameters for each in setups}.get("pet_core", {}).get("hunger")

    graph.until(lambda: homes and homes[-1].paused and hunger() == 0.35)
    assert graph.interrupt(run) == (0, [])
    graph.until(lambda: not homes[-1].paused)
    graph.until(lambda: hunger() == 0.2)
    assert "Traceback" not in graph.output


@pytest.mark.long
def test_the_display_study_switches_between_headset_and_monitor(graph, new_tab, tmp_path):
    (tmp_path / "rig.yaml").write_text(RIG)
    protocol = json.dumps(
        {
            "title": "Displays",
            "conditions": {name: {"hmd_renderer.display": name} for name in ("headset", "monitor")},
            "seconds": 5,
            "raw": True,
            "questions": {"alive": "It seemed <i>alive</i>.", "fun": "It was fun."},
        }
    )
    study = plan(tmp_path, protocol=protocol)
    with stand_in(tmp_path, (96, 108), hz=1000) as runtime, desktop(tmp_path) as screen:
        graph.environment |= runtime.environment | screen.environment
        run, *addresses = serve(graph, study, "--rig", tmp_path / "rig.yaml")
        operator, participant = map(new_tab, addresses)
        press(operator, "P01")
        for block in (1, 2):
            play(operator, participant, block)
            answer(participant, block, 4)
        assert participant.get_attribute("#picture", "data-drawn") is None
        assert graph.interrupt(run) == (0, [])
    emotopet("study", "analyze", study, "--out", tmp_path / "results")
    measured = rows(tmp_path / "results/measures.csv")
    missed = {r["condition"]: r["value"] for r in measured if r["measure"] == "missed_frames"}
    assert int(missed["headset"]) > int(missed["monitor"]) == 0  # No software keeps up with 1 kHz.
    opened = Study(study)
    journal = opened.journal(opened.place("P01"))
    for attempt in journal.counted:
        with Bag(journal.bag(attempt.number), {}) as bag:
            shown = {record.value.display for record in bag.records([topics.VIEW_STATUS])}
            assert attempt.condition in shown
            assert {topics.COLOR, topics.DEPTH} <= set(bag.channels)
