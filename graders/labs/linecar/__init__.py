"""Deep Q-learning for a line-following car."""
