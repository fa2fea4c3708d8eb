# Ten minutes in which nobody does anything sudden.
room: living_room
seconds: 600
repeat: true
start: sofa
script:
  - wait: 4
  - wave: 2
  - hold: book
  - wait: 6
  - hold: nothing
  - reach: coffee_table
  - walk: window
  - wait: 2
  - reach: pet
  - stroke: pet
  - walk: shelves
  - {reach: [3.45, 3.55, 1.15], hand: left}
  - hold: mug
  - walk: rug_edge
  - {wave: 2, hand: left}
  - hold: nothing
  - {stroke: pet, hand: left}
  - sit: sofa
