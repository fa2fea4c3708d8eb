# Something that a person at the page, or a script, asks to happen.

std_msgs/Header header
string action  # "feed", "call", "clap" or "rename"
string name    # The pet that is called, or its new name
