"""The demo, played in a real browser."""

import json
import re
from dataclasses import replace
from itertools import pairwise

import numpy as np
import pytest
import soundfile
from graphs import free_port, needs_ros
from playwright.sync_api import expect
from web.tabs import drag, open_panel, press, seen, shown, until, where

from emotopet.lab import bags
from emotopet.model.documents import find_document, parse_yaml
from emotopet.model.interventions import Intervention
from emotopet.sim import sounds
from emotopet.space.transforms import inverted, placed, transformed
from emotopet.wire import topics

pytestmark = [needs_ros, pytest.mark.lengthy]
NAME = "<i>Rex/.."
FETCHING_TICKS = 300


def start(graph, rig="demo"):
    before = len(graph.output)
    demo = graph.emotopet("demo", "--no-browser", "--port", free_port(), "--rig", rig)
    graph.until(lambda: "All nodes are up" in graph.output[before:])
    return demo, re.search(r"The pet is at (\S+:\d+)", graph.output[before:])[1]


@pytest.fixture(params=["deaf", pytest.param("whole", marks=pytest.mark.long)])
def rig(request, tmp_path):
    """The demo's, or only those of its nodes that see, think and show the page."""
    if request.param == "whole":
        return "demo"
    nodes = parse_yaml(find_document("rig", "demo").read_text(), where="demo")["nodes"]
    kept = ("simulator", "body_segmentation", "reconstruction", "pet_core", "dashboard")
    (file := tmp_path / "rig.yaml").write_text(json.dumps({"nodes": {n: nodes[n] for n in kept}}))
    return file


def again_until(graph, tab, deed, told, frames=150):
    """Do something until the graph says that it has told. Perception may miss a gesture."""
    before = len(graph.output)

    def tried():
        deed()
        return any(shown(tab, 5) or told in graph.output[before:] for _ in range(frames // 5))

    until(tab, tried)


def hand_on_pet(tab):
    tab.mouse.up()
    tab.mouse.move(*seen(tab, "pet"))
    tab.mouse.down()


def feed(graph, tab):
    pets = graph.collect(topics.PETS)
    graph.until(lambda: pets)
    press(tab, "Food")
    graph.until(lambda: pets[-1][0].posture == "eat")
    graph.until(lambda: pets[-1][0].behavior != "eat")


def play_fetch(graph, tab):
    pets, things = graph.collect(topics.PETS), graph.collect(topics.THINGS)

    def carried():
        return things and "mouth" in {each.holder for each in things[-1]}

    def picked_up():
        pets.clear()
        press(tab, "Throw")
        graph.until(lambda: carried() or len(pets) > FETCHING_TICKS)
        return carried()

    until(tab, picked_up)
    graph.until(lambda: not carried())
    assert f"{NAME}: chase. A ball was thrown" in graph.output


def in_sofa(points, sofa):
    local = transformed(inverted(placed(sofa.position, sofa.heading)), points)
    return (np.abs(local) < (0.3, 0.8, 0.1)).all(axis=1).any()


def way(pet):
    corners = [pet.position, *pet.path]
    steps = (np.linspace(a, b, 30) for a, b in pairwise(corners) if abs(a[2] - b[2]) < 0.1)
    return np.vstack([pet.position, *steps])


def put_the_sofa_in_its_way(graph, tab):
    from emotopet.ros.node import Outlet  # noqa: PLC0415

    pets, furniture = graph.collect(topics.PETS), graph.collect(topics.SIM_FURNITURE)
    maps, operator = graph.collect(topics.SURFACES), Outlet(graph.node, topics.INTERVENTIONS)
    graph.until(lambda: operator.subscribed and furniture and pets)
    for request in [
        Intervention("pause"),
        Intervention("place", what="pet", position=(1.6, -0.6, 0.0)),
        Intervention("place", what="cushion", position=(2.45, 0.2, 0.0)),
        Intervention("go", position=(2.8, 0.4, 0.0)),
        Intervention("resume"),
    ]:
        operator.publish(request)
    graph.until(lambda: pets and pets[-1][0].behavior == "go_there" and pets[-1][0].path)
    operator.publish(Intervention("pause"))
    planned = way(pets[-1][0])

    things = graph.collect(topics.THINGS)
    landmark = graph.until(
        lambda: things and [each.id for each in things[-1] if each.kind == "bed"]
    )
    open_panel(tab, "Room")
    expect(tab.get_by_role("button", name="Whole room")).to_have_attribute("aria-pressed", "true")
    shown(tab, 5)

    def sofa_now():
        return next(each for each in furniture[-1] if each.id == "sofa")

    def dragged_across():
        was = sofa_now()
        end = np.subtract(where(tab, landmark[0]), (0, 30))
        drag(tab, where(tab, "sofa"), end)
        graph.until(lambda: sofa_now() != was)
        return in_sofa(planned, sofa_now())

    # The camera may still be gliding when a slow browser lets go.
    assert dragged_across() or dragged_across(), (sofa_now(), planned)
    sofa = sofa_now()
    seat = replace(sofa, position=(*sofa.position[:2], 0.42))
    graph.until(lambda: maps and in_sofa(maps[-1].centres(), seat))
    operator.publish(Intervention("resume"))
    graph.until(lambda: not in_sofa(way(pets[-1][0]), sofa))
    pets.clear()
    graph.until(lambda: len(pets) > 40)
    assert not any(in_sofa(way(pet), sofa) for (pet,) in pets[20:])
    return sofa


def test_a_pet_is_adopted_and_cared_for_and_all_of_it_outlasts_a_restart(graph, new_tab, rig):
    demo, address = start(graph, rig)
    tab = new_tab(address)
    expect(tab.locator("#name")).to_have_text("Kitty")
    press(tab, "Adopt")
    tab.get_by_label("Golden puppy").check()
    tab.get_by_label("Its name", exact=True).fill(NAME)
    press(tab, "Take it home")
    expect(tab.locator("#name")).to_have_text(NAME)
    until(tab, lambda: shown(tab, 1) or seen(tab, "pet"))

    again_until(graph, tab, lambda: hand_on_pet(tab), f"{NAME}: play_jump. A hand stroked it", 300)
    tab.mouse.up()
    feed(graph, tab)
    play_fetch(graph, tab)

    open_panel(tab, "Shop")
    press(tab, "Buy Tennis ball")
    expect(tab.get_by_role("button", name="Throw Tennis ball")).to_be_visible()
    press(tab, "Photo")
    sofa = put_the_sofa_in_its_way(graph, tab)
    open_panel(tab, "Rig")
    press(tab, "Pause")
    expect(tab.locator("#behavior")).to_have_text("Paused")
    coins = tab.locator("#coins").inner_text()
    assert all(url.startswith(f"{address}/") for url in tab.requests)
    assert graph.interrupt(demo) == (0, [])
    expect(tab.locator("#cover")).to_contain_text("not running")
    tab.close()

    demo, address = start(graph, rig)
    pets, furniture = graph.collect(topics.PETS), graph.collect(topics.SIM_FURNITURE)
    things, tab = graph.collect(topics.THINGS), new_tab(address)
    expect(tab.locator("#name")).to_have_text(NAME)
    expect(tab.locator("#coins")).to_have_text(coins)
    open_panel(tab, "Shop")
    expect(tab.get_by_role("button", name="Throw Tennis ball")).to_be_visible()
    open_panel(tab, "Album")
    expect(tab.locator("#photos figcaption")).to_contain_text(NAME)
    until(tab, lambda: tab.locator("#photos img").evaluate("image => image.naturalWidth") > 400)
    graph.until(lambda: pets and pets[-1] and furniture and things and things[-1])
    assert (pets[-1][0].species, pets[-1][0].looks.coat) == ("dog", "#dcae62")
    assert {each.item for each in things[-1]} == {"kibble", "wool", "cushion"}
    (kept,) = (each for each in furniture[-1] if each.id == "sofa")
    assert np.allclose(kept.position, sofa.position, atol=0.002)
    assert graph.interrupt(demo) == (0, [])
    assert "Traceback" not in graph.output


@pytest.mark.long
def test_sounds_reach_its_ears_and_the_console_runs_the_rig(graph, new_tab, said, tmp_path):
    soundfile.write(said, np.pad(sounds.speech("lie down", "slt"), 12000), 16000)
    demo, address = start(graph)
    tab = new_tab(address)
    open_panel(tab, "Rig")
    for node in ("simulator", "pet_core", "speech_recognition"):
        expect(tab.locator("#health li", has_text=node).locator(".dot")).to_have_class("dot")
    tab.get_by_label("With video and sound").uncheck()
    press(tab, "Start recording")
    expect(tab.locator("#record")).to_have_text("Stop recording")

    def typed():
        tab.get_by_label("Words to say").fill("sit down")
        press(tab, "Say")

    again_until(graph, tab, lambda: press(tab, "Call"), "Heard 'Kitty'", 50)
    again_until(graph, tab, typed, 'sit. It was told "sit down"', 50)
    again_until(
        graph, tab, lambda: press(tab, "Speak with your microphone"), "Heard 'lie down'", 120
    )
    again_until(graph, tab, lambda: press(tab, "Clap"), "flee. Startled by a bang", 50)
    tab.get_by_label("Emotion model").select_option("off")
    setups = graph.collect(topics.RIG)
    graph.until(lambda: any(each.parameters.get("emotion_model") == "off" for each in setups))
    refused_display(tab)

    press(tab, "Stop recording")
    expect(tab.locator("#recorded")).to_contain_text("Wrote")
    (bag,) = (tmp_path / "data/emotopet/recordings").iterdir()
    with bags.Bag(bag, {}) as recorded:
        channels = {record.channel for record in recorded.records(topics.ALL)}
    assert {topics.STEPS, topics.UTTERANCES, topics.SIM_INTERVENTIONS} <= channels
    assert not {topics.AUDIO, topics.COLOR, topics.SIM_SPEECH} & channels

    open_panel(tab, "Senses")
    sizes = "images => images.map((image) => image.naturalWidth)"
    until(tab, lambda: tab.locator("[data-sense]").evaluate_all(sizes) == [400] * 4)
    press(tab, "Camera")
    expect(tab.locator("#view")).to_have_attribute("width", "640")
    assert graph.interrupt(demo) == (0, [])
    assert "Traceback" not in graph.output


def refused_display(tab):
    tab.get_by_label("Display").select_option("headset")
    expect(tab.locator("#health li", has_text="dashboard")).to_contain_text(re.compile("SteamVR"))
    expect(tab.get_by_label("Display")).to_have_value("headless")
