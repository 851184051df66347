"""Tabular Q-learning on CartPole."""
