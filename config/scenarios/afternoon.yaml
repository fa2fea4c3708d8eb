# All ten behaviours. A tired, hungry cat is woken, fed and stroked, and is startled by the door.
room: living_room
seconds: 140
settings:
  pet_core: {hunger: 0.82, fatigue: 0.9}

script:
  - {at: 2, walk: shelves}
  - {at: 10, say: Kitty}
  - {at: 14, say: Kitty}
  - {at: 18, say: Kitty}
  - {at: 32, put: food}
  - {at: 40, sit: sofa}
  - {at: 55, stroke: pet, seconds: 24, speed: 0.15}
  - {at: 92, sit: sofa}
  - {at: 102, say: "no"}
  - {at: 112, leave: true}
  - {at: 124, bang: door}
