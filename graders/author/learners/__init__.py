"""A learning check for any learner, in a few lines of checks.py. docs/learners.md is the guide."""

from graders.author.learners.check import learning_check
from graders.author.learners.measures import FinalReturn, PredictionError, Regret, TrainingReturn
from graders.author.learners.world import World
from graders.sandbox.guest.learners.hooks import Agent, Loop, Step, Weights

__all__ = [
    "Agent",
    "FinalReturn",
    "Loop",
    "PredictionError",
    "Regret",
    "Step",
    "TrainingReturn",
    "Weights",
    "World",
    "learning_check",
]
