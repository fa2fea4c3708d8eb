"""The room: which way is up, where a pet can stand, and a mesh."""
