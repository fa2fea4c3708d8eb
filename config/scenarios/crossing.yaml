# Two people walk to and fro across the living room, passing one behind the other.
room: living_room
seconds: 30
repeat: true
start: [3.2, 2.65]
script:
  - {at: 1, walk: [1.0, 2.72]}
  - {at: 8, walk: [3.2, 2.65]}
  - {at: 14, wait: 0}
guests:
  friend:
    repeat: true
    start: [1.45, 1.55]
    script:
      - {at: 1, walk: [3.0, 2.05]}
      - {at: 8, walk: [1.45, 1.55]}
      - {at: 14, wait: 0}
