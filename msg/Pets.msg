# Every pet at one moment. Empty until the room is known.

std_msgs/Header header
Pet[] pets
