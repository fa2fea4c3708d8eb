# One printed marker, in the frame of the Markers message that holds it.

uint32 id
string item                   # "food", "water" or "toy"; empty if the id stands for nothing
geometry_msgs/Point position  # Its centre, m
