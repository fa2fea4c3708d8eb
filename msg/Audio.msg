# A chunk of sound from every microphone of an array.

std_msgs/Header header  # The time of the first sample
uint32 sample_rate      # Hz
uint8 channels
uint64 first_sample     # Samples per channel before this chunk, so that a gap shows
int16[] samples         # Interleaved
