# The door slams, and the cat runs from it.
room: living_room
seconds: 14
script:
  - {at: 4, bang: door}
