# The cat is made happy by praise, and not stroked.
room: living_room
seconds: 16
start: rug_edge
script:
  - {at: 3, say: Well done}
