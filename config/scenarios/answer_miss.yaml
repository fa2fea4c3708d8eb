# The owner calls a cat that has just been scolded, and has no happiness.
room: living_room
seconds: 26
script:
  - {at: 1, walk: rug_edge}
  - {at: 5, say: "no"}
  - {at: 8, say: Kitty}
