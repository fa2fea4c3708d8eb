# The owner strokes the cat until it is happy.
room: living_room
seconds: 20
settings:
  pet_core: {fatigue: 0.55}
start: rug_edge
script:
  - {at: 4, stroke: pet, seconds: 12, speed: 0.15}
