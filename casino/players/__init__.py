"""Use cases around the game, for a player."""
