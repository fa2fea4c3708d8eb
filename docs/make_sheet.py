"""Makes the contact sheet and the clip of both species.

With a folder, it instead writes unlabelled pictures of the emotions there, and prints their key.
"""

import sys
from collections.abc import Iterator, Sequence
from itertools import product
from pathlib import Path

import cv2
import numpy as np
from _studio import BACKDROP, Angle, Studio

from emotopet.body.species import SPECIES
from emotopet.lab.video import Video
from emotopet.model.arrays import Pixels
from emotopet.model.pets import EMOTIONS, CardKind, Looks, PetState, Thing

sys.path.append(str(Path(__file__).parents[1] / "test"))
from body.acts import ACTS, act
from body.films import STATES_HZ
from pet_states import feeling

PICTURES = Path(__file__).parent / "pictures"
TILE, COLUMNS, CLIP_TILE, CLIP_HZ = 240, 8, 320, 30
PORTRAIT, ACTION = Angle(22, 10, 0.53, 0.18), Angle(42, 12, 0.6, 0.19)
FOOD_AHEAD_M, VIEWER = 0.2, (2.0, 0.6, 0.4)
ANSWERS = {"answer", "puzzle", "fail", "sit", "stay", "lie_down", "beg"}
OTHER_LOOKS = {
    "grey, stout": Looks("#8a8a90", "solid", "#e0a020", build=1),
    "black and white": Looks("#202024", "bicolor", "#d0c030"),
    "cream, patched": Looks("#e8c89a", "patched", "#50a0e0"),
    "brown, slight": Looks("#7a5636", "tabby", build=-1),
}


def captioned(rgb: Pixels, words: str) -> Pixels:
    """Write under a pet."""
    rgb, at = rgb.copy(), (8, rgb.shape[0] - 8)
    cv2.putText(rgb, words, at, cv2.FONT_HERSHEY_DUPLEX, 0.5, (50, 54, 64), 1, cv2.LINE_AA)
    return rgb


def portrait(state: PetState, angle: Angle = PORTRAIT, side: int = TILE) -> Pixels:
    """Photograph a pet that keeps still."""
    studio = Studio(side)
    studio.see([state], [], 0.0)
    return studio.shoot(0.0, angle)


def filmed(states: Sequence[PetState], times: Sequence[float], studio: Studio) -> Iterator[Pixels]:
    """Follow a pet with the camera. One that eats has a bowl, which empties."""
    sent = 0
    ticks, places = np.arange(len(states)) / STATES_HZ, np.array([s.position for s in states])
    meal = np.cumsum([state.posture == "eat" for state in states])
    bowl_at = (places[-1, 0] + FOOD_AHEAD_M, 0.0, 0.0)
    served: CardKind = "water" if any(s.behavior == "drink" for s in states) else "food"
    for now in times:
        while sent < len(states) and ticks[sent] <= now:
            bowls = [Thing("bowl", served, bowl_at, 1 - meal[sent] / meal[-1])] if meal[-1] else []
            studio.see([states[sent]], bowls, ticks[sent])
            sent += 1
        x, y, z = (np.interp(now - 0.1, ticks, along) for along in places.T)
        yield studio.shoot(now, ACTION._replace(height_m=ACTION.height_m + 1.1 * z), (x, y))


def performed(behavior: str, species: str) -> tuple[list[PetState], float]:
    """Give a behaviour's states and its best moment. An answer is made to the viewer."""
    return act(behavior, species=species, gaze=VIEWER if behavior in ANSWERS else None)


def rows_of(species: str) -> Iterator[Pixels]:
    """Give a species' tiles: calm, each emotion, its profile, and each behaviour."""
    for emotion in (None, *EMOTIONS):
        yield captioned(portrait(feeling(emotion, species=species)), emotion or "calm")
    yield captioned(portrait(feeling(None, species=species), Angle(82, 5, 0.64)), "in profile")
    for behavior in ACTS:
        states, highlight = performed(behavior, species)
        yield captioned(next(filmed(states, [highlight], Studio(TILE))), behavior)


def sheet() -> None:
    """Write the contact sheet, which ends with other coats and builds."""
    tiles = [tile for species in SPECIES for tile in rows_of(species)]
    for species, (words, looks) in product(SPECIES, OTHER_LOOKS.items()):
        state = feeling(None, species=species, looks=looks, posture="sit")
        tiles.append(captioned(portrait(state), words))
    tiles += [np.full_like(tiles[0], BACKDROP)] * (-len(tiles) % COLUMNS)
    rgb = np.vstack([np.hstack(tiles[at : at + COLUMNS]) for at in range(0, len(tiles), COLUMNS)])
    cv2.imwrite(str(PICTURES / "bodies.jpg"), rgb[..., ::-1], [cv2.IMWRITE_JPEG_QUALITY, 88])


def clip() -> None:
    """Write the clip: every species side by side, through each emotion and each behaviour."""
    scenes = {
        behavior: [performed(behavior, species)[0] for species in SPECIES] for behavior in ACTS
    }
    for emotion in EMOTIONS:
        rising = [min(tick / (STATES_HZ / 2), 1.0) for tick in range(2 * STATES_HZ)]
        scenes[emotion] = [[feeling(emotion, up, species=s) for up in rising] for s in SPECIES]
    with Video(PICTURES / "bodies.mp4", CLIP_HZ) as video:
        for words, casts in scenes.items():
            times = np.arange(0, len(casts[0]) / STATES_HZ + 0.3, 1 / CLIP_HZ).tolist()
            films = (filmed(states, times, Studio(CLIP_TILE, "fast")) for states in casts)
            for halves in zip(*films, strict=True):
                video.add(video.frames / CLIP_HZ, captioned(np.hstack(halves), words))


def unlabelled(folder: Path) -> None:
    """Write each species' emotions in a random order, standing and sitting, from random angles."""
    folder.mkdir(parents=True, exist_ok=True)
    random = np.random.default_rng()
    cases = list(product(SPECIES, EMOTIONS, ("stand", "stand", "stand", "sit", "sit")))
    for number, index in enumerate(random.permutation(len(cases)), 1):
        species, emotion, posture = cases[index]
        looks = [Looks(), Looks(), *OTHER_LOOKS.values()][random.integers(len(OTHER_LOOKS) + 2)]
        state = feeling(emotion, 0.8, species=species, posture=posture, looks=looks)
        angle = Angle(random.uniform(-45, 45), random.uniform(5, 30))
        cv2.imwrite(str(folder / f"{number:02}.png"), portrait(state, angle, 400)[..., ::-1])
        sys.stdout.write(f"{number:02} {emotion} {species} {posture}\n")


if __name__ == "__main__":
    if sys.argv[1:]:
        unlabelled(Path(sys.argv[1]))
    else:
        sheet()
        clip()
