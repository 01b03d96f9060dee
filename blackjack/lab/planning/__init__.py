"""Turns a simulation into bets that can be placed, and says what they mean for a bankroll."""
