"""Use cases of the game itself, solo and at tables."""
