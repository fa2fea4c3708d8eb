"""A pet's state to a posed, skinned animal."""
