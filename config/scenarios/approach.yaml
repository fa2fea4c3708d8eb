# The owner calls twice.
room: living_room
seconds: 20
script:
  - {at: 1, walk: shelves}
  - {at: 5, say: Kitty}
  - {at: 9, say: Kitty}
