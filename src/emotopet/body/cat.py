"""A young ginger tabby, with a larger head and eyes than life so that its face reads from afar."""

from dataclasses import replace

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

HEAD = (0.130, 0.0, 0.262)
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


def _toes(bone: str, x: float, y: float) -> list[Part]:
    centres = [(x - abs(aside) / 2, y + aside, 0.0105) for aside in (-0.012, 0.0, 0.012)]
    return [Part(bone, ellipsoid(at, (0.012, 0.008, 0.0105)), 0.003, VELVET) for at in centres]


_EAR = Blob(_head(-0.006, 0.043, 0.034), _head(0.0, 0.070, 0.094), (0.034, 0.006), (0.74, 1, 1))
_HOLLOW = Blob(_head(0.014, 0.055, 0.055), _head(0.005, 0.069, 0.087), (0.017, 0.003), (0.8, 1, 1))
_TUFT = Blob(_head(0.004, 0.062, -0.018), _head(-0.004, 0.086, -0.024), (0.021, 0.004))
_THIGH = Blob(HIP, (-0.078, 0.042, 0.110), (0.044, 0.033), (1, 0.68, 1))
_SHIN = Blob(KNEE, HOCK, (0.025, 0.017), (1, 0.9, 1))

_MIDDLE = (
    Part("hips", ellipsoid((-0.086, 0, 0.168), (0.062, 0.054, 0.057)), 0.02, LONG_FUR, "bands"),
    Part("belly", ellipsoid((-0.014, 0, 0.160), (0.072, 0.058, 0.059)), 0.03, LONG_FUR, "bands"),
    Part("chest", ellipsoid((0.056, 0, 0.172), (0.062, 0.053, 0.064)), 0.03, LONG_FUR, "bands"),
    Part("chest", ellipsoid((0.096, 0, 0.168), (0.030, 0.035, 0.042)), 0.02, LONG_FUR),
    Part("neck", Blob((0.08, 0, 0.195), (0.112, 0, 0.24), (0.045, 0.044)), 0.016, LONG_FUR),
    Part("head", ellipsoid(_head(-0.002, 0, 0.002), (0.065, 0.075, 0.060)), 0.012, SHORT_FUR),
    Part("head", ellipsoid(_head(0.008, 0, -0.019), (0.054, 0.079, 0.039)), 0.012, SHORT_FUR),
    Part("head", ellipsoid(_head(0.055, 0, -0.037), (0.016, 0.017, 0.012)), 0.010, VELVET),
    Part("head", Blob(_head(0.052, 0, 0), _head(0.072, 0, -0.015), (0.01, 0.007)), 0.01, VELVET),
    *(_tail(index) for index in range(TAIL_BONES)),
)
_LEFT = (
    Part("head", ellipsoid(_head(0.063, 0.011, -0.024), (0.015, 0.017, 0.013)), 0.008, VELVET),
    Part("head", ellipsoid(_head(0.039, 0.0305, 0.001), (0.021, 0.021, 0.021)), 0.004, VELVET),
    Part("head", _TUFT, 0.008, SHORT_FUR),
    Part("ear_left", _EAR, 0.008, VELVET),
    Part("ear_left", _HOLLOW, 0.005, VELVET, carved=True),
    Part("fore_left_upper", Blob(SHOULDER, ELBOW, (0.028, 0.023)), 0.016, SHORT_FUR, "rings"),
    Part("fore_left_lower", Blob(ELBOW, WRIST, (0.0225, 0.018)), 0.002, SHORT_FUR, "rings"),
    Part("fore_left_pastern", Blob(WRIST, (0.072, 0.033, 0.023), (0.018, 0.018)), 0.001, VELVET),
    Part("fore_left_paw", ellipsoid((0.080, 0.033, 0.016), (0.025, 0.022, 0.016)), 0.006, VELVET),
    *_toes("fore_left_paw", 0.096, 0.033),
    Part("hind_left_upper", _THIGH, 0.012, LONG_FUR, "bands"),
    Part("hind_left_lower", _SHIN, 0.01, SHORT_FUR, "rings"),
    Part("hind_left_pastern", Blob(HOCK, (-0.107, 0.04, 0.022), (0.017, 0.017)), 0.001, VELVET),
    Part("hind_left_paw", ellipsoid((-0.097, 0.040, 0.016), (0.026, 0.021, 0.016)), 0.006, VELVET),
    *_toes("hind_left_paw", -0.080, 0.040),
)

BUILD = Build(
    parts=(*_MIDDLE, *_LEFT, *(part.mirror() for part in _LEFT)),
    pale_patches=(
        ellipsoid(_head(0.046, 0, -0.049), (0.055, 0.064, 0.033)),
        Blob(_head(0.069, 0, -0.025), _head(0.062, 0, 0.016), (0.02, 0.001)),
        Blob((0.135, 0, 0.205), (0.112, 0, 0.135), (0.04, 0.025)),
        Blob((0.08, 0, 0.1), (-0.05, 0, 0.09), (0.012, 0.03)),
        ellipsoid((0.08, 0.033, 0.0), (0.06, 0.05, 0.044)),
        ellipsoid((-0.1, 0.04, 0.0), (0.06, 0.05, 0.046)),
        ellipsoid((-0.375, 0, 0.195), (0.036, 0.05, 0.05)),
    ),
    pink_patches=(replace(_HOLLOW, radii=(0.0195, 0.005)),),
)

FACE = Face(
    eye=(0.056, 0.0375, 0.001),
    eye_radius=0.0198,
    eye_splay=0.5,
    nose=(0.079, 0.0, -0.0155),
    mouth=(0.074, 0.0, -0.027),
    strokes=(
        (0.0, 0.062, 0.0, 0.026),
        (0.02, 0.06, 0.013, 0.029),
        (0.082, -0.002, 0.062, -0.006),
        (0.088, -0.02, 0.062, -0.017),
    ),
    whiskers=(
        ((0.072, 0.020, -0.021), (0.06, 0.100, -0.006)),
        ((0.073, 0.020, -0.024), (0.062, 0.104, -0.024)),
        ((0.072, 0.019, -0.027), (0.062, 0.094, -0.041)),
    ),
)

POSTURES: dict[Posture, Pose] = {
    "stand": Pose(tail_lift=0.4, tail_curl=1.3, tail_hook=-1.5, tail_sway=0.25, tail_hz=0.4),
    "sit": Pose(
        hips_x=0.03, hips_z=-0.106, chest_x=-0.026, chest_z=-0.004, belly_z=0.004,
        head_x=-0.062, head_z=0.014, fore_x=0.016, fore_y=-0.008, hind_x=0.066, hind_y=0.016,
        hind_fold=1.2, tail_lift=-0.9, tail_curl=0.7, tail_hook=0.9, tail_wrap=3.7,
        tail_sway=0.12, tail_hz=0.3, settled=0.9,
    ),
    "sniff": Pose(
        chest_z=-0.04, head_x=0.03, head_z=-0.16, head_pitch=0.5, tail_lift=0.5, tail_curl=0.7,
        tail_hook=0.6, tail_sway=0.25, tail_hz=0.6, ear_back=-0.2, sniffing=1,
        absorbed=0.8, settled=0.8,
    ),
    "eat": Pose(
        hips_z=-0.03, chest_z=-0.062, belly_z=0.005, head_x=0.032, head_z=-0.162, head_pitch=0.55,
        fore_y=0.008, hind_x=0.015, hind_fold=0.3, tail_lift=0.4, tail_curl=1.0, tail_hook=0.8,
        tail_sway=0.2, tail_hz=0.3, squint=1, chewing=1, absorbed=1, settled=1,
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
    "puzzled": Pose(
        head_x=0.008, head_z=0.008, head_roll=0.45, tail_lift=0.7, tail_curl=0.5, tail_hook=-2.0,
        tail_sway=0.1, tail_hz=0.3, ear_back=-0.3, settled=0.5,
    ),
    "aloof": Pose(
        hips_x=0.03, hips_z=-0.106, chest_x=-0.026, chest_z=-0.004, belly_z=0.004,
        head_x=-0.066, head_z=0.018, head_pitch=-0.4, head_yaw=0.5, fore_x=0.016, fore_y=-0.008,
        hind_x=0.066, hind_y=0.016, hind_fold=1.2, tail_lift=-0.7, tail_curl=0.4, tail_hook=1.5,
        tail_sway=0.7, tail_hz=1.1, ear_back=0.5, lids=0.7, absorbed=1, settled=0.9,
    ),
    "stumped": Pose(
        hips_x=0.02, hips_z=-0.07, chest_x=-0.012, head_x=-0.03, head_z=0.008, head_pitch=-0.2,
        fore_x=0.012, paw_z=0.06, hind_x=0.04, hind_fold=0.7, tail_lift=-0.6, tail_curl=0.3,
        tail_hook=1.2, tail_sway=0.2, tail_hz=0.6, ear_droop=0.35, calling=0.8, pawing=1,
        settled=0.8,
    ),
    "beg": Pose(
        hips_x=0.03, hips_z=-0.104, chest_x=-0.075, chest_z=0.026, belly_z=0.002, head_x=-0.135,
        head_z=0.052, head_pitch=-0.25, head_roll=0.12, fore_x=0.075, fore_y=-0.012, fore_z=0.135,
        paw_z=0.006, hind_x=0.066, hind_y=0.018, hind_fold=1.2, tail_lift=-0.9, tail_curl=0.7,
        tail_hook=1.2, tail_sway=0.3, tail_hz=0.7, pupils=0.8, calling=0.7, pawing=1, absorbed=0.3,
        settled=1,
    ),
    "groom": Pose(
        hips_x=0.03, hips_z=-0.106, chest_x=-0.026, chest_z=-0.008, belly_z=0.004, head_x=-0.05,
        head_y=0.008, head_z=-0.018, head_pitch=0.45, head_roll=-0.2, head_yaw=0.3, fore_x=0.03,
        fore_y=-0.008, paw_z=0.125, hind_x=0.066, hind_y=0.016, hind_fold=1.2, tail_lift=-0.9,
        tail_curl=0.7, tail_hook=0.9, tail_wrap=3.7, tail_sway=0.1, tail_hz=0.3, lids=1.2,
        chewing=1, pawing=0.4, absorbed=1, settled=1,
    ),
    "stretch": Pose(
        hips_x=-0.006, hips_z=0.006, chest_z=-0.09, belly_z=-0.008, head_x=0.012, head_z=-0.135,
        head_pitch=-0.25, fore_x=0.095, fore_fold=1.2, hind_x=0.005, tail_lift=0.7, tail_curl=0.6,
        tail_hook=0.5, ear_back=0.3, lids=1.5, mouth=1, absorbed=1, settled=1,
    ),
    "bow": Pose(
        chest_z=-0.085, head_x=0.006, head_z=-0.12, head_pitch=-0.15, fore_x=0.05, fore_y=0.012,
        fore_fold=1.1, tail_lift=0.7, tail_curl=0.6, tail_sway=0.6, tail_hz=2.2, ear_back=-0.2,
        pupils=1, settled=0.9,
    ),
    "crouch": Pose(
        hips_x=0.004, hips_z=-0.07, chest_z=-0.045, head_x=0.008, head_z=-0.07, head_pitch=-0.15,
        hind_x=0.03, hind_fold=0.7, tail_lift=0.1, tail_curl=0.3, pupils=0.5, absorbed=0.8,
        settled=0.9,
    ),
    "flinch": Pose(
        hips_z=-0.02, chest_x=-0.014, chest_z=-0.03, belly_z=0.03, head_x=-0.03, head_z=-0.06,
        tail_lift=0.9, tail_curl=0.1, ear_droop=0.6, ear_back=0.6, lids=0.5, pupils=0.8,
        settled=0.8,
    ),
    "lie": Pose(
        hips_x=0.01, hips_z=-0.114, chest_x=-0.004, chest_z=-0.105, belly_z=0.002, bend=0.2,
        head_x=-0.014, head_z=-0.105, fore_x=0.07, fore_fold=1.3, hind_x=0.06, hind_y=0.016,
        hind_fold=1.2, tail_lift=-0.9, tail_curl=0.6, tail_hook=0.9, tail_wrap=2.2, tail_sway=0.15,
        tail_hz=0.25, squint=0.7, settled=1,
    ),
    "sleep": Pose(
        hips_x=0.01, hips_z=-0.114, chest_x=-0.012, chest_z=-0.112, belly_z=0.004, bend=0.7,
        head_x=-0.004, head_y=0.02, head_z=-0.194, head_roll=-0.25, head_pitch=0.12, head_yaw=0.4,
        fore_x=0.045, fore_fold=1.3, hind_x=0.06, hind_y=0.016, hind_fold=1.2, tail_lift=-0.9,
        tail_wrap=3.2, ear_droop=0.2, lids=2, absorbed=1, settled=1,
    ),
}  # fmt: skip

TRAVELLING = Pose(
    hips_z=-0.004, chest_z=-0.009, head_x=0.014, head_z=-0.03, tail_lift=-0.2, absorbed=0.4
)
LEAPING = Pose(
    hips_x=-0.008, chest_x=0.008, head_x=0.02, head_z=-0.025, fore_x=0.085, fore_fold=0.6,
    hind_x=-0.085, hind_fold=-1.0, tail_lift=0.2, tail_curl=0.5, ear_back=0.3, absorbed=0.7,
    settled=0.8,
)  # fmt: skip

# People misread the faces of real cats, so these are exaggerated.
EMOTIONS = {
    "happy": Pose(
        head_z=0.004, head_roll=0.16, head_pitch=-0.08, tail_lift=0.7, tail_curl=-0.4,
        tail_hook=-0.2, tail_hz=0.3, ear_back=-0.1, squint=1, pupils=0.4, smile=0.6, mouth=0.6,
    ),
    "angry": Pose(
        belly_z=0.026, chest_z=-0.008, head_z=-0.035, head_pitch=0.1, tail_lift=-0.6,
        tail_curl=-0.7, tail_hook=2.2, tail_sway=0.6, tail_hz=1.3, ear_droop=0.45, ear_back=0.8,
        lids=0.22, scowl=1, pupils=-1.1, smile=-1.6, mouth=0.6,
    ),
    "sad": Pose(
        hips_z=-0.008, chest_z=-0.012, head_z=-0.042, head_pitch=0.22, tail_lift=-1.5,
        tail_curl=-1.5, tail_hook=2.5, tail_sway=-0.17, ear_droop=0.95, ear_back=-0.25, lids=0.2,
        scowl=-1, pupils=0.8, smile=-2,
    ),
    "disgusted": Pose(
        chest_x=-0.008, head_x=-0.02, head_roll=-0.16, head_pitch=-0.12, head_yaw=-0.4,
        tail_lift=-0.5, tail_curl=-1.0, tail_hook=2.3, tail_hz=0.9, ear_droop=0.35, ear_back=0.4,
        lids=0.45, scowl=0.25, squint=0.25, pupils=-0.6, smile=-1.9, mouth=0.35,
    ),
    "afraid": Pose(
        hips_z=-0.03, chest_z=-0.028, head_x=-0.008, head_z=-0.05, tail_lift=-1.6, tail_curl=-2.0,
        tail_hook=1.5, tail_sway=-0.2, ear_droop=0.8, ear_back=0.7, lids=-0.15, scowl=-0.55,
        pupils=1, smile=-1.8, mouth=0.2, trembling=0.6,
    ),
    "surprised": Pose(
        chest_z=0.004, head_x=-0.014, head_z=0.012, head_pitch=-0.08, tail_lift=0.8,
        tail_curl=-1.0, tail_hook=1.7, tail_sway=-0.2, ear_droop=-0.22, ear_back=-0.15, lids=-0.4,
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
        ear=_head(-0.006, 0.043, 0.038),
        fore=(SHOULDER, ELBOW, WRIST, FORE_PAW),
        hind=(HIP, KNEE, HOCK, HIND_PAW),
        tail=(TAIL_ROOT, TAIL_TIP),
        tail_radius=0.019,
        girth=0.064,
    ),
    face=FACE,
    coat=Coat(
        fur=(0.90, 0.39, 0.09),
        stripe=(0.44, 0.125, 0.025),
        pale=(0.96, 0.89, 0.78),
        pink=(0.93, 0.33, 0.35),
        iris=(0.40, 0.66, 0.12),
        stripe_spacing=0.036,
    ),
    gaits=(
        Gait(0.3, 1.6, 0.62, 0.022, 0.002, 0.0, 0.25, 0.75, 0.0, 0.5),  # Walk.
        Gait(0.6, 2.2, 0.46, 0.030, 0.004, 0.0, 0.5, 1.0, 0.0, 0.5),  # Trot.
        Gait(1.4, 3.0, 0.30, 0.042, 0.0, 0.014, 0.5, 0.62, 0.0, 0.12),  # Run.
    ),
    postures=POSTURES,
    travelling=TRAVELLING,
    leaping=LEAPING,
    emotions=EMOTIONS,
)
