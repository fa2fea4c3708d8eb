# The owner briefly strokes a calm cat.
room: living_room
seconds: 14
settings:
  pet_core: {fatigue: 0.55}
start: rug_edge
script:
  - {at: 4, stroke: pet, seconds: 2, speed: 0.3}
