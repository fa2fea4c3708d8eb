"""The results of the artificial dog's paper, from the shipped scenarios' traces."""

import gc
import math
from collections import defaultdict

import numpy as np
import psutil
import pytest
from commands import emotopet, trace
from lives import lived, story_of
from stories import in_turn

from emotopet.lab.simulation import run_scenario
from emotopet.mind.rules import SHIPPED

DAY_S = 86_400


def of(name, lines):
    return [line for line in lines if line["name"] == name]


def at(t, lines):
    return next(line for line in lines if line["t"] >= t)


def strongest(line):
    return max(line["emotions"], key=line["emotions"].get)


def test_figures_1_to_3_each_need_is_met_in_turn_and_a_ball_turns_anger_to_joy():
    lines = lived("needs")
    spells = story_of(lines)
    done = [line for line in spells if line["behavior"] != "wander"]
    assert [line["behavior"] for line in done] == [
        *("relieve", "drink", "eat", "nap", "ask_to_play", "chase")
    ]
    for line, need in zip(done, ("toileting", "thirst", "hunger", "fatigue"), strict=False):
        after = spells[spells.index(line) + 1]
        assert line["needs"][need] == pytest.approx(0.4, abs=0.02)
        assert after["needs"][need] < 0.2
    assert lines[-1]["needs"]["boredom"] < 0.2
    wanting, bored = at(done[0]["t"], lines)["emotions"], at(done[-1]["t"] - 1, lines)
    assert min(wanting["angry"], wanting["sad"]) > 0.05
    assert strongest(bored) == "angry"
    assert lines[-1]["emotion"] == "happy"
    assert lines[-1]["emotions"]["angry"] < bored["emotions"]["angry"] / 4


def test_figures_4_and_5_two_temperaments_meet_one_attack_differently():
    timid, grumpy = (of("Rex", lived(f"attack_{name}")) for name in ("timid", "grumpy"))
    assert timid[0]["position"] == grumpy[0]["position"]
    assert in_turn(line["emotion"] for line in timid) == [None, "afraid", None]
    assert in_turn(line["emotion"] for line in grumpy) == [None, "angry", None]
    assert max(line["emotions"]["afraid"] for line in timid) > 0.8
    assert [line["behavior"] for line in story_of(timid)[2:4]] == ["recoil", "retreat"]
    assert [line["behavior"] for line in story_of(grumpy)[2:5]] == [
        "recoil",
        "stand_ground",
        "attack",
    ]


def test_figure_6_the_urge_stops_driving_the_deed_near_the_basket_but_not_far_from_it():
    lines, twin = lived("toileting"), lived("toileting", "pet_core.extras=[needs]")
    basket = lived("toileting", kind="intervention")[0]["position"]

    def near_basket(line):
        return math.dist(line["position"], basket) < 0.9

    late = [line for line in lines if line["t"] > 200 and "relieve" in line["bids"]]
    near, far = (
        [each["bids"]["relieve"] for each in late if near_basket(each) is b] for b in (True, False)
    )
    assert np.mean(near) < 0.3 * np.mean(far)

    def share_near(run):
        deeds = [
            line for line in story_of(run) if line["behavior"] == "relieve" and line["t"] > 200
        ]
        assert len(deeds) >= 8
        return np.mean(list(map(near_basket, deeds)))

    assert share_near(lines) <= 0.2 < share_near(twin) == 1


def test_figures_7_and_8_joy_wears_down_anger_which_turns_it_to_fear_for_a_while(tmp_path):
    before, _, rest = SHIPPED.read_text().partition("contagion:\n")
    (rules := tmp_path / "rules.yaml").write_text(before + rest.partition("\n\n")[2])
    together, immune = lived("contagion"), lived("contagion", f"pet_core.rules={rules}")
    felt = [strongest(line) for line in of("Bella", together) if 1 <= line["t"] < 15]
    assert in_turn(felt) == ["happy", "afraid", "happy"]
    assert felt.count("afraid") >= 15
    assert in_turn(line["emotion"] for line in of("Bella", together) if line["emotion"]) == in_turn(
        felt
    )
    assert {strongest(line) for line in of("Bella", immune) if 1 <= line["t"] < 15} == {"happy"}
    soothed, unsoothed = (at(4, of("Ajax", run))["emotions"]["angry"] for run in (together, immune))
    assert soothed < 0.85 * unsoothed


def check_three_generations(events):
    generation = defaultdict(lambda: 1)
    assert {line["event"] for line in events} == {"born", "grew", "mated", "died"}
    for line in (line for line in events if line["event"] == "born"):
        generation[line["name"]] = 1 + max(generation[parent] for parent in line["others"])
    assert max(generation.values()) >= 3


def test_by_its_first_death_the_family_scenario_has_three_generations():
    check_three_generations(lived("family", kind="life", seconds=200))


@pytest.mark.long
def test_the_whole_of_it_has_too(tmp_path):
    emotopet("simulate", "family", "--out", tmp_path)
    check_three_generations(trace(tmp_path, "life"))


@pytest.mark.parametrize(
    ("seconds", "spell_s"),
    [(1810, 1800), pytest.param(7 * DAY_S, 3600, marks=[pytest.mark.long, pytest.mark.lengthy])],
)
def test_a_long_life_leaves_no_need_stuck_no_nan_and_no_more_in_memory(
    seconds, spell_s, record_property
):
    spans, held = defaultdict(lambda: [1.0, 0.0]), {}

    def watch(t, pipeline):
        for pet in pipeline.pets if t % 1 < 0.05 else ():
            numbers = (*pet.position, pet.heading, *pet.emotions.values(), *pet.needs.values())
            assert all(map(math.isfinite, numbers))
            for need, level in pet.needs.items():
                span = spans[need, t // spell_s]
                span[:] = min(span[0], level), max(span[1], level)
        if (part := int(7 * t / seconds)) not in held:
            gc.collect()
            held[part] = len(gc.get_objects()), psutil.Process().memory_info().rss

    outcome = run_scenario("week", seconds=seconds, watch=watch)
    assert not outcome.problems
    spells = [span for (_, spell), span in spans.items() if spell < seconds / spell_s - 1]
    assert len(spells) >= 6
    assert [span for span in spells if not (span[0] < 0.2 and span[1] > 0.35)] == []
    (objects, size), (more_objects, more_size) = held[1], held[6]
    record_property("growth", (more_objects - objects, more_size - size))
    assert more_objects - objects < 5000  # A ball's flights fill a cache of the map's cells.
    assert more_size - size < 10e6
