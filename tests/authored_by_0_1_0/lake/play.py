"""`bellmark play`."""

from .checks import task

play = task.play
