# One tracked person, in the frame of the People message that holds it.

uint32 id                         # Kept while the person stays in view
sensor_msgs/RegionOfInterest box  # Depth pixels
geometry_msgs/Point position      # The centre of what is seen, m
geometry_msgs/Point[] hands       # Those held clear of the body, m
