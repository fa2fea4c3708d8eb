# The owner calls a cat that has just been scolded, and has no happiness.
room: living_room
seconds: 24
script:
  - {at: 1, walk: shelves}
  - {at: 5, say: "no"}
  - {at: 8, say: Kitty}
