# The cat is weary, and finds the sun.
room: living_room
seconds: 16
settings:
  pet_core: {fatigue: 0.55}
