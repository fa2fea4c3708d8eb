# The cat wanders, is called, is fed, is told off, and is startled by the door.
room: living_room
seconds: 90
settings:
  pet_core: {hunger: 0.55}

script:
  - {at: 2, walk: shelves}
  - {at: 9, walk: rug_edge}
  - {at: 16, say: Kitty}
  - {at: 27, put: food}
  - {at: 36, sit: sofa}
  - {at: 58, say: "no"}
  - {at: 66, leave: true}
  - {at: 74, bang: door}
