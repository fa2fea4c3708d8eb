# The cat is very hungry, and there is no food.
room: living_room
seconds: 12
settings:
  pet_core: {hunger: 0.85}
script:
  - {at: 1, walk: rug_edge}
