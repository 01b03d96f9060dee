"""Tournaments: running one, playing in it, and reading its standings."""
