# Something that was said.

std_msgs/Header header  # The time at which it ended
string phrase           # The phrase that matched; empty if none did
string intent           # Its meaning, such as "name" or "sit"; empty if it has none
