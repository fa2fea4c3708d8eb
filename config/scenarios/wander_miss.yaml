# Nothing happens, but the cat is hungry and its food is down.
room: living_room
seconds: 6
settings:
  pet_core: {hunger: 0.7}
cards: {food: [2.2, 1.7]}
