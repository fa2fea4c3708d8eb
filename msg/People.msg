# Everyone in one depth image.

std_msgs/Header header  # That of the depth image
Person[] people
