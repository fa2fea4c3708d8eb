# The sun is out, but the cat is not yet weary.
room: living_room
seconds: 10
settings:
  pet_core: {fatigue: 0.45}
