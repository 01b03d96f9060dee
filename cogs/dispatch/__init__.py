"""From an interaction to its answer: actions, routing, deadlines and delivery."""
