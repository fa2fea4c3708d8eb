# The cat is moderately hungry, and its owner brings food.
room: living_room
seconds: 24
settings:
  pet_core: {hunger: 0.45}
script:
  - {at: 1, put: food}
