"""Sensor data to percepts: room, people, markers, sound and speech."""
