# There is no food, but the cat is not yet very hungry.
room: living_room
seconds: 12
settings:
  pet_core: {hunger: 0.75}
script:
  - {at: 1, walk: rug_edge}
