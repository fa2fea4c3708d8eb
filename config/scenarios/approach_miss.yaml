# The owner calls twice, too far apart.
room: living_room
seconds: 21
script:
  - {at: 1, walk: rug_edge}
  - {at: 5, say: Kitty}
  - {at: 17, say: Kitty}
