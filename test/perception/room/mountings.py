"""Rooms furnished at random, and the places in them where people put a camera."""

import numpy as np
from rooms import FLOOR, aimed, person_at, table


def box_at(x, y, z, size):
    return (x - size[0] / 2, y - size[1] / 2, z), (x + size[0] / 2, y + size[1] / 2, z + size[2])


def furnished(random):
    """Give a room's boxes and its size. A desk stands at the middle of the wall where x ends."""
    size = length, width, height = random.uniform((3.5, 3.5, 2.4), (6, 6, 3.2))
    shell = [FLOOR, ((-9, -9, height), (9, 9, 9))]
    shell += [((x, -9, 0), (x + 1, 9, 9)) for x in (-1, length)]
    shell += [((-9, y, 0), (9, y + 1, 9)) for y in (-1, width)]
    middle, back = width / 2, length - random.choice([0, 0.8])
    desk = table(back - 0.8, middle - 0.8, back, middle + 0.8, 0.74)
    desk.append(box_at(back - 0.15, middle + random.uniform(-0.4, 0.4), 0.8, (0.04, 0.55, 0.35)))
    for x, y in random.uniform((-0.7, -0.7), (-0.2, 0.7), (5, 2)):
        desk.append(box_at(back + x, middle + y, 0.74, random.uniform(0.03, (0.2, 0.3, 0.2))))
    x = random.uniform(0.3, length - 2.2)
    sofa = [((x, 0, 0), (x + 1.9, 0.9, 0.42)), ((x, 0, 0), (x + 1.9, 0.25, 0.85))]
    rest = table(x + 0.4, 1.3, x + 1.4, 1.85, 0.4)
    rest.append(box_at(random.uniform(1, length - 1), width - 0.2, 0, (0.9, 0.4, 1.8)))
    rest.append(box_at(length, random.uniform(1, width - 1), 1.3, (0.06, 0.6, 0.5)))
    for x, y in random.uniform(1, size[:2] - 1, (2, 2)):
        rest.append(box_at(x, y, 0, random.uniform(0.2, 0.5, 3)))
    if random.random() < 0.5:
        rest.append(person_at(*random.uniform(1.3, size[:2] - 1.3)))
    return shell + desk + sofa + rest, size, np.array([back - 0.4, middle, 0.74])


def across_the_room(random, size, _):
    eye = np.array([0.2, random.uniform(1, size[1] - 0.6), random.uniform(0.7, 2.3)])
    ahead = random.uniform((2, 1, 0), (size[0], size[1] - 1, 0.8)) - eye
    return towards(random, eye, ahead)


def over_the_desk(random, _, desk):
    eye = desk + random.uniform((-1.0, -0.7, 0.4), (-0.1, 0.7, 1.0))
    return towards(random, eye, desk - eye)


def above_the_desk(random, _, desk):
    eye = desk + random.uniform((-0.2, -0.3, 0.6), (0.1, 0.3, 1.5))
    return downwards(random, eye)


def on_the_ceiling(random, size, _):
    return downwards(random, (*random.uniform(1.2, size[:2] - 1.2), size[2] - 0.1))


def on_a_shelf(random, size, _):
    """Held level, so that a wall faces it as a floor faces an overhead camera."""
    x, y, z = random.uniform((1.5, 1.5, 0.5), (size[0] - 1.5, size[1] - 1.5, 1.2))
    heading, eye = [(0, (0.2, y, z)), (-90, (x, size[1] - 0.5, z))][random.integers(2)]
    turn, pitch, roll = random.uniform((-15, -3, -4), (15, 15, 4))
    return aimed(eye, heading=heading + turn, pitch=pitch, roll=roll)


def on_the_desk(random, _, desk):
    """At its back, looking over it into the room."""
    eye = desk + random.uniform((0.1, -0.6, 0.25), (0.2, 0.6, 0.6))
    heading, pitch, roll = random.uniform((160, 5, -4), (200, 35, 4))
    return aimed(eye, heading=heading, pitch=pitch, roll=roll)


def facing_a_wall(random, size, _):
    """Often with nothing level in view."""
    eye = random.uniform((1, 1, 1.2), (2.5, size[1] - 1, 1.7))
    heading, pitch, roll = random.uniform((150, -8, -5), (210, 8, 5))
    return aimed(eye, heading=heading, pitch=pitch, roll=roll)


def towards(random, eye, ahead):
    heading, pitch = np.degrees(np.arctan2((ahead[1], -ahead[2]), (ahead[0], np.hypot(*ahead[:2]))))
    return aimed(eye, heading=heading, pitch=pitch, roll=random.uniform(-12, 12))


def downwards(random, eye):
    heading, pitch, roll = random.uniform((0, 78, -10), (360, 102, 10))
    if random.random() < 0.5:
        heading, roll = 90 * (heading // 90), roll / 4  # Lined up with the room.
    return aimed(eye, heading=heading, pitch=pitch, roll=roll)


def view(mounting, seed):
    """Give the boxes of a room, and the pose of a camera in it."""
    random = np.random.default_rng(seed)
    boxes, size, desk = furnished(random)
    return boxes, mounting(random, size, desk)
