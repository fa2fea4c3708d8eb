# The owner brings food, but the cat is not hungry enough.
room: living_room
seconds: 10
settings:
  pet_core: {hunger: 0.3}
script:
  - {at: 1, put: food}
