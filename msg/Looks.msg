# What sets one animal apart. Whatever is empty is its species' own.

string coat     # #rrggbb
string pattern  # "tabby", "patched", "bicolor" or "solid"
string eyes     # #rrggbb
float64 build   # From -1, slight, to 1, stout
float64 age     # From 0, newborn, to 1, grown
