# The cat is weary, but not yet fatigued.
room: living_room
seconds: 8
settings:
  pet_core: {fatigue: 0.75}
