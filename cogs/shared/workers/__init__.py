"""Runs heavy work in other processes, so that it does not hold up play."""
