"""People, from depth alone."""
