"""Fits two lenses, and the way from one to the other, to the corners that they saw."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace

import cv2
import numpy as np
from scipy.spatial.transform import Rotation

from emotopet.lab.calibration import overlays
from emotopet.lab.calibration.fitting import Fit, carried, fitted, nudges, rms, usual
from emotopet.lab.calibration.sightings import BoardFinder, Sighting
from emotopet.lab.calibration.sittings import Error, Result
from emotopet.model.arrays import Floats
from emotopet.model.headset import SIDES
from emotopet.model.sensors import ColorFrame, Lens
from emotopet.model.settings.headset import LEAST_BASELINE_M, MOST_BASELINE_M
from emotopet.space.cameras import camera_matrix, projected, undistorted
from emotopet.space.transforms import inverted, rigid
from emotopet.wire.calibration import calibration_text

MISFIT_LIMITS, UNCERTAINTY_LIMITS = (2.0, 0.2), (2.0, 0.5)
STRAY_PX = 0.5
FISHEYE_GAIN = 0.8  # A fisheye must leave no more than this share of a plain lens's miss.
# The points at which a lens is judged, in shares of its width and height.
JUDGED = np.dstack(np.meshgrid(*[np.linspace(0.1, 0.9, 7)] * 2)).reshape(-1, 2)
CAUSES = "Check that the board is flat and well lit, and that the cameras' focus is fixed."


@dataclass(frozen=True, eq=False)
class Pair:
    """The left and right images of one moment, and the board in each that shows it."""

    frames: Sequence[ColorFrame]
    sightings: Sequence[Sighting | None]


def solved(views: Sequence[Pair], finder: BoardFinder) -> Result:
    """Find the lenses roughly, find the corners again through those, and fit once more."""
    problem, fit = _better_kind(views)
    if all(map(_whole, lenses := problem.lenses(fit.shared))):
        views = [_again(view, lenses, finder) for view in views]
        problem, fit = _better_kind(views)  # Rough corners can hide the difference between them.
    if not (kept := usual(problem.misses_px(fit), STRAY_PX)).all():
        views = [view for view, keep in zip(views, kept, strict=True) if keep]
        problem = StereoProblem(views, fisheye=problem.fisheye)
        fit = problem.solved()

    right_to_left = problem.right_to_left(fit.shared)
    left, right = lenses = _rectified(problem.lenses(fit.shared), right_to_left)
    miss_rad = rms(problem.misses_px(fit)) / left.fx
    range_m = np.linalg.norm(problem.boards(fit.own)[:, :3, 3], axis=1).mean()
    spread_m, spread_rad = problem.spread(fit)
    findings = [
        *(f"The {side} lens {_described(lens)}." for side, lens in zip(SIDES, lenses, strict=True)),
        f"The baseline is {1000 * right.baseline:.1f} mm.",
        (
            f"{kept.sum()} of {len(kept)} views were used, and their corners fit within "
            f"{miss_rad * left.fx:.2f} px."
        ),
    ]
    return Result(
        findings,
        {"hmd_capture": {"width": left.width, "height": left.height}},
        Error(1000 * miss_rad * range_m, math.degrees(miss_rad), MISFIT_LIMITS),
        CAUSES,
        Error(1000 * spread_m, math.degrees(spread_rad), UNCERTAINTY_LIMITS),
        overlays.stereo([view.sightings for view in views], lenses),
        _fault(right_to_left[:3, 3]),
        [calibration_text(side, lens, left) for side, lens in zip(SIDES, lenses, strict=True)],
    )


class StereoProblem:
    """Shared: the right camera's pose, and then each lens. Each view's own: the board's pose."""

    def __init__(self, views: Sequence[Pair], *, fisheye: bool) -> None:
        self.fisheye = fisheye
        both = [(a, b) for a, b in (view.sightings for view in views) if a and b]
        self._corners = both[0][0].board.corners
        self._given = [each.frame.lens for each in both[0]]
        nowhere = np.full((len(self._corners), 2), np.nan)
        self._pixels = np.array([[s.pixels if s else nowhere for s in v.sightings] for v in views])
        steps = np.array([a.pose @ inverted(b.pose) for a, b in both])
        self._right = rigid(
            Rotation.from_rotvec(
                np.median(Rotation.from_matrix(steps[:, :3, :3]).as_rotvec(), axis=0)
            ).as_matrix(),
            np.median(steps[:, :3, 3], axis=0),
        )
        self._boards = np.array(
            [
                next(
                    to @ s.pose
                    for s, to in zip(v.sightings, (np.eye(4), self._right), strict=True)
                    if s
                )
                for v in views
            ]
        )

    def solved(self) -> Fit:
        """Start from the lenses that the images came with."""
        shared = [0.0] * 6
        for lens in self._given:
            count = 4 if self.fisheye else 5
            alike = lens.fisheye == self.fisheye and len(lens.distortion) == count
            shared += [n / lens.width for n in (lens.fx, lens.fy, lens.cx, lens.cy)]
            shared += lens.distortion if alike else [0.0] * count
        return fitted(self._misses, np.array(shared), np.zeros((len(self._boards), 6)))

    def lenses(self, shared: Floats) -> list[Lens]:
        """Give the left lens and the right."""
        lenses = []
        for given, numbers in zip(self._given, shared[6:].reshape(2, -1), strict=True):
            (fx, fy, cx, cy), bend = (numbers[:4] * given.width).tolist(), numbers[4:].tolist()
            lenses.append(
                Lens(given.width, given.height, fx, fy, cx, cy, tuple(bend), self.fisheye)
            )
        return lenses

    def right_to_left(self, shared: Floats) -> Floats:
        """Give the right camera's pose in the left's."""
        return self._right @ nudges(shared[:6])

    def boards(self, own: Floats) -> Floats:
        """Give the board's poses in the left camera."""
        return np.asarray(self._boards @ nudges(own))

    def misses_px(self, fit: Fit) -> Floats:
        """Give how far each view's corners are from where the fit puts them."""
        corners = np.isfinite(self._pixels[..., 0]).sum(axis=(1, 2))
        return np.asarray(np.sqrt((fit.misses**2).sum(axis=1) / corners))

    def spread(self, fit: Fit) -> tuple[float, float]:
        """Give the standard errors of the right camera's place, and of a line of sight."""
        place, sights = self.right_to_left(fit.shared)[:3, 3], self._sights(fit.shared)
        others = fit.others()
        shifts = [self.right_to_left(other)[:3, 3] - place for other in others]
        turns = [rms(np.linalg.norm(self._sights(other) - sights, axis=1)) for other in others]
        return float(np.linalg.norm(shifts)), float(np.linalg.norm(turns))

    def _sights(self, shared: Floats) -> Floats:
        """Give unit vectors through a grid of each camera's pixels."""
        lenses = self.lenses(shared)
        flat = np.vstack([undistorted(lens, JUDGED * (lens.width, lens.height)) for lens in lenses])
        rays = np.column_stack([flat, np.ones(len(flat))])
        return np.asarray(rays / np.linalg.norm(rays, axis=1, keepdims=True))

    def _misses(self, shared: Floats, own: Floats) -> Floats:
        boards = self.boards(own)
        poses = boards, inverted(self.right_to_left(shared)) @ boards
        pixels = [
            _pixels(lens, carried(pose, self._corners))
            for lens, pose in zip(self.lenses(shared), poses, strict=True)
        ]
        misses = np.stack(pixels, axis=1) - self._pixels
        return np.where(np.isnan(self._pixels), 0, misses).reshape(len(own), -1)


def _better_kind(views: Sequence[Pair]) -> tuple[StereoProblem, Fit]:
    """Fit plain lenses and fisheyes, and choose."""
    plain, fisheye = (StereoProblem(views, fisheye=kind) for kind in (False, True))
    fits = {problem: problem.solved() for problem in (plain, fisheye)}
    plain_px, fisheye_px = (np.median(p.misses_px(fit)) for p, fit in fits.items())
    folded = not all(map(_whole, plain.lenses(fits[plain].shared)))
    chosen = fisheye if folded or fisheye_px < FISHEYE_GAIN * plain_px else plain
    return chosen, fits[chosen]


def _pixels(lens: Lens, points: Floats) -> Floats:
    """Project with no regard for where a lens folds, so that a fit can find its way back."""
    flat, still, bend = points.reshape(-1, 1, 3), np.zeros(3), np.array(lens.distortion)
    project = cv2.fisheye.projectPoints if lens.fisheye else cv2.projectPoints
    pixels = project(flat, still, still, camera_matrix(lens), bend)[0]
    return np.reshape(pixels, (*points.shape[:-1], 2))


def _whole(lens: Lens) -> bool:
    """Say whether each pixel of the part that is judged has a line of sight."""
    grid = JUDGED * (lens.width, lens.height)
    x, y = undistorted(lens, grid).T
    return np.allclose(np.column_stack(projected(lens, x, y, np.ones_like(x))), grid, atol=0.5)


def _again(view: Pair, lenses: Sequence[Lens], finder: BoardFinder) -> Pair:
    """Look again. A marker's edges are taken to be straight, and now are."""
    frames = [replace(frame, lens=lens) for frame, lens in zip(view.frames, lenses, strict=True)]
    found = [finder.find(frame) for frame in frames]
    return Pair(frames, found) if sum(map(bool, found)) >= sum(map(bool, view.sightings)) else view


def _rectified(lenses: Sequence[Lens], right_to_left: Floats) -> list[Lens]:
    """Give each lens the turn that makes it look straight ahead, square to the baseline."""
    baseline = float(np.linalg.norm(right_to_left[:3, 3]))
    across = right_to_left[:3, 3] / baseline
    down = np.cross(right_to_left[:3, 2] + (0, 0, 1), across)
    down /= np.linalg.norm(down)
    turn = np.array([across, down, np.cross(across, down)])
    turns = (tuple(each.ravel().tolist()) for each in (turn, turn @ right_to_left[:3, :3]))
    return [
        replace(lens, rectification=each, baseline=shift)
        for lens, each, shift in zip(lenses, turns, (0.0, baseline), strict=True)
    ]


def _described(lens: Lens) -> str:
    sides = undistorted(lens, np.array([(0, lens.cy), (lens.width - 1, lens.cy)]))
    field = math.degrees(np.ptp(np.arctan(sides[:, 0])))
    kind = "is a fisheye that " if lens.fisheye else ""
    return f"{kind}sees {field:.1f}° across, with a focal length of {lens.fx:.1f} px"


def _fault(right: Floats) -> str | None:
    baseline = float(np.linalg.norm(right))
    if not LEAST_BASELINE_M <= baseline <= MOST_BASELINE_M:
        return (
            f"The cameras seem {1000 * baseline:.0f} mm apart. Check hmd_capture.devices and "
            "layout, and any --size."
        )
    if right[0] < baseline / 2:
        return (
            "The right camera is not to the right of the left. Swap hmd_capture.devices, or turn "
            "the rig the right way up."
        )
    return None
