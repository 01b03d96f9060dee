"""Reads and writes the lab's files: charts and index plays as CSV, and plots as PNG."""
