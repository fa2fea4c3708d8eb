"""A young ginger tabby, with a larger head and eyes than life so that its face reads from afar."""

from emotopet.body.anatomy import (
    TAIL_BONES,
    Blob,
    Build,
    Coat,
    Face,
    Gait,
    Part,
    Pose,
    Skeleton,
    Species,
    ellipsoid,
)
from emotopet.model.arrays import Point
from emotopet.model.pets import Posture

HEAD = (0.132, 0.0, 0.264)
SHOULDER, ELBOW = (0.074, 0.034, 0.165), (0.058, 0.035, 0.100)
WRIST, FORE_PAW = (0.069, 0.033, 0.040), (0.072, 0.033, 0.015)
HIP, KNEE = (-0.092, 0.037, 0.160), (-0.070, 0.042, 0.100)
HOCK, HIND_PAW = (-0.116, 0.040, 0.054), (-0.106, 0.040, 0.015)
TAIL_ROOT, TAIL_TIP = (-0.135, 0.0, 0.195), (-0.359, 0.0, 0.195)
LONG_FUR, SHORT_FUR, VELVET = 0.007, 0.0035, 0.0015


def _head(x: float, y: float, z: float) -> Point:
    return HEAD[0] + x, y, HEAD[2] + z


def _tail(index: int) -> Part:
    length = (TAIL_TIP[0] - TAIL_ROOT[0]) / TAIL_BONES
    start, end = ((TAIL_ROOT[0] + length * at, 0.0, TAIL_ROOT[2]) for at in (index, index + 1))
    blob = Blob(start, end, (0.0145 + 0.0006 * index, 0.0151 + 0.0006 * index))
    return Part(f"tail_{index}", blob, 0.0005 if index else 0.016, LONG_FUR, "bands")


_EAR = Blob(_head(-0.006, 0.040, 0.034), _head(-0.001, 0.064, 0.096), (0.032, 0.005), (0.62, 1, 1))
_HOLLOW = Blob(_head(0.014, 0.046, 0.046), _head(0.005, 0.063, 0.088), (0.019, 0.003), (0.7, 1, 1))

_MIDDLE = (
    Part("hips", ellipsoid((-0.086, 0, 0.168), (0.062, 0.053, 0.056)), 0.02, LONG_FUR, "bands"),
    Part("belly", ellipsoid((-0.014, 0, 0.162), (0.072, 0.055, 0.056)), 0.03, LONG_FUR, "bands"),
    Part("chest", ellipsoid((0.056, 0, 0.172), (0.062, 0.052, 0.063)), 0.03, LONG_FUR, "bands"),
    Part("chest", ellipsoid((0.096, 0, 0.172), (0.030, 0.035, 0.042)), 0.02, LONG_FUR),
    Part("neck", Blob((0.08, 0, 0.195), (0.112, 0, 0.24), (0.044, 0.042)), 0.016, LONG_FUR),
    Part("head", ellipsoid(_head(0, 0, 0.002), (0.061, 0.069, 0.056)), 0.012, SHORT_FUR),
    Part("head", ellipsoid(_head(0.008, 0, -0.018), (0.051, 0.074, 0.035)), 0.012, SHORT_FUR),
    Part("head", ellipsoid(_head(0.050, 0, -0.035), (0.015, 0.016, 0.011)), 0.010, VELVET),
    Part("head", Blob(_head(0.05, 0, 0), _head(0.066, 0, -0.014), (0.009, 0.007)), 0.01, VELVET),
    *(_tail(index) for index in range(TAIL_BONES)),
)
_LEFT = (
    Part("head", ellipsoid(_head(0.058, 0.011, -0.023), (0.014, 0.016, 0.012)), 0.007, VELVET),
    Part("head", ellipsoid(_head(0.039, 0.0285, 0.002), (0.019, 0.02, 0.02)), 0.004, VELVET),
    Part(
        "head",
        Blob(_head(0, 0.06, -0.014), _head(-0.008, 0.085, -0.02), (0.016, 0.003)),
        0.008,
        SHORT_FUR,
    ),
    Part(
        "head",
        Blob(_head(0, 0.055, -0.026), _head(-0.006, 0.076, -0.038), (0.014, 0.003)),
        0.006,
        SHORT_FUR,
    ),
    Part("ear_left", _EAR, 0.008, VELVET),
    Part("ear_left", _HOLLOW, 0.005, VELVET, carved=True),
    Part("fore_left_upper", Blob(SHOULDER, ELBOW, (0.027, 0.021)), 0.016, SHORT_FUR),
    Part("fore_left_lower", Blob(ELBOW, WRIST, (0.021, 0.017)), 0.002, SHORT_FUR, "rings"),
    Part("fore_left_pastern", Blob(WRIST, (0.072, 0.033, 0.022), (0.017, 0.017)), 0.001, VELVET),
    Part("fore_left_paw", ellipsoid((0.080, 0.033, 0.015), (0.025, 0.021, 0.015)), 0.006, VELVET),
    Part(
        "hind_left_upper",
        Blob(HIP, (-0.076, 0.042, 0.112), (0.042, 0.031), (1, 0.68, 1)),
        0.012,
        LONG_FUR,
        "bands",
    ),
    Part(
        "hind_left_lower", Blob(KNEE, HOCK, (0.023, 0.016), (1, 0.9, 1)), 0.01, SHORT_FUR, "rings"
    ),
    Part("hind_left_pastern", Blob(HOCK, (-0.107, 0.04, 0.021), (0.016, 0.016)), 0.001, VELVET),
    Part("hind_left_paw", ellipsoid((-0.097, 0.040, 0.015), (0.026, 0.020, 0.015)), 0.006, VELVET),
    *(
        Part(
            f"{leg}_left_paw",
            ellipsoid((x - abs(y) / 2, side + y, 0.01), (0.012, 0.0075, 0.01)),
            0.002,
            VELVET,
        )
        for leg, x, side in (("fore", 0.098, 0.033), ("hind", -0.078, 0.040))
        for y in (-0.012, 0.0, 0.012)
    ),
)

BUILD = Build(
    parts=(*_MIDDLE, *_LEFT, *(part.mirror() for part in _LEFT)),
    pale_patches=(
        ellipsoid(_head(0.045, 0, -0.046), (0.05, 0.056, 0.031)),
        Blob(_head(0.064, 0, -0.024), _head(0.059, 0, 0.014), (0.019, 0.001)),
        Blob((0.135, 0, 0.205), (0.112, 0, 0.135), (0.04, 0.025)),
        Blob((0.08, 0, 0.105), (-0.05, 0, 0.095), (0.018, 0.032)),
        ellipsoid((0.08, 0.033, 0.0), (0.06, 0.05, 0.044)),
        ellipsoid((-0.1, 0.04, 0.0), (0.06, 0.05, 0.046)),
        ellipsoid((-0.375, 0, 0.195), (0.036, 0.05, 0.05)),
    ),
    pink_patches=(
        Blob(_head(0.012, 0.047, 0.052), _head(0.005, 0.063, 0.088), (0.018, 0.004), (0.8, 1, 1)),
    ),
)

FACE = Face(
    eye=(0.054, 0.034, 0.002),
    eye_radius=0.0185,
    eye_splay=0.42,
    nose=(0.073, 0.0, -0.0145),
    mouth=(0.068, 0.0, -0.026),
    strokes=(
        (0.0, 0.056, 0.0, 0.024),
        (0.019, 0.055, 0.012, 0.027),
        (0.078, -0.003, 0.056, -0.006),
        (0.082, -0.019, 0.056, -0.016),
    ),
    whiskers=(
        ((0.066, 0.020, -0.020), (0.056, 0.100, -0.006)),
        ((0.067, 0.020, -0.023), (0.058, 0.104, -0.024)),
        ((0.066, 0.019, -0.026), (0.058, 0.094, -0.041)),
    ),
)

POSTURES: dict[Posture, Pose] = {
    "stand": Pose(tail_lift=0.55, tail_curl=1.2, tail_hook=-1.1, tail_sway=0.25, tail_hz=0.4),
    "sit": Pose(
        hips_x=0.03, hips_z=-0.106, chest_x=-0.026, chest_z=-0.004, belly_z=0.004,
        head_x=-0.062, head_z=0.014, fore_x=0.016, fore_y=-0.008, hind_x=0.066, hind_y=0.016,
        hind_fold=1.2, tail_lift=-0.6, tail_curl=0.5, tail_hook=0.9, tail_wrap=3.2,
        tail_sway=0.12, tail_hz=0.3, settled=0.9,
    ),
    "sniff": Pose(
        chest_z=-0.04, head_x=0.03, head_z=-0.155, head_pitch=0.6, tail_lift=0.5, tail_curl=0.7,
        tail_hook=0.6, tail_sway=0.25, tail_hz=0.6, ear_back=-0.2, lids=0.15, sniffing=1,
        absorbed=0.8, settled=0.8,
    ),
    "eat": Pose(
        hips_z=-0.03, chest_z=-0.062, belly_z=0.005, head_x=0.036, head_z=-0.164, head_pitch=0.62,
        fore_y=0.008, hind_x=0.015, hind_fold=0.3, tail_lift=0.4, tail_curl=1.0, tail_hook=0.8,
        tail_sway=0.2, tail_hz=0.3, lids=0.3, squint=0.3, chewing=1, absorbed=1, settled=1,
    ),
    "cower": Pose(
        hips_x=0.012, hips_z=-0.088, chest_x=-0.012, chest_z=-0.092, belly_z=0.016,
        head_x=-0.018, head_z=-0.15, head_pitch=0.05, fore_x=0.025, fore_fold=1.0, hind_x=0.045,
        hind_y=0.014, hind_fold=1.1, tail_lift=-1.0, tail_wrap=3.4, ear_droop=0.7, ear_back=0.4,
        pupils=0.8, smile=-1, trembling=1, absorbed=0.4, settled=1,
    ),
    "meow": Pose(
        head_x=-0.006, head_z=0.008, head_pitch=-0.22, tail_lift=1.0, tail_curl=0.7, tail_hook=-0.9,
        tail_sway=0.2, tail_hz=0.9, calling=1, absorbed=0.1, settled=0.3,
    ),
    "sleep": Pose(
        hips_x=0.01, hips_z=-0.114, chest_x=-0.012, chest_z=-0.112, belly_z=0.004, bend=0.7,
        head_x=-0.004, head_y=0.02, head_z=-0.198, head_roll=-0.25, head_pitch=0.12, head_yaw=0.4,
        fore_x=0.045, fore_fold=1.3, hind_x=0.06, hind_y=0.016, hind_fold=1.2, tail_lift=-0.9,
        tail_wrap=3.2, ear_droop=0.2, lids=2, absorbed=1, settled=1,
    ),
}  # fmt: skip

# People misread the faces of real cats, so these are exaggerated.
EMOTIONS = {
    "happy": Pose(
        head_z=0.004, head_roll=0.16, head_pitch=-0.08, tail_lift=0.65, tail_curl=-0.7,
        tail_hook=-0.4, tail_hz=0.3, ear_back=-0.1, squint=1, pupils=0.4, smile=0.6, mouth=0.6,
    ),
    "angry": Pose(
        belly_z=0.026, chest_z=-0.008, head_z=-0.035, head_pitch=0.1, tail_lift=-0.6,
        tail_curl=-0.7, tail_hook=1.6, tail_sway=0.6, tail_hz=1.3, ear_droop=0.45, ear_back=0.8,
        lids=0.22, scowl=1, pupils=-1.1, smile=-1.6, mouth=0.6,
    ),
    "sad": Pose(
        hips_z=-0.008, chest_z=-0.012, head_z=-0.042, head_pitch=0.22, tail_lift=-1.5,
        tail_curl=-1.5, tail_hook=1.9, tail_sway=-0.17, ear_droop=0.95, ear_back=-0.25, lids=0.2,
        scowl=-1, pupils=0.8, smile=-2,
    ),
    "disgusted": Pose(
        chest_x=-0.008, head_x=-0.02, head_roll=-0.16, head_pitch=-0.12, head_yaw=-0.4,
        tail_lift=-0.5, tail_curl=-1.0, tail_hook=1.8, tail_hz=0.9, ear_droop=0.35, ear_back=0.4,
        lids=0.45, scowl=0.25, squint=0.25, pupils=-0.6, smile=-1.9, mouth=0.35,
    ),
    "afraid": Pose(
        hips_z=-0.03, chest_z=-0.028, head_x=-0.008, head_z=-0.05, tail_lift=-1.6, tail_curl=-2.0,
        tail_hook=0.9, tail_sway=-0.2, ear_droop=0.8, ear_back=0.7, lids=-0.15, scowl=-0.55,
        pupils=1, smile=-1.8, mouth=0.2, trembling=0.6,
    ),
    "surprised": Pose(
        chest_z=0.004, head_x=-0.014, head_z=0.012, head_pitch=-0.08, tail_lift=0.8,
        tail_curl=-1.0, tail_hook=1.1, tail_sway=-0.2, ear_droop=-0.22, ear_back=-0.15, lids=-0.4,
        pupils=0.6, smile=-1, mouth=0.7,
    ),
}  # fmt: skip

CAT = Species(
    build=BUILD,
    skeleton=Skeleton(
        hips=(-0.086, 0.0, 0.168),
        chest=(0.056, 0.0, 0.168),
        neck=(0.075, 0.0, 0.188),
        head=HEAD,
        ear=_head(-0.006, 0.040, 0.038),
        fore=(SHOULDER, ELBOW, WRIST, FORE_PAW),
        hind=(HIP, KNEE, HOCK, HIND_PAW),
        tail=(TAIL_ROOT, TAIL_TIP),
        tail_radius=0.019,
        girth=0.064,
    ),
    face=FACE,
    coat=Coat(
        fur=(0.90, 0.40, 0.10),
        stripe=(0.52, 0.15, 0.03),
        pale=(0.96, 0.89, 0.78),
        pink=(0.93, 0.38, 0.38),
        iris=(0.40, 0.66, 0.12),
        stripe_spacing=0.036,
    ),
    gaits=(
        Gait(0.3, 1.6, 0.62, 0.022, 0.002, 0.0, 0.25, 0.75, 0.0, 0.5),  # Walk.
        Gait(0.6, 2.2, 0.46, 0.030, 0.004, 0.0, 0.5, 1.0, 0.0, 0.5),  # Trot.
        Gait(1.4, 3.0, 0.30, 0.042, 0.0, 0.014, 0.5, 0.62, 0.0, 0.12),  # Run.
    ),
    postures=POSTURES,
    travelling=Pose(
        hips_z=-0.006, chest_z=-0.009, head_x=0.012, head_z=-0.03, tail_lift=-0.2, absorbed=0.4
    ),
    leaping=Pose(
        hips_x=-0.008,
        chest_x=0.008,
        head_x=0.02,
        head_z=-0.025,
        fore_x=0.085,
        hind_x=-0.085,
        hind_fold=-1.0,
        fore_fold=0.6,
        tail_lift=0.2,
        tail_curl=0.5,
        ear_back=0.3,
        absorbed=0.7,
        settled=0.8,
    ),  # fmt: skip
    emotions=EMOTIONS,
)
