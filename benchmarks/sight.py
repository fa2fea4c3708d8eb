"""Times segmentation plus a fresh map beside Open3D's 2 cm integration plus mesh extraction.

Both take the same 640x480 frames in turn, on one core. The real recordings are used if
EMOTOPET_TEST_DATA names their folder. Takes about three minutes.
"""

# ruff: noqa: E402

import os

# Before any library sizes its pool of threads, whose idle spinning would be counted as work.
os.sched_setaffinity(0, [min(os.sched_getaffinity(0))])

import sys
import time
from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path

import numpy as np
import open3d as o3d

from emotopet.model.arrays import Floats
from emotopet.model.sensors import NS_PER_S, DepthFrame
from emotopet.model.settings import ReconstructionSettings, SegmentationSettings, SimulatorSettings
from emotopet.perception.people.segmenter import Segmenter
from emotopet.perception.room.levelling import level_camera
from emotopet.perception.room.mapper import Mapper
from emotopet.sim.scenario import read_scenario
from emotopet.sim.simulator import Simulator
from emotopet.space.cameras import camera_matrix
from emotopet.space.frames import Frames
from emotopet.space.transforms import inverted

sys.path.append(str(Path(__file__).parents[1] / "test"))
import recordings

RATE_HZ = 30
FRAMES = 150
WARMING = 10
# In voxels: the side of a block, and the band round a surface that is integrated.
PEERS = {"default": (16, 8.0), "quickest": (8, 4.0)}
RANGE_M = ReconstructionSettings().max_range


class Ours:
    """People and surfaces, with the map made afresh for every frame."""

    def __init__(self, first: DepthFrame, pose: Floats) -> None:
        self._segmenter, self._mapper = Segmenter(SegmentationSettings()), Mapper(RANGE_M)
        self._segmenter.place(Frames().anchoring(first.frame, pose))
        self._pose = pose

    def take(self, frame: DepthFrame) -> None:
        """Work on one frame."""
        now = frame.stamp_ns / NS_PER_S
        mask, _ = self._segmenter.see(frame, now)
        self._mapper.add(frame, mask.pixels, now)
        self._mapper.survey(self._pose, 0.0, None)


class Peer:
    """Open3D's grid, with no colour."""

    def __init__(self, first: DepthFrame, pose: Floats, block: int, band: float) -> None:
        self._band = band
        self._camera = o3d.core.Tensor(camera_matrix(first.lens)), o3d.core.Tensor(inverted(pose))
        self._grid = o3d.t.geometry.VoxelBlockGrid(
            ("tsdf", "weight"), (o3d.core.float32,) * 2, (1, 1), 0.02, block, 64_000 // block
        )

    def take(self, frame: DepthFrame) -> None:
        """Work on one frame."""
        view = o3d.t.geometry.Image(frame.depth), *self._camera, 1.0, RANGE_M, self._band
        self._grid.integrate(self._grid.compute_unique_block_coordinates(*view), *view)
        self._grid.extract_triangle_mesh(weight_threshold=0.5)


def simulated(scenario: str) -> list[DepthFrame]:
    """Give the start of a scenario, in which its people are in view and moving."""
    camera = read_scenario(scenario)[1].camera.model_dump() | {"depth_width": 640}
    settings = SimulatorSettings(scenario=scenario, rate=RATE_HZ)
    simulator = Simulator(settings, sensors={"depth"}, changes={"camera": camera})
    return [value for _, source, value in simulator.play(FRAMES / RATE_HZ) if source == "depth"]


def held(frame: DepthFrame) -> list[DepthFrame]:
    """Repeat one frame, as a fixed camera would see it."""
    return [replace(frame, stamp_ns=i * NS_PER_S // RATE_HZ) for i in range(FRAMES // 3)]


def scenes() -> Iterator[tuple[str, Sequence[DepthFrame]]]:
    """Give each scene's title and frames."""
    if "EMOTOPET_TEST_DATA" in os.environ:
        data = Path(os.environ["EMOTOPET_TEST_DATA"])
        yield "tum_office_frame, nobody", held(recordings.office(data))
        yield "tum_fr3_cabinet, nobody", held(recordings.cabinet(data)[0])
        yield "urfd_walker, one walking", recordings.walker(data)
    yield "Simulated desk, one reaching", simulated("desk")
    yield "Simulated living room, two walking", simulated("crossing")


for title, frames in scenes():
    pose = level_camera(frames[0])
    workers = Ours(frames[0], pose), *(Peer(frames[0], pose, *each) for each in PEERS.values())
    costs_ms = np.zeros((len(frames), len(workers)))
    for frame, costs in zip(frames, costs_ms, strict=True):
        for place, worker in enumerate(workers):
            began = time.process_time()
            worker.take(frame)
            costs[place] = 1000 * (time.process_time() - began)
    ours, *peers = costs_ms[WARMING:].mean(axis=0)
    print(f"{title}: {ours:.1f} ms a frame")
    for name, peer in zip(PEERS, peers, strict=True):
        print(f"  {ours / peer:.0%} of the {peer:.0f} ms of Open3D's {name} grid")
