# One pet, in the frame of the Pets message that holds it.

string name
string species
geometry_msgs/Point position    # Between its paws, m
float64 heading                 # Anticlockwise from x, rad
float64 speed                   # Over the ground, m/s
bool airborne
string posture                  # What its body is doing, such as "stand" or "eat"
geometry_msgs/Point[<=1] gaze   # What it is looking at, if anything, m
string behavior
string cause                    # Why, as a plain sentence
string emotion                  # The active one; empty if there is none
Level[] emotions
Level[] needs
string touch                    # What it feels of a person: "contact", "stroke", "lunge" or empty
geometry_msgs/Point[<=1] toucher  # Where that hand or body is, m
geometry_msgs/Point[] path      # The way still to go, m
