"""The pet's needs, emotions and decisions."""

from emotopet.life.household import Household, Scene
from emotopet.model.percepts import People, Sound
from emotopet.model.settings import PetSettings
from emotopet.ros.node import Outlet, PetNode
from emotopet.ros.spinning import spin
from emotopet.wire import topics


class PetCore(PetNode[PetSettings]):
    """Every percept in; `pets` and `things` out."""

    def __init__(self) -> None:
        super().__init__(PetSettings)
        self._household = Household(self.settings)
        self._scene: Scene | None = None
        self._pets = Outlet(self, topics.PETS)
        self._things = Outlet(self, topics.THINGS)
        self.listen_to_tf(self._household.place)
        self.listen(topics.SURFACES, self._household.see_surfaces)
        self.listen(topics.PEOPLE, self._see, steady=True)
        self.listen(topics.MARKERS, self._household.see_markers, steady=True)
        self.listen(topics.SOUNDS, self._hear)
        self.listen(topics.UTTERANCES, self._household.hear_speech)
        self.listen(topics.INTERVENTIONS, self._household.intervene)
        self.create_timer(1 / self.settings.rate, self._step)

    def problem(self) -> str | None:
        """Say why the pet has no place, or not the one that it was given."""
        return self._household.problem

    def _see(self, people: People) -> None:
        self._household.see_people(people)
        self._react()

    def _hear(self, sound: Sound) -> None:
        self._household.hear_sound(sound)
        self._react()

    def _react(self) -> None:
        if self._household.startled:
            self._step()

    def _step(self) -> None:
        before, scene = self._scene, self._household.step(self.seconds())
        self._scene = scene
        self._pets.publish(scene.pets)
        if before is None or scene.things != before.things:
            self._things.publish(scene.things)
        doing = {pet.name: pet.behavior for pet in before.pets} if before else {}
        for pet in scene.pets:
            if doing.get(pet.name) != pet.behavior:
                self.get_logger().info(f"{pet.name}: {pet.behavior}. {pet.cause}")


def main() -> int:
    """Run the node."""
    return spin(PetCore)


if __name__ == "__main__":
    raise SystemExit(main())
