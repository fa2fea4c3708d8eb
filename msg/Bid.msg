# One behaviour's bid to run.

string behavior
float64 value  # From 0 to 1. The highest runs
string cause   # Why, as a plain sentence
