"""What a pet can do. Each behaviour bids to run, and says why."""
