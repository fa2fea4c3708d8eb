"""Virtual rooms and owners that produce raw sensor data."""
