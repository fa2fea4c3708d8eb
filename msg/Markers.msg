# Every marker seen at one moment, by one camera or by a stereo pair.

std_msgs/Header header    # That of the image, or of the left one
Marker[] markers
bool headset              # The camera moves, so nothing but tf can say where it is

# Where a marker would have been seen, had it been there. Leave all three at 0 for everywhere.
float64 horizontal_view   # The whole angle, rad
float64 vertical_view     # The whole angle, rad
float64 range             # How far off a marker that faces the camera can be read, m
