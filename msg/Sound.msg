# A sound, at its onset and then at most ten times a second while it lasts.

std_msgs/Header header  # The frame is the microphone array's
float64 level           # RMS over the loudest 20 ms, dBFS
float64 azimuth         # Anticlockwise from the array's x axis, rad; NaN if it has no direction
float64 confidence      # How much of the sound came from that direction, 0 to 1
bool ambiguous          # The array is a line, and the sound may have come from its mirror image
uint32 person           # The id of the person at whom the azimuth points; 0 for nobody
bool onset              # This is the start of the sound
bool startling          # It is loud and sudden
