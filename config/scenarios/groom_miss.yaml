# The owner strokes a cat that has just been scolded, and is sad.
room: living_room
seconds: 20
settings:
  pet_core: {fatigue: 0.55}
start: rug_edge
script:
  - {at: 4, say: "no"}
  - {stroke: pet, seconds: 2, speed: 0.15}
