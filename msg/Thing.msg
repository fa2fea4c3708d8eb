# A bowl or a toy, in the frame of the Things message that holds it.

string id
string kind                   # "food", "water" or "toy"
geometry_msgs/Point position  # The middle of its base, m
float64 amount                # How full it is, 0 to 1
