"""Body language: the pose that a pet's state asks for, and the small motions of being alive."""

import math

import numpy as np

from emotopet.body.anatomy import Gait, Pose, Species
from emotopet.model.arrays import Floats
from emotopet.model.pets import PetState
from emotopet.space.transforms import inverted, placed, transformed, wrapped

# Emotion moves these in every posture, and the rest only as far as the posture allows.
FACIAL = np.arange(len(Pose._fields)) >= Pose._fields.index("ear_droop")

BACKGROUND_EMOTION = 0.25  # How much the emotions that are not active show.
FULL_EMOTION = 0.8  # The intensity at which an expression is complete.
HEAD_YAW_RAD, HEAD_PITCH_RAD = 1.1, 0.55
HEAD_SHARE = 0.8  # Of a turn of the gaze. The eyes do the rest.
EYE_RANGE_RAD = 0.5
EAR_RAD = 1.1
LEAN_M = 0.05  # A hand this far to one side draws most of a lean.

BREATH_HZ, BREATH_M = 0.45, 0.0016
CHEW_HZ, CHEW_M = 2.4, 0.004
SNIFF_HZ, SNIFF_M = 4.0, 0.002
SEARCH_HZ, SEARCH_RAD = 0.4, 0.25
CALL_HZ, CALL_RAD = 1.1, 0.1
TREMBLE_HZ, TREMBLE_M = 6.5, 0.0012
PAW_HZ, PAW_M = 1.8, 0.014
DRIFT_HZ, DRIFT_RAD = 0.13, 0.05
BLINK_S = 0.22
BLINKS_AT_S, BLINKS_REPEAT_S = (2.3, 6.1, 6.6, 11.4, 14.2, 18.9), 21.0


def wanted_pose(species: Species, state: PetState) -> Floats:
    """Add up posture, travel, emotion and gaze, as the numbers of a `Pose`."""
    travel = min(abs(state.speed) / species.gaits[0].speed, 1.0)
    posture = species.leaping if state.airborne else species.postures[state.posture]
    pose = np.array(posture, dtype=float)
    if state.posture == "stand" and not state.airborne:
        pose += travel * np.array(species.travelling)
    if state.expressive:
        pose += _felt(species, state) * np.where(FACIAL, 1.0, 1 - posture.settled)
    pose += _gazing(species, state, Pose(*pose))
    pose += _leaning(state)
    pose += _listening(state, Pose(*pose))
    return pose


def stirrings(pose: Pose, seconds: float) -> Floats:
    """Give breathing, blinking and the rhythms of the pose's habits, to be added to it."""

    def wave(hz: float) -> float:
        return math.sin(math.tau * hz * seconds)

    call = pose.calling * max(wave(CALL_HZ) + 0.5, 0.0) / 1.5
    tremble = pose.trembling * TREMBLE_M * wave(TREMBLE_HZ)
    since_blink = min((seconds - at) % BLINKS_REPEAT_S for at in BLINKS_AT_S)
    blink = math.sin(math.pi * since_blink / BLINK_S) if since_blink < BLINK_S else 0.0
    return np.array(
        Pose(
            belly_z=BREATH_M * wave(BREATH_HZ),
            chest_z=BREATH_M * wave(BREATH_HZ) / 2 + tremble,
            paw_z=pose.pawing * PAW_M * wave(PAW_HZ),
            head_x=pose.sniffing * SNIFF_M * wave(SNIFF_HZ),
            head_y=tremble,
            head_z=pose.chewing * CHEW_M * wave(CHEW_HZ),
            head_roll=(1 - pose.absorbed) * DRIFT_RAD * wave(DRIFT_HZ),
            head_pitch=-CALL_RAD * call,
            head_yaw=pose.sniffing * SEARCH_RAD * wave(SEARCH_HZ),
            lids=1.5 * blink,
            squint=0.4 * call,
            mouth=call + pose.chewing * (1 - wave(CHEW_HZ)) / 3,
        )
    )


def striding(gait: Gait, strides: float, speed: float) -> Floats:
    """Give the trunk's rise and fall through a stride, to be added to a pose."""
    effort = min(speed / gait.speed, 1.0)
    # Each end is lowest in the middle of its stance, and the hind paws lift as a stride begins.
    angle = math.tau * (strides + gait.duty / 2)
    bounce = -effort * gait.bounce * math.cos(2 * angle)
    rock = effort * gait.rock * math.cos(angle)
    gather = effort * gait.rock * math.sin(angle)
    return np.array(
        Pose(
            hips_z=bounce - rock,
            chest_z=bounce + rock,
            hips_x=-gather,
            belly_z=-gather / 2,
            head_z=(bounce + rock) / 2,
        )
    )


def _felt(species: Species, state: PetState) -> Floats:
    weights = np.array(
        [
            min(max(state.emotions.get(name, 0.0) / FULL_EMOTION, 0.0), 1.0)
            * (1.0 if name == state.emotion else BACKGROUND_EMOTION)
            for name in species.emotions
        ]
    )
    felt: Floats = weights @ np.array(list(species.emotions.values())) / max(weights.sum(), 1.0)
    return felt


def _leaning(state: PetState) -> Floats:
    """Push up into a stroking hand, and over to its side."""
    if state.touch is None or state.touch.kind != "stroke" or state.airborne:
        return np.array(Pose())
    _, left, _ = transformed(inverted(placed(state.position, state.heading)), state.touch.position)
    side = math.tanh(left / LEAN_M)
    return np.array(
        Pose(belly_z=0.008, bend=0.12 * side, head_y=0.01 * side, head_roll=-0.2 * side)
    )


def _listening(state: PetState, pose: Pose) -> Floats:
    if state.listening is None:
        return np.array(Pose())
    x, y, _ = np.subtract(state.listening, state.position)
    aside = wrapped(math.atan2(y, x) - state.heading - pose.head_yaw)
    return np.array(Pose(ear_left=min(max(aside, -EAR_RAD), EAR_RAD)))


def _gazing(species: Species, state: PetState, pose: Pose) -> Floats:
    if state.gaze is None:
        return np.array(Pose())
    head = np.add(species.skeleton.head, (pose.head_x, pose.head_y, pose.head_z))
    x, y, z = transformed(inverted(placed(state.position, state.heading)), state.gaze) - head
    attention = 1 - min(pose.absorbed, 1.0)
    left, up = math.atan2(y, x), math.atan2(z, math.hypot(x, y))
    yaw = float(np.clip(left * HEAD_SHARE, -HEAD_YAW_RAD, HEAD_YAW_RAD))
    rise = float(np.clip(up * HEAD_SHARE, -HEAD_PITCH_RAD, HEAD_PITCH_RAD))
    eyes_left, eyes_up = np.clip(np.array([left - yaw, up - rise]) / EYE_RANGE_RAD, -1, 1)
    turned = Pose(head_yaw=yaw, head_pitch=-rise, eyes_left=eyes_left, eyes_up=eyes_up)
    return np.array([attention * value for value in turned])
