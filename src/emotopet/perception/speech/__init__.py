"""Which of the known phrases was said."""
