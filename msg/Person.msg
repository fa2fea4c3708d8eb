# One tracked person, in the frame of the People message that holds it.

uint32 id                         # Kept while the person stays in view
sensor_msgs/RegionOfInterest box  # Depth pixels
geometry_msgs/Point position      # The centre of what is seen, m
geometry_msgs/Vector3 velocity    # Of the body, m/s
geometry_msgs/Point[<=1] head     # Its middle, if it is in view, m
geometry_msgs/Point[<=1] pelvis   # Seen or estimated, m; none if only arms show
float64 pelvis_confidence         # From 0, a guess, to 1, in plain view
Hand[] hands                      # Those that are found, in no set order
