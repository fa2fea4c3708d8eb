"""Measures whether the live graph keeps up with a full load, and its reflexes meanwhile.

It takes twelve minutes. An argument gives other minutes for the load.
"""

import math
import sys
from collections import defaultdict
from itertools import pairwise

import numpy as np
from _driver import Arrival, Driver, driven
from _load import ROUND_S, simulated_round
from _spending import Spending

from emotopet.model.sensors import NS_PER_S
from emotopet.ros.health import DIAGNOSTICS
from emotopet.wire import topics

MINUTES = float(sys.argv[1]) if sys.argv[1:] else 10.0
NS_PER_MS = 1_000_000


def spread(delays_ns: list[int]) -> str:
    """Describe some delays."""
    median, late, worst = np.percentile(delays_ns, (50, 95, 100)) / NS_PER_MS
    return f"median {median:.1f} ms, 95th percentile {late:.1f} ms, worst {worst:.1f} ms"


def throughput(driver: Driver, people: list[Arrival], reports: list[Arrival]) -> None:
    """Print how much of the load was used, and how late."""
    answered = {topics.PEOPLE.read(each.message).stamp_ns: each.at_ns for each in people}
    delays = [answered[sent] - sent for sent in driver.frames if sent in answered]
    print(f"Depth frames processed: {len(delays) / len(driver.frames):.2%} of {len(driver.frames)}")
    print(f"  in the first tenth: {spread(delays[: len(delays) // 10])}")
    print(f"  in the last tenth:  {spread(delays[-len(delays) // 10 :])}")
    heard = defaultdict(list)
    for report in (each for each in reports if driver.frames[0] < each.at_ns < driver.frames[-1]):
        for status in report.message.status:
            for value in (each for each in status.values if topics.AUDIO.name in each.key):
                heard[status.name, value.key.rpartition(" ")[2]].append(float(value.value))
    for node in ("/sound_localization", "/speech_recognition"):
        first, *_, last = (1000 * np.median(p) for p in np.array_split(heard[node, "lag_s"], 10))
        print(
            f"Audio chunks lost by {node[1:]}: {heard[node, 'drops'][-1]:.0f}. They were "
            f"{first:.0f} ms old in the first tenth, and {last:.0f} ms in the last"
        )


def reflexes(driver: Driver, people: list[Arrival], pets: list[Arrival], rounds: int) -> None:
    """Print the delays to `flee`. A lunge's frame is the one with a hand as fast as was felt."""
    states = [(each.at_ns, pet) for each in pets for pet in topics.PETS.read(each.message)]
    flights = [b for (_, a), b in pairwise(states) if a.behavior != "flee" == b[1].behavior]
    bangs = [at - sent for sent in driver.bangs for at, _ in flights if 0 < at - sent < NS_PER_S]
    print(f"Bang to flee, {len(bangs)} of {len(driver.bangs)}: {spread(bangs)}")
    seen = [topics.PEOPLE.read(each.message) for each in people]
    lunges = [
        at - frame.stamp_ns
        for at, pet in flights
        if pet.touch and pet.touch.kind == "lunge" and at > driver.frames[0]
        for frame in seen
        if 0 < at - frame.stamp_ns < NS_PER_S
        for person in frame.people
        for hand in person.hands
        if math.isclose(math.hypot(*hand.velocity), pet.touch.speed, rel_tol=1e-5)
    ]
    print(f"Lunge to flee, {len(lunges)} of {rounds}: {spread(lunges)}")
    truly = [at - sent for sent in driver.lunges for at, _ in flights if abs(at - sent) < NS_PER_S]
    print(f"  from the first frame in which the true hand is that fast: {spread(truly)}")


def main() -> None:
    """Run the load, and print its figures."""
    rounds = round(60 * MINUTES / ROUND_S)
    with driven(simulated_round(), "hmd_renderer") as driver:
        people, pets = (
            driver.listen(each.type, each.name) for each in (topics.PEOPLE, topics.PETS)
        )
        reports = driver.listen("diagnostic_msgs/DiagnosticArray", DIAGNOSTICS)
        spending = Spending(driver.rig)
        driver.play(1 + rounds)
        print(spending)
        throughput(driver, people(), reports())
        reflexes(driver, people(), pets(), rounds)


if __name__ == "__main__":
    main()
