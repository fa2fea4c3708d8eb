# One hand, in the frame of the People message that holds it.

geometry_msgs/Point position    # Its middle, m
geometry_msgs/Vector3 velocity  # m/s; zero when it is first seen
