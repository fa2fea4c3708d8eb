# The owner is at the desk from the start, works, strokes the cat, and then lunges at it.
room: desk
seconds: 90
start: chair
settings:
  pet_core: {start: [1.65, 0]}

script:
  - {at: 1, rest: [2.2, 2.05], hand: left}
  - rest: keyboard
  - {at: 6, wave: 2}
  - {at: 12, reach: mug, hand: left}
  - {at: 18, stroke: pet, seconds: 8}
  - {at: 32, hold: book}
  - {at: 38, hold: nothing}
  - {at: 42, lunge: pet}
  - {at: 50, walk: cabinet}
  - {at: 58, sit: chair}
