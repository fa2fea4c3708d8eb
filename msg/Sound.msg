# A sound, at its onset and then at most ten times a second while it lasts.

std_msgs/Header header  # The frame is the microphone array's
float64 level           # RMS over the loudest 20 ms, dBFS
float64 azimuth         # Anticlockwise from the array's x axis, rad; NaN if it has no direction
bool onset              # This is the start of the sound
bool startling          # It is loud and sudden
