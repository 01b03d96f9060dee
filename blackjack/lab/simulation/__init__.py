"""Plays many rounds and sums them up. `trial` has the steps, and `kernel` does the playing."""
