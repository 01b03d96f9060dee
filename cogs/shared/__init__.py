"""What the features share: the base of a cog, screens, words, and the path of a click."""
