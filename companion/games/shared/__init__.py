"""Private. Helpers that several games use."""
