"""Grading one submission on Gradescope or PrairieLearn."""
