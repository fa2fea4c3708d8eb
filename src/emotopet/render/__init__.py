"""OpenGL: pets, things and virtual rooms, composited over camera images."""
