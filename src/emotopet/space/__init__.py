"""Cameras, transforms, walkable surfaces and paths."""
