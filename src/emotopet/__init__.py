"""An augmented-reality pet that senses a real room and its owner, and has emotions."""
