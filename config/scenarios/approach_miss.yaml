# The owner calls twice, too far apart.
room: living_room
seconds: 21
script:
  - {at: 1, walk: shelves}
  - {at: 5, say: Kitty}
  - {at: 17, say: Kitty}
