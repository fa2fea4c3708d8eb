# The owner briefly strokes a calm cat.
room: living_room
seconds: 20
settings:
  pet_core: {fatigue: 0.55}
start: rug_edge
script:
  - {at: 4, stroke: pet, seconds: 3, speed: 0.15}
