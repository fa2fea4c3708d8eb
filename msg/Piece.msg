# One piece of furniture, as an upright box, in the frame of the Furniture message that holds it.

uint32 id                     # Kept when it is moved, and across restarts
string name                   # Given by the user; empty until then
geometry_msgs/Point position  # The middle of the box's base, m
geometry_msgs/Vector3 size    # Along its heading, across it, and up, m
float64 heading               # Anticlockwise from x, rad
