"""The path from an interaction to its answer: routing, deadlines and delivery."""
