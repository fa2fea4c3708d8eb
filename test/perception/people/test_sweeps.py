"""The figures in docs/people.md. Run with `-s` to see them."""

# ruff: noqa: T201

import math
from collections import Counter

import numpy as np
import pytest
from pet_states import cat
from watching import ON_DESK, ON_FLOOR, Statue, watch

LINGERING_S = 1.3  # A lunge is felt for a second.
GESTURES = [
    {"at": 1, "wave": 1},
    *(
        step
        for hand in ("right", "left")
        for step in (
            {"stroke": "pet", "seconds": 3, "hand": hand},
            {"wait": 1},
            {"lunge": "pet", "hand": hand},
            {"wait": 1.5},
        )
    ),
]


@pytest.mark.long
@pytest.mark.parametrize(
    ("scenario", "still_s", "seconds"), [("desk", 1, 45), ("calm", 4, 45), ("crossing", 1, 8)]
)
def test_masks_and_hands_over_20_seeds(scenario, still_s, seconds):
    """As on real recordings, masks are judged after the first second of movement."""
    overlaps, from_start, errors, misses = np.zeros((20, 2)), np.zeros(2), [], []
    for seed in range(20):
        for one in watch(scenario, seconds, seed=seed):
            from_start += one.overlap
            if one.t >= still_s + 1:
                overlaps[seed] += one.overlap
            errors += one.hand_errors
            misses += one.hand_misses
    whole, each = np.divide(*overlaps.sum(axis=0)), np.divide(*overlaps.T)
    print(
        f"\n{scenario}: IoU {whole:.3f}, worst seed {each.min():.3f}, "
        f"from the first frame {np.divide(*from_start):.3f}; "
        f"reported hands {100 * np.median(errors):.1f} cm from true ones; hands in view "
        f"{100 * np.median(misses):.1f} cm from reported ones, "
        f"{np.less(misses, 0.1).mean():.0%} found"
    )
    assert whole >= 0.9
    assert np.median(errors) < 0.04


def random_pet(random, around):
    place = np.add(around, [*random.uniform(-0.12, 0.12, 2), 0])
    return cat(position=tuple(place), heading=random.uniform(-math.pi, math.pi))


def gestures_felt(seed):
    """Count the strokes and lunges of one run, those that were felt as such, and mistakes."""
    at_desk = seed % 2 == 0
    pet = random_pet(np.random.default_rng(seed), ON_DESK if at_desk else ON_FLOOR)
    scene = {"scenario": "desk"} if at_desk else {"scenario": "calm", "start": "rug_edge"}
    statue, spells, until = Statue(pet), [("other", set())], 0.0
    for one in watch(seconds=50, seed=seed, pet=pet, script=GESTURES, repeat=False, **scene):
        doing = one.owner.doing if one.owner.doing in {"stroke", "lunge"} else "other"
        if doing == "lunge":
            until = one.t + LINGERING_S
        elif one.t < until:
            doing = "lunge"
        if doing != spells[-1][0]:
            spells.append((doing, set()))
        spells[-1][1].add(statue.feel(one))
    tally = Counter()
    for doing, felt in spells:
        tally[doing] += 1
        tally[f"{doing} felt"] += felt & {"stroke", "lunge"} == {doing}
        tally["false startle"] += doing != "lunge" and "lunge" in felt
    return tally


def test_a_stroke_and_a_lunge_are_told_apart():
    tally = gestures_felt(0)
    assert tally["stroke felt"] == tally["stroke"] == tally["lunge felt"] == tally["lunge"] == 2


def test_a_lunge_away_from_the_camera_is_felt():
    pet = cat(position=(1.5, -0.05, ON_DESK[2]))
    script = [{"walk": [1.6, 1.12]}, {"lunge": "pet", "speed": 2.5}]
    statue = Statue(pet)
    sightings = watch("desk", 7, pet=pet, start=[1.55, 0.8], script=script)
    assert "lunge" in [statue.feel(one) for one in sightings]


@pytest.mark.long
def test_strokes_and_lunges_over_30_seeds():
    tally = sum(map(gestures_felt, range(100, 130)), Counter())
    print(f"\n{tally}")
    for gesture in ("stroke", "lunge"):
        assert tally[f"{gesture} felt"] >= 0.95 * tally[gesture] > 50


@pytest.mark.long
@pytest.mark.parametrize("seed", range(3))
def test_nothing_startles_in_ten_minutes_of_calm(seed):
    pet = random_pet(np.random.default_rng(seed), ON_FLOOR)
    statue = Statue(pet)
    felt = [(one.t, statue.feel(one)) for one in watch("calm", 600, seed=seed, pet=pet)]
    assert [t for t, kind in felt if kind == "lunge"] == []
    assert any(kind == "stroke" for _, kind in felt)
