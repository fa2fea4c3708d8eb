# The owner comes in, waves and speaks. None of that is loud or sudden.
room: living_room
seconds: 14
script:
  - {at: 1, walk: rug_edge}
  - {wave: 3}
  - {say: What a lovely day}
