# All ten behaviours. A tired, hungry cat is woken, fed and stroked, and is startled by the door.
room: living_room
seconds: 180
settings:
  pet_core: {hunger: 0.82, fatigue: 0.85}

script:
  - {at: 2, walk: shelves}
  - {at: 7, walk: rug_edge}
  - {at: 14, say: Kitty}
  - {at: 18, say: Kitty}
  - {at: 22, say: Kitty}
  - {at: 34, put: food}
  - {at: 44, sit: sofa}
  - {at: 92, walk: rug_edge}
  - {at: 96, say: come here}
  - {at: 112, stroke: pet, seconds: 14, speed: 0.15}
  - {at: 145, say: "no"}
  - {at: 152, leave: true}
  - {at: 162, bang: door}
