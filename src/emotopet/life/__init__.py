"""The household: pets and the things that they share a room with."""
