# The cat is fatigued.
room: living_room
seconds: 8
settings:
  pet_core: {fatigue: 0.85}
