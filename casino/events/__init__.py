"""Reasons to come back: tournaments, and roles to buy or to win."""
