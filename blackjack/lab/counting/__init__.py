"""Counts cards in a shoe that lasts, and finds the plays that change with the count."""
