# Every marker in one colour image.

std_msgs/Header header  # That of the image
Marker[] markers
