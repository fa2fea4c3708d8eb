# Something that a person at the page, or a script, asks to happen.

std_msgs/Header header
string action  # "feed", "call" or "clap"
string name    # The pet that is called
