"""Shares each frame's patches out among the figures that are being followed."""

from collections.abc import Iterator, Sequence

import numpy as np
from scipy.spatial.distance import cdist

from emotopet.model.arrays import Flags, Floats
from emotopet.perception.people.moments import Moment
from emotopet.perception.people.patches import Patch, find_links, linked_groups
from emotopet.perception.people.tracks import Track

NEAR_M = 0.45  # From where a figure was expected to a patch of it.
UNDER_M = 0.3  # Two people do not stand this close, from middle to middle.
VOTERS = 60
RIVAL_SHARE = 0.3  # Of a person's usual area. With this much of a patch, they get their part of it.
EDGE_SHARE = 0.25  # Of the least area, for an arm that reaches into the image.
HEAD_M = 0.25
HEAD_WORTH_M2 = 1.0
MOTION_WORTH = 5.0


class Tracker:
    """Keeps the tracks, and gives each person an id."""

    def __init__(self, least_area_m2: float, ids: Iterator[int]) -> None:
        self._least_area_m2 = least_area_m2
        self._tracks: list[Track] = []
        self._ids = ids

    def update(
        self, patches: Sequence[Patch], foreground: Flags, doubtful: Flags, moment: Moment
    ) -> tuple[list[Track], list[Track]]:
        """Give the tracks in view that may be people, and those that have become furniture."""
        self._tracks.sort(key=lambda track: (not track.whole, track.id is None))
        patches, owners = self._share_out(patches, moment.dt)
        owners = self._by_standing_place(patches, owners, moment)
        links = find_links(patches, moment.frame.depth, foreground)
        free = np.ones(len(patches), bool)
        figures: dict[Track, Patch] = {}
        for track in self._tracks:
            open_to_it = [owner is None or owner is track or not owner.whole for owner in owners]
            groups = linked_groups(links, free & np.array(open_to_it, bool))
            groups = [group for group in groups if any(owners[i] is track for i in group)]
            if groups:
                options = [Patch.joined([patches[i] for i in group]) for group in groups]
                best = int(np.argmax([_likeness(track, option, moment) for option in options]))
                figures[track], free[groups[best]] = options[best], False
        for group in linked_groups(links, free):
            figure = Patch.joined([patches[i] for i in group])
            if figure.area_m2 >= self._least_area_m2 * (EDGE_SHARE if figure.at_edge else 1):
                figures[Track(figure)] = figure

        # A figure whose patches went to another was a part of that one all along.
        hidden = [t for t in self._tracks if t not in figures and t.id and t not in owners]
        for track, figure in figures.items():
            track.follow(figure, moment, doubtful)
            if track.id is None and track.life.personal:
                track.id = next(self._ids)
        in_view = [track for track in figures if not track.life.furniture]
        _find_overshadowed(in_view, moment.up)
        self._tracks = in_view + [track for track in hidden if track.miss(moment.dt)]
        return in_view, [track for track in figures if track.life.furniture]

    def _share_out(
        self, patches: Sequence[Patch], dt: float
    ) -> tuple[list[Patch], list[Track | None]]:
        """Find the track that each patch is nearest. People who touch have their patch divided."""
        if not self._tracks:
            return list(patches), [None] * len(patches)
        clouds = [track.expected(dt) for track in self._tracks]
        pieces: list[Patch] = []
        owners: list[Track | None] = []
        for patch in patches:
            distances = _distances(patch.samples[:VOTERS], clouds)
            votes = distances.argmin(axis=0)[distances.min(axis=0) < NEAR_M]
            shares = np.bincount(votes, minlength=len(clouds)) / distances.shape[1]
            rivals = [
                i
                for i, track in enumerate(self._tracks)
                if track.whole and shares[i] * patch.area_m2 > RIVAL_SHARE * track.usual_m2
            ]
            if len(rivals) > 1:
                theirs = [clouds[i][:VOTERS] for i in rivals]
                nearest = _distances(patch.points, theirs).argmin(axis=0)
                for place in np.unique(nearest):
                    pieces.append(patch.only(nearest == place))
                    owners.append(self._tracks[rivals[place]])
            else:
                best = rivals[0] if rivals else int(shares.argmax())
                pieces.append(patch)
                owners.append(self._tracks[best] if shares[best] > 0 else None)
        return pieces, owners

    def _by_standing_place(
        self, patches: Sequence[Patch], owners: list[Track | None], moment: Moment
    ) -> list[Track | None]:
        """Give a patch to whoever stands under it, or a sliver of them passes for another's arm."""
        people = [track for track in self._tracks if track.whole]
        if len(people) <= 1 or not patches:
            return owners
        level = np.eye(3) - np.outer(moment.up, moment.up)
        places = [track.expected(moment.dt).mean(axis=0) for track in people] @ level
        gaps = cdist([patch.centre for patch in patches] @ level, places)
        return [
            people[row.argmin()] if row.min() < min(NEAR_M, np.sort(row)[1] / 2) else owner
            for row, owner in zip(gaps, owners, strict=True)
        ]


def _find_overshadowed(tracks: Sequence[Track], up: Floats) -> None:
    """Mark each figure that is right under a person, as legs that a table had cut off are."""
    for track in tracks:
        offsets = [other.figure.centre - track.figure.centre for other in tracks if other.id]
        track.overshadowed = any(
            offset @ up > 0 and offset @ offset - (offset @ up) ** 2 < UNDER_M**2
            for offset in offsets
        )


def _distances(points: Floats, clouds: Sequence[Floats]) -> Floats:
    return np.sqrt([cdist(cloud, points, "sqeuclidean").min(axis=0) for cloud in clouds])


def _likeness(track: Track, figure: Patch, moment: Moment) -> float:
    """Score a claim to be a track's figure. When it falls in two, the person is the livelier."""
    has_head = track.head is not None and cdist([track.head], figure.samples).min() < HEAD_M
    lively = MOTION_WORTH * figure.area_within(moment.arrived)
    return figure.area_m2 + lively + HEAD_WORTH_M2 * bool(has_head)
