"""The pets of a household, living side by side."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import replace

import numpy as np

from emotopet.life import generations
from emotopet.life.contagion import Contagion
from emotopet.life.grounds import Grounds, free_place
from emotopet.life.members import Member, described, renamed, starting_records
from emotopet.mind.legs import Legs
from emotopet.mind.pet import Pet
from emotopet.mind.rules import Rules
from emotopet.mind.situation import MOMENT_S, Surroundings
from emotopet.mind.stimuli import Blow, Stimulus
from emotopet.mind.talk.dialogues import Dialogue
from emotopet.model.arrays import Floats, Point, as_point
from emotopet.model.documents import suggest
from emotopet.model.errors import InputError
from emotopet.model.pets import PetState
from emotopet.model.residents import Lessons, LifeEvent, Resident
from emotopet.model.settings import PetSettings
from emotopet.model.settings.pet import NEEDS, OWN
from emotopet.model.snapshots import Snapshot
from emotopet.space.terrain import Terrain

BEAT_S = 1.0  # Ageing, breeding and the spread of emotion go in steps of this.
LYING_S = 12.0  # The dead lie where they fell for this long.
MOST_DEPARTED = 50
FAR_START_M = 0.3  # From the nearest surface.
EVERYONE = ""

Addressed = tuple[str, Stimulus]  # With the name of the pet that notices it, or `EVERYONE`.


class Family:
    """The first of the `members` is the pet that the settings describe, even if it has died.

    `problem` says why that one did not start where it was told to.
    """

    def __init__(
        self, settings: PetSettings, start: Snapshot, rules: Rules, dialogue: Dialogue | None
    ) -> None:
        self.settings, self._rules, self._dialogue = settings, rules, dialogue
        self.members = [Member(each) for each in starting_records(settings, start.residents)]
        self.problem: str | None = None
        companions = {each.name for each in self.members[1:]}
        self._resumed = {p.name if p.name in companions else settings.name: p for p in start.pets}
        self._contagion = Contagion(rules.contagion)
        self._couples: list[tuple[Member, Member]] = []
        self._lying: dict[Member, float] = {}
        self._passed_on: list[Addressed] = []
        self._beat_s = 0.0

    @property
    def living(self) -> list[Member]:
        """Those that are."""
        return [each for each in self.members if not each.record.dead]

    @property
    def records(self) -> list[Resident]:
        """Everyone's, without what their minds now hold."""
        return [each.record for each in self.members]

    @property
    def pets(self) -> list[Pet]:
        """The minds of those that have a place."""
        return [each.pet for each in self.members if each.pet]

    @property
    def states(self) -> tuple[PetState, ...]:
        """Those that are to be seen, as they last were."""
        return tuple(each.state for each in self.members if each.state)

    @property
    def to_resume(self) -> tuple[PetState, ...]:
        """The living as they now are, or else as they were before they had a place."""
        return tuple(pet.state() for pet in self.pets) or tuple(self._resumed.values())

    @property
    def residents(self) -> tuple[Resident, ...]:
        """What lasts of everyone."""
        return tuple(each.resident for each in self.members)

    def named(self, name: str) -> Member:
        """Find a living pet, or with no name the first of them, or refuse."""
        if not (living := self.living):
            raise InputError("No pet lives here now. Adopt one.")
        if (found := next((each for each in living if name in {"", each.name}), None)) is None:
            cure = suggest(name, (each.name for each in living))
            raise InputError(f"No pet is named {name!r:.40}. {cure}")
        return found

    def wake(self, grounds: Grounds, around: Surroundings) -> None:
        """Place each living pet that has no place: where it was, by its kin, or at its start."""
        for member in (each for each in self.living if each.pet is None):
            own = member.settings(self.settings)
            terrain = grounds.terrain_for(own.size, math.inf)
            if was := self._resumed.pop(member.name, None):
                position = np.array(was.position)
                if terrain.beneath(position) < 0:
                    position = terrain.points[terrain.footing(position)]
                legs = Legs(terrain, position, was.heading)
            else:
                x, y, _ = position = self._first_place(member, terrain)
                legs = Legs(
                    terrain, position, math.atan2(around.viewer[1] - y, around.viewer[0] - x)
                )
            member.pet = Pet(own, self._rules, legs, around, member.record, self._dialogue)
            if was:
                member.pet.resume(was)
            member.state = member.pet.state()
            self._fit(member, grounds)

    @property
    def resuming(self) -> bool:
        """Whether some pet has yet to be put back where it was."""
        return bool(self._resumed)

    def see_grounds(self, grounds: Grounds, *, elsewhere: bool) -> None:
        """Move to a newer map. If that is of `elsewhere`, everyone is set down at its entrance."""
        terrain, taken = grounds.terrain, list[Point]()
        entrance = terrain.surfaces.place.entrance or as_point(terrain.points[terrain.middle()])
        for member in self.members:
            self._fit(member, grounds)
            if elsewhere and (pet := member.pet):
                pet.put_down(spot := free_place(pet.legs.terrain, entrance, taken))
                taken.append(as_point(spot))

    def live(
        self, dt: float, grounds: Grounds, around: Surroundings, stimuli: Sequence[Addressed]
    ) -> list[LifeEvent]:
        """Let each pet live through one tick, in turn, and tell what came of it."""
        stimuli, self._passed_on = [*stimuli, *self._passed_on], []
        events: list[LifeEvent] = []
        for member in self.members:
            if (pet := member.pet) is None:
                continue
            name = member.name
            noticed = [stimulus for whose, stimulus in stimuli if whose in {EVERYONE, name}]
            member.state = state = pet.live(dt, self._as_seen_by(member, around), noticed)
            events += [
                LifeEvent("learned", name, f"{name} learned {each}.") for each in pet.learned
            ]
            if pet.struck:
                self._passed_on.append((pet.struck, Blow(name, state.position)))
        self._beat_s += dt
        if self._beat_s >= BEAT_S - MOMENT_S:
            self._beat_s -= BEAT_S
            events += self._beat(grounds)
        return events

    def pause(self, around: Surroundings) -> tuple[PetState, ...]:
        """Show everyone standing still."""
        for member in self.members:
            if pet := member.pet:
                state = pet.state()  # One who has never lived has no behaviour to show.
                member.state = replace(
                    state if state.behavior else pet.live(0.0, around, ()), speed=0.0
                )
        return self.states

    def configure(self, member: Member, own: PetSettings, changed: str) -> None:
        """Change one live setting to what a pet's `own` settings say: for it, or else for all."""
        if member is self.members[0] or changed not in OWN:
            self.settings = self.settings.model_copy(update={changed: getattr(own, changed)})
        if was := self._resumed.pop(member.name, None):
            self._resumed[own.name] = replace(
                was, needs={n: x for n, x in was.needs.items() if n != changed}
            )
        records = renamed(self.records, member.name, own.name)
        for each, record in zip(self.members, records, strict=True):
            each.record = record
        member.record = described(member.record, own)
        if changed in NEEDS:
            needs = {**member.record.needs, changed: getattr(own, changed)}
            member.record = replace(member.record, needs=needs)
        for each in [member] if changed in OWN else self.members:
            if each.pet:
                each.pet.grow(each.settings(self.settings), each.record)
                each.pet.configure(changed)

    def join(self, record: Resident) -> None:
        """Take in one more."""
        self.members.append(Member(record))

    def rehome(self, member: Member) -> None:
        """Let one go for good."""
        self.members.remove(member)
        self._resumed.pop(member.name, None)
        self._couples = []

    def reset(self, *, forgetting: bool) -> None:
        """Have the living start afresh, with the memories that they started with, or with none."""
        self._resumed, self._passed_on, self._couples, self._beat_s = {}, [], [], 0.0
        self._contagion = Contagion(self._rules.contagion)
        for member in self.living:
            lessons = Lessons() if forgetting else member.resident.lessons
            memories = () if forgetting else member.record.memories
            member.record = replace(member.record, needs={}, memories=memories, lessons=lessons)
            member.pet = member.state = None

    def _first_place(self, member: Member, terrain: Terrain) -> Floats:
        start, entrance = self.settings.start, terrain.surfaces.place.entrance
        if others := self.states:
            parent = next(
                (each for each in others if each.name in member.record.parents), others[0]
            )
            return free_place(terrain, parent.position, [each.position for each in others])
        aim = start or entrance
        position: Floats = terrain.points[terrain.nearest(aim) if aim else terrain.middle()]
        x, y, _ = position
        if start and math.dist(start, (x, y)) > FAR_START_M:
            self.problem = (
                f"No surface is in view at pet_core.start, {list(start)}, "
                f"so the pet starts at [{x:.2f}, {y:.2f}]."
            )
        return position

    def _fit(self, member: Member, grounds: Grounds) -> None:
        """Give a pet the terrain of its size and its limits. From any height it can get down."""
        if (pet := member.pet) is None:
            return
        legs, size = pet.legs, pet.size
        ceiling = legs.limits.ceiling_m(legs.terrain.physique.size) if legs.limits else math.inf
        ceiling = ceiling if legs.position[2] <= ceiling else math.inf
        if (terrain := grounds.terrain_for(size, ceiling)) is not legs.terrain:
            legs.change_terrain(terrain)

    def _as_seen_by(self, member: Member, around: Surroundings) -> Surroundings:
        if len(self.members) == 1 or member.state is None:
            return around
        here = member.state.position
        others = [each.state for each in self.members if each.state and each is not member]
        gaps = [math.dist(other.position, here) for other in others]
        others = [others[n] for n in sorted(range(len(gaps)), key=gaps.__getitem__)]
        mates = (b.name if a is member else a.name for a, b in self._couples if member in {a, b})
        return replace(around, others=others, gaps_m=sorted(gaps), mate=next(mates, ""))

    def _beat(self, grounds: Grounds) -> Iterator[LifeEvent]:
        settings = self.settings
        for member in self.living if settings.ageing or settings.breeding else ():
            yield from generations.age(member, BEAT_S, settings)
            if member.pet:
                member.pet.grow(member.settings(settings), member.record)
            if (
                generations.is_spent(member, settings)
                and member.state
                and not member.state.airborne
            ):
                yield self._lay_out(member, member.state)
        if settings.breeding:
            yield from self._breed()
        self._couples = generations.couples(self.living, settings) if settings.breeding else []
        for member in self.members:
            self._fit(member, grounds)
        self._lying = {member: left - BEAT_S for member, left in self._lying.items() if left > 0}
        for member in self.members:
            member.state = member.state if member.pet or member in self._lying else None
        if len(states := self.states) > 1:
            self._passed_on += self._contagion.step(states, BEAT_S).items()

    def _breed(self) -> Iterator[LifeEvent]:
        for couple in self._couples:
            yield from generations.mate(*couple)
        for parent in (each for each in self.living if each.record.mate and not each.record.wait):
            for young in generations.give_birth(parent, self.records, self.settings):
                self.join(young)
                text = f"{young.name} was born to {' and '.join(young.parents)}."
                yield LifeEvent("born", young.name, text, young.parents)

    def _lay_out(self, member: Member, state: PetState) -> LifeEvent:
        self._lying[member] = LYING_S
        departed = [each for each in self.members[1:] if each.record.dead and not each.state]
        self.members = [each for each in self.members if each not in departed[:-MOST_DEPARTED]]
        return generations.die(member, state)
