# Gives a piece of furniture a name.

std_msgs/Header header
uint32 id
string name  # Empty takes its name away
