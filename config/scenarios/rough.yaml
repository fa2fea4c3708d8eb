# The owner rubs the cat roughly.
room: living_room
seconds: 22
settings:
  pet_core: {fatigue: 0.55}
  simulator: {rate: 30}
start: rug_edge
script:
  - {at: 4, stroke: pet, seconds: 4, speed: 1.2}
