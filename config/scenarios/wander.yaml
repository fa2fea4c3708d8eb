# Nothing is pending.
room: living_room
seconds: 10
