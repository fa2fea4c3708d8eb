# The owner calls a calm cat.
room: living_room
seconds: 10
script:
  - {at: 1, walk: shelves}
  - {at: 5, say: Kitty}
