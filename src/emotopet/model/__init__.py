"""The frozen values that flow between parts."""
