# Every bowl and toy in the room.

std_msgs/Header header
Thing[] things
