# One printed marker, in the frame of the Markers message that holds it.

uint32 id
string item                   # "food", "water" or "toy"; empty if the id stands for nothing
geometry_msgs/Pose pose       # Its centre, m, with x to its right, y to its top and z out of its face
