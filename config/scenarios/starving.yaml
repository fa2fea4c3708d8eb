# A starving cat grows angry, until it is fed.
room: living_room
seconds: 30
settings:
  pet_core: {hunger: 1}
script:
  - {at: 14, put: food}
