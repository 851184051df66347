"""Q-learning for a rocket: keep it upright, then make it hover."""
